package main

import (
	"github.com/spf13/pflag"

	"morris/engine"
	"morris/engine/record"
)

// pointFlags let users name their own numbering of the points.
type pointFlags struct {
	flags *pflag.FlagSet
	order string
	first int
}

func addPointFlags(flags *pflag.FlagSet) *pointFlags {
	f := &pointFlags{flags: flags}
	flags.StringVar(&f.order, "points", "", "the `ORDER` of the points on your boards and in your numbers: all 24 names, with commas (default: row by row from a7)")
	flags.IntVar(&f.first, "first-point", 0, "the `NUMBER` of the first point, 0 or 1 (default: 0 if a 0 occurs, and else 1)")
	return f
}

// options say how to read games that begin at start.
func (f *pointFlags) options(rules engine.Rules, start engine.Position) (opts record.Options, err error) {
	opts = record.Options{Rules: rules, Start: start}
	if f.flags.Changed("points") {
		if opts.Order, err = engine.ParseOrder(f.order); err != nil {
			return opts, usagef("--points: %w", err)
		}
	}
	if f.flags.Changed("first-point") {
		opts.FirstPoint = map[int]record.FirstPoint{0: record.FromZero, 1: record.FromOne}[f.first]
	}
	return opts, inRange("first-point", f.first, 0, 1)
}
