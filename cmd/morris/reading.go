package main

import (
	"strings"

	"github.com/spf13/pflag"

	"morris/cmd/internal/answer"
	"morris/engine"
	"morris/engine/record"
)

// readingFlags say how to read positions and games.
type readingFlags struct {
	*startFlags
	options record.Options
	moves   string // for the commands that declare --moves
}

func addReadingFlags(flags *pflag.FlagSet, does string) *readingFlags {
	f := &readingFlags{startFlags: addStartFlags(flags, does)}
	flags.Func("points", "the `ORDER` of the points on your boards and in your numbers: all 24 names, with commas (default: row by row from a7)", func(text string) (err error) {
		f.options.Order, err = engine.ParseOrder(text)
		return err
	})
	flags.Func("first-point", "the `NUMBER` of the first point, 0 or 1 (default: 0 if a 0 occurs, and else 1)", func(text string) error {
		f.options.FirstPoint = map[string]record.FirstPoint{"0": record.FromZero, "1": record.FromOne}[text]
		_, err := choose(text, []int{0, 1})
		return err
	})
	return f
}

// under completes the options, once the rules are known.
func (f *readingFlags) under(rules engine.Rules) (err error) {
	f.options.Rules = rules
	f.options.Start, err = f.position(rules.Start())
	return err
}

// game returns the one that ends where the moves lead: from the position in some words, or else from the empty board.
func (f *readingFlags) game(rules engine.Rules, words ...string) (*record.Game, error) {
	if err := f.under(rules); err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return record.ParseMoves(f.moves, f.options)
	}
	g, err := record.Parse(strings.Join(words, " "), f.options) // a position works with or without quotes
	switch {
	case err == nil && f.given() && !f.flags.Changed("position") && g.PositionAt(0) != f.options.Start:
		return nil, usagef("a game named by --men or --hands starts from the empty board, and does not go with a position")
	case err != nil || !f.flags.Changed("moves"):
		return g, err
	}
	onward := f.options
	onward.Start = g.Position()
	more, err := record.ParseMoves(f.moves, onward)
	if err != nil {
		return nil, err
	}
	if more.PositionAt(0) != onward.Start {
		return nil, usagef("--moves has a position of its own: give only one")
	}
	for _, m := range more.Moves() {
		_ = g.Play(m) // the reader has just played it from there
	}
	g.Warnings = append(g.Warnings, more.Warnings...)
	return g, nil
}

// warnings returns those of a game's reader, and any doubts about its start.
func (f *readingFlags) warnings(g *record.Game) []string {
	return append(g.Warnings, answer.Doubts(g.Rules(), f.options.Start, g.PositionAt(0))...)
}
