package play

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"morris/db"
	"morris/engine/record"
)

// Mark returns "??" for a move that turns a win into a loss, "?" for any other mistake, and else "".
func (v Verdict) Mark() string {
	switch {
	case !v.Mistake:
		return ""
	case v.Before.Result == db.Win && v.Value.Result == db.Loss:
		return "??"
	}
	return "?"
}

// Note returns what PGN has for a move of some value in a position of another: any mark, and the value as a comment.
func Note(before, move db.Value) record.Note {
	mark := Verdict{Before: before, Value: move, Mistake: move.Result != db.Unknown && move.Result < before.Result}.Mark()
	return record.Note{Glyphs: map[string][]int{"?": {2}, "??": {4}}[mark], Comment: fmt.Sprintf("[%%value %v]", move)}
}

var valueNote = regexp.MustCompile(`\[%(value|try|why) [^\]]*\]`)

// PGN writes the game with each move's value at the start of its comment, as in
// "[%value win in 23]", and then any good try's reason, as in "[%try 5 of 7 replies lose, d2 among them]".
// A mistake has its mark, any explanation as "[%why SENTENCE]", and the best move as a variation.
// The record's own notes stay; those of an earlier analysis are not doubled.
func (a *Analysis) PGN() string {
	if a.Game == nil {
		return ""
	}
	g := *a.Game
	g.Notes = make(map[int]record.Note)
	for ply, v := range a.Moves {
		note, added := a.Game.Notes[ply], Note(v.Before, v.Value)
		if t, good := a.Tries[ply]; good {
			added.Comment += fmt.Sprintf(" [%%try %v]", t)
		}
		if e := a.Explanations[ply]; e != nil {
			added.Comment += fmt.Sprintf(" [%%why %v]", e)
		}
		note.Comment = strings.TrimSpace(added.Comment + " " + strings.TrimSpace(valueNote.ReplaceAllString(note.Comment, "")))
		if v.Mistake {
			note.Glyphs = prependNew(note.Glyphs, added.Glyphs[0])
			note.Variations = prependNew(note.Variations, fmt.Sprintf("%s %v {[%%value %v]}", g.Label(ply), v.Best, v.Before))
		}
		g.Notes[ply] = note
	}
	return g.PGN()
}

func prependNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append([]T{item}, list...)
}
