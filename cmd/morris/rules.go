package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
)

var rulesCommand = command{
	name:    "rules",
	summary: "describe the rule sets",
	usage:   "[--db PATH | RULE FLAGS]",
	help: `
With no flags, describes each rule set and each switch. With flags, describes the
rules that they choose, or those of a database. A name after --rules is a preset
of the switches, which can be added to it.

Examples:
  morris rules
  morris rules --rules wmd --no-flying`,
	define: func(flags *pflag.FlagSet) action {
		database := addDatabaseFlags(flags)
		return func(ctx context.Context, _ []string, std streams) error {
			rules, err := database.rules()
			switch {
			case err != nil:
			case flags.Changed("db"):
				err = database.use(ctx, func(d *db.DB) error {
					_, err := io.WriteString(std.out, rulesText(d.Rules()))
					return err
				})
			case database.ruleFlags.given():
				_, err = io.WriteString(std.out, rulesText(rules))
			default:
				_, err = io.WriteString(std.out, ruleSetsText)
			}
			return err
		}
	},
}

const ruleSetsText = `Rule sets, for --rules:
  standard    The game that Gasser solved. Nine men a side. A mill takes one man, and two
              mills at once take one. A man in a mill is safe unless all are in mills.
              Three men fly. Two men, or no move, loses.
  wmd         The captures of the world federation, as published around 2007:
              standard with --safe-mills and --double-capture.
  tournament  The federation's rules in full: wmd with --draw-limit 100.
  morabaraba  Twelve men a side. The four diagonals are paths and mills too.
              A full board is a draw. All else is standard.
  lasker      Ten men a side. A side with men in hand may place one or slide one. It flies
              with three men, on the board and in hand together. All else is standard.

Switches, which combine freely:
  --safe-mills        A man in a mill is never taken. If all are in mills, a mill takes nothing.
  --double-capture    Two mills closed at once take two men, or one if only one can be taken.
                      Not for Morabaraba.
  --no-flying         Three men slide like any others.
  --draw-limit PLIES  The game is drawn once so many plies pass without a capture, placements
                      included. A ply that blocks the opponent wins even if it is the last
                      allowed. Distances then count to the next capture or the end.
`

func rulesText(r engine.Rules) string {
	choose := func(on bool, yes, no string) string {
		if on {
			return yes
		}
		return no
	}
	return fmt.Sprintf("%v:\n  %s\n", r, strings.Join([]string{
		fmt.Sprintf("Each side has %d men. Two men, or no move, loses.", r.Men()) +
			choose(r.Lasker, "\n  A side with men in hand may place one or move one.", ""),
		choose(r.Board == engine.DiagonalBoard, "The diagonals are paths and mills. A full board is a draw.", "The board has no diagonals."),
		choose(r.DoubleCapture, "A mill takes one man, and two mills at once take two.", "A mill takes one man, and so do two mills at once."),
		choose(r.SafeMills, "A man in a mill is never taken.", "A man in a mill is safe unless all are in mills."),
		choose(r.NoFlying, "Three men slide like any others.", choose(r.Lasker, "Three men fly, counting those in hand.", "Three men fly.")),
		choose(r.DrawLimit > 0, fmt.Sprintf("The game is drawn after %d plies without a capture.", r.DrawLimit), "There is no draw limit."),
	}, "\n  "))
}
