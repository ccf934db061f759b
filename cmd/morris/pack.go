package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/pack"
	"morris/engine"
)

var packCommand = command{
	name:    "pack",
	summary: "make a solved database into one small file, for handing on",
	usage:   "[--db PATH] [--kind exact|play|compact|results] --out FILE",
	help: `
Writes all that a solved folder holds as one file, a pack. Every command takes a
pack as --db, by its path or by its URL on a plain web server. A pack leaves out
what a short search recovers, so it answers in milliseconds, not microseconds.

  exact     every result and every distance
  play      every result, and the distances once all men are placed: enough to win
  compact   as play, in under half the size: distances count to the next capture
  results   win, draw or loss alone

Under a draw limit results depend on distances, so every pack is exact. In Lasker
Morris positions repeat while men are in hand, so play and compact are exact too.

The standard game takes a few minutes. If packing is interrupted, the same command
goes on where it stopped.

Examples:
  morris pack --kind compact --out standard.pack
  morris verify --db standard.pack --against ~/.morris/standard
  morris query --db standard.pack --moves "d6 d2"`,
	define: definePack,
}

func definePack(flags *pflag.FlagSet) action {
	database, kind := addFolderFlags(flags), db.Exact
	choiceFlag(flags, &kind, "kind", "the pack's `KIND`", db.Exact, db.Play, db.Compact, db.Results)
	out := flags.String("out", "", "the `FILE` to write")
	force := flags.Bool("force", false, "replace the file if it is there")
	var threads int
	threadsFlag(flags, &threads)
	return func(ctx context.Context, _ []string, std streams) error {
		if *out == "" || *out == "-" {
			return usagef("give the file to write, as in --out standard.pack")
		}
		return database.use(ctx, func(d *db.DB) error {
			made, err := pack.Write(ctx, cmp.Or(d.Path(), database.given), *out, kind, pack.Options{Threads: threads, Progress: std.bar.update, Replace: *force})
			if err != nil {
				return blameOut(err)
			}
			if made.Kind != kind {
				fmt.Fprintln(std.out, whyExact(made.Rules)+", so the pack keeps them all.")
			}
			if made.Resumed > 0 {
				fmt.Fprintf(std.out, "An interrupted run had packed %d of the sectors.\n", made.Resumed)
			}
			fmt.Fprintf(std.out, "%s is a pack of the kind %v: %d sectors under the %v rules, in %s.\n", *out, made.Kind, made.Sectors, made.Rules, formatBytes(made.Bytes))
			return nil
		})
	}
}

// noteDistance is for output that gives plies as bare numbers, whose meaning a compact pack changes though the rules are the same.
func noteDistance(std streams, d *db.DB) {
	if d.Kind() == db.Compact {
		std.warn("the plies of a compact pack count to the next capture or the end")
	}
}

func whyExact(rules engine.Rules) string {
	if rules.DrawLimit > 0 {
		return "Under a draw limit results depend on distances"
	}
	return "In Lasker Morris play needs distances while men are in hand too"
}
