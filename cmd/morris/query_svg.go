package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"morris/db"
	"morris/db/diagram"
	"morris/engine"
)

// draw is query with --svg.
func (f *queryFlags) draw(ctx context.Context, args []string, std streams) error {
	for _, other := range []string{"json", "after", "rank", "notation", "threads"} {
		if err := atMostOne(f.flags, "svg", other); err != nil {
			return err
		}
	}
	text := strings.Join(args, " ")
	if text == "-" {
		return usagef("--svg draws one position, and does not go with a list")
	}
	// write has no database for a bare diagram.
	write := func(rules engine.Rules, d *db.DB) error {
		reading, err := f.reading(rules)
		if err != nil {
			return err
		}
		g, err := f.game(reading, text, len(args) > 0)
		if err != nil {
			return err
		}
		for _, warning := range g.Warnings {
			fmt.Fprintln(std.err, "morris query:", warning)
		}
		if unaskedHandicap(reading, g.PositionAt(0)) {
			fmt.Fprintln(std.err, "morris query:", handicapWarning)
		}
		picture := diagram.Diagram{Rules: rules, Position: g.Position()}
		if f.values || f.line {
			if err := f.addValues(d, &picture); err != nil {
				return err
			}
		}
		_, err = io.WriteString(std.out, picture.SVG())
		return err
	}
	if namesRules := f.given != "" && !f.ruleFlags.given(); f.values || f.line || namesRules {
		return f.use(ctx, func(d *db.DB) error { return write(d.Rules(), d) })
	}
	rules, err := f.rules()
	if err != nil {
		return err
	}
	return write(rules, nil)
}

// addValues gives a diagram its position's value, and those of the moves or the line of perfect play.
func (f *queryFlags) addValues(d *db.DB, picture *diagram.Diagram) error {
	p := picture.Position
	value, err := d.Probe(p)
	switch {
	case err != nil || d.Rules().Status(p) != engine.InPlay:
		return err
	case value.Result == db.Unknown:
		return errors.New("the database does not hold this position. To solve it: " + f.solveCommand(d.Rules()) + " --position " + shellQuote(p.String()))
	case value.Result == db.Draw:
		picture.Caption = []string{"The game is a draw."}
	default:
		picture.Caption = strings.SplitAfter(verdict(p, value)+".", ",") // the longest takes two rows
	}
	if f.values {
		picture.Moves, err = d.Moves(p)
		return err
	}
	if value.Result != db.Draw && value.Distance == db.NoDistance {
		picture.Caption = append(picture.Caption, "One way to the end:")
	}
	line, err := d.Line(p)
	for _, m := range line {
		picture.Line = append(picture.Line, m.Move)
	}
	return err
}
