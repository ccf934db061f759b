package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/verify"
	"morris/engine"
)

var fingerprintCommand = command{
	name:    "fingerprint",
	summary: "print a hash of the values, to compare two databases by one line",
	usage:   "[--db PATH] [--men N] [--each] [--sector SECTOR]...",
	help: `
Prints a hash of all the values of the largest game that the database holds. It
does not depend on how they are stored, so two people who have solved the same
game get the same line. docs/guide/verify.md specifies it, and has the whole game's.

Examples:
  morris fingerprint                     one line for the game
  morris fingerprint --men 5             for the smaller game with five men a side
  morris fingerprint --each              a line for each sector, to find where two databases differ
  morris fingerprint --sector 6-4        for one sector`,
	define: defineFingerprint,
}

func defineFingerprint(flags *pflag.FlagSet) action {
	database := addDatabaseFlags(flags)
	men := flags.Int("men", 0, "take the game with `N` men a side")
	each := flags.Bool("each", false, "print a line for each sector of that game, or without --men, of the database")
	sectors := flags.StringArray("sector", nil, "print the line of this `SECTOR`, such as 6-4 or 5-4-2-2 (may be repeated)")
	threads := threadsFlag(flags)
	return func(ctx context.Context, args []string, std streams) error {
		if err := errors.Join(noArguments(args), atMostOne(flags, "men", "sector")); err != nil {
			return err
		}
		return database.use(func(d *db.DB) error {
			bar := newProgress(std.err)
			options, err := bulkOptions(d, *sectors, threads, bar)
			if err != nil {
				return err
			}
			bySector := *each || len(*sectors) > 0
			if flags.Changed("men") {
				err = inRange("men", *men, engine.MinMen, d.Rules().Men())
			} else if !bySector {
				*men = int(d.Start().Hand[engine.White])
			}
			if err != nil {
				return err
			}
			if *men > 0 {
				if options.Sectors, err = solvedGame(d, *men); err != nil {
					return err
				}
			}
			defer collectEarly()()
			prints, err := verify.Fingerprints(ctx, d, options)
			if bar.finish(); err != nil {
				return err
			}
			if !bySector {
				fmt.Fprintf(std.out, "%v, %d men: %x\n", d.Rules(), *men, verify.Combine(prints))
				return nil
			}
			for _, f := range prints {
				fmt.Fprintln(std.out, f)
			}
			return nil
		})
	}
}

// solvedGame returns the sectors of the game with so many men a side.
func solvedGame(d *db.DB, men int) ([]engine.Sector, error) {
	v, err := d.Probe(engine.Start(men))
	if err == nil && v.Result == db.Unknown {
		err = fmt.Errorf("the game with %d men a side is %w: \"morris solve --men %[1]d\" solves it, and --each takes the sectors that are there", men, db.ErrNotSolved)
	}
	return verify.Game(d.Rules(), men), err
}
