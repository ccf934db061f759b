package main

import (
	"context"
	"math/rand/v2"

	"github.com/spf13/pflag"

	"morris/cmd/internal/uci"
	"morris/db"
)

var uciCommand = command{
	name:    "uci",
	summary: "act as an engine for Mill programs and match runners",
	usage:   "[FLAGS]",
	help: `
Speaks Sanmill's dialect of the Universal Chess Interface on standard input and
output, and plays perfectly. A capture is a step of its own: after "bestmove b6"
closes a mill, send the position again with b6, and "go" gives "bestmove xf2".
The command "uci" lists the options.

Example:
  printf 'position startpos moves d6 d2 f4 b4 f6 f2\ngo\n' | morris uci`,
	define: defineUCI,
}

func defineUCI(flags *pflag.FlagSet) action {
	board := addStartFlags(flags, "let startpos be the empty board")
	seed := seedFlag(flags)
	f := addDatabaseFlags(flags)
	return func(ctx context.Context, _ []string, std streams) error {
		return f.use(ctx, func(d *db.DB) error {
			start, err := board.position(d.Rules().Start())
			if err != nil {
				return err
			}
			if err := f.holds(d, start); err != nil { // "go" reports an error that lasts
				std.warn("the early moves will not be perfect: " + err.Error())
			}
			warnOfResultsPack(d, std)
			return uci.Engine{DB: d, Start: start, Version: version, Seed: *seed}.Serve(ctx, std.in, std.out)
		})
	}
}

// seedFlag declares --seed.
func seedFlag(flags *pflag.FlagSet) *uint64 {
	seed := flags.Uint64("seed", 0, "make the random choices that this `NUMBER` gives (default: new ones each time)")
	*seed = rand.Uint64()
	return seed
}
