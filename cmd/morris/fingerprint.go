package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/verify"
	"morris/engine"
)

var fingerprintCommand = command{
	name:    "fingerprint",
	summary: "print a hash of the values, to compare two databases by one line",
	usage:   "[--db PATH] [--men N | --hands W,B] [--each] [--sector SECTOR]...",
	help: `
Prints a hash of all the values of the largest game that the database holds. It
does not depend on how they are stored, so two people who have solved the same
game get the same line. docs/reference/fingerprint.md lists the published ones.

Examples:
  morris fingerprint                     one line for the game
  morris fingerprint --men 5             for the smaller game with five men a side
  morris fingerprint --hands 6,4         for the game with six men for White and four for Black
  morris fingerprint --each              a line for each sector, to find where two databases differ
  morris fingerprint --sector 6-4        for one sector`,
	define: defineFingerprint,
}

func defineFingerprint(flags *pflag.FlagSet) action {
	database := addDatabaseFlags(flags)
	each := flags.Bool("each", false, "print a line for each sector of the game that --men or --hands names, or else of the database")
	scope := addScopeFlags(flags)
	threadsFlag(flags, &scope.threads)
	return func(ctx context.Context, _ []string, std streams) error {
		return database.use(ctx, func(d *db.DB) error {
			options, err := scope.options(d, std)
			if err != nil {
				return err
			}
			bySector := *each || len(options.Sectors) > 0
			if !bySector && !scope.start.given() {
				options.Start = d.Start()
			}
			defer collectEarly()()
			digest, err := verify.Fingerprint(ctx, d, options)
			switch {
			case errors.Is(err, db.ErrNotSolved) && !bySector:
				return fmt.Errorf("%w\nWith --each it takes the sectors that are there", err)
			case err == nil && !bySector:
				fmt.Fprintf(std.out, "%v, %s: %x\n", d.Rules(), gameLabel(options.Start), digest.Sum)
				return nil
			}
			for _, s := range slices.SortedFunc(maps.Keys(digest.Sectors), engine.Sector.Compare) {
				fmt.Fprintf(std.out, "%v %x\n", s, digest.Sectors[s])
			}
			return err
		})
	}
}

// gameLabel names a game in its fingerprint's line.
func gameLabel(start engine.Position) string {
	white, black := start.Hand[engine.White], start.Hand[engine.Black]
	if white == black {
		return fmt.Sprintf("%d men", white)
	}
	return fmt.Sprintf("hands %d,%d", white, black)
}
