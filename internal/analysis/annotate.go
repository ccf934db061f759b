package analysis

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"morris/db"
	"morris/engine/record"
)

// PGN's glyphs for "?" and "??".
const (
	mistakeGlyph = 2
	blunderGlyph = 4
)

// Mark returns "??" for a move that turns a win into a loss, "?" for any other mistake, and else "".
func (m Move) Mark() string {
	switch {
	case !m.Mistake:
		return ""
	case m.Before.Result == db.Win && m.Value.Result == db.Loss:
		return "??"
	}
	return "?"
}

var valueNote = regexp.MustCompile(`\[%value [^\]]*\]`)

// Annotated returns a copy of the game in which each turn's comment opens with
// its value, as in "[%value win in 23]", and each mistake has a mark and the best
// move as a variation. The record's own notes stay; those of an earlier analysis are not doubled.
func (r *Report) Annotated() *record.Game {
	g := *r.Game
	g.Notes = map[int]record.Note{}
	for i, m := range r.Moves {
		turn := r.Game.Notes[i]
		turn.Comment = strings.TrimSpace(fmt.Sprintf("[%%value %v] %s", m.Value, strings.TrimSpace(valueNote.ReplaceAllString(turn.Comment, ""))))
		if g.Notes[i] = turn; !m.Mistake {
			continue
		}
		glyph := mistakeGlyph
		if m.Mark() == "??" {
			glyph = blunderGlyph
		}
		turn.Glyphs = prependNew(turn.Glyphs, glyph)
		turn.Variations = prependNew(turn.Variations, fmt.Sprintf("%s %v {[%%value %v]}", g.Label(i), m.Best, m.Before))
		g.Notes[i] = turn
	}
	return &g
}

func prependNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append([]T{item}, list...)
}
