package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/pflag"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/search"
)

var findCommand = command{
	name:    "find",
	summary: "list positions by sector, value, pattern or theme",
	usage:   "[FLAGS]",
	help: `
Lists the positions that meet every condition, one of each set of symmetric ones,
in a form that query reads. Results are for the side to move, which is Black
where it has more men in hand than its opponent, and else White.

A pattern is lists of points, as in "white a7 d7 black b6 empty g7", or the 24
points row by row with ? for those that do not matter.

Examples:
  morris find --sector 3-3 --result loss --plies 26
  morris find --sector 5-4 --plies 15-25 --only-move
  morris find --zugzwang --pattern "white d6 d2 empty d7"`,
	define: defineFind,
}

func defineFind(flags *pflag.FlagSet) action {
	var query search.Query
	database := addDatabaseFlags(flags)
	sectors := flags.StringArray("sector", nil, "look in sector `S`, such as 5-4 or 5-4-2-2; may be repeated (default: all)")
	choiceFlag(flags, &query.Result, "result", "the `RESULT`", db.Win, db.Draw, db.Loss)
	flags.Func("plies", "the `DISTANCE`, as in 21, 15-25 or 100-", query.SetPlies)
	flags.Func("pattern", "the `PATTERN` of men and empty points", query.SetPattern)
	flags.BoolVar(&query.Zugzwang, "zugzwang", false, "no men are in hand, and the mover would get a better result by passing")
	flags.BoolVar(&query.OnlyMove, "only-move", false, "exactly one move wins")
	limit := flags.Int("limit", 20, "stop after `N` positions; 0 lists all")
	asJSON := flags.Bool("json", false, "print one JSON object a line")
	return func(ctx context.Context, _ []string, std streams) error {
		if err := inRange("limit", *limit, 0, 1<<30); err != nil {
			return err
		}
		return database.use(ctx, func(d *db.DB) (err error) {
			if query.Sectors, err = parseSectors(d.Rules(), *sectors); err != nil {
				return err
			}
			out, found := bufio.NewWriter(std.out), 0
			defer out.Flush()
			query.Progress = func(fraction float64, doing string) {
				_ = out.Flush() // so that rare finds are shown as they come
				std.bar.update(fraction, fmt.Sprintf("%s, %d found", doing, found))
			}
			for e, err := range search.Find(ctx, d, query) {
				switch {
				case err != nil:
					return err
				case *asJSON:
					_ = json.NewEncoder(out).Encode(entryFields{Position: e.Position.String(), Value: wire.ValueOf(e.Value)})
				default:
					fmt.Fprintf(out, "%v  # %v\n", e.Position, e.Value)
				}
				if found++; found == *limit {
					break
				}
			}
			if found == 0 {
				fmt.Fprintln(std.err, "No position matches.")
			}
			return nil
		})
	}
}
