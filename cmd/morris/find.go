package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
)

var findCommand = command{
	name:    "find",
	summary: "list positions by sector, value, pattern or theme",
	usage:   "[FLAGS]",
	help: `
Lists the positions that meet every condition, one of each set of symmetric ones,
in a form that query reads. Results are for the side to move, which is White
unless the men in hand make it Black.

A pattern is lists of points, as in "white a7 d7 black b6 empty g7", or the 24
points row by row with ? for those that do not matter.

Examples:
  morris find --sector 3-3 --result loss --plies 26
  morris find --sector 5-4 --plies 15-25 --only-move
  morris find --zugzwang --pattern "white d6 d2 empty d7"`,
	define: defineFind,
}

type findFlags struct {
	*databaseFlags
	sectors                []string
	result, plies, pattern string
	limit                  int
	json                   bool
	filter                 filter
}

func defineFind(flags *pflag.FlagSet) action {
	f := new(findFlags)
	flags.StringArrayVar(&f.sectors, "sector", nil, "look in sector `S`, such as 5-4 or 5-4-2-2; may be repeated (default: all)")
	flags.StringVar(&f.result, "result", "", "the `RESULT`: win, draw or loss")
	flags.StringVar(&f.plies, "plies", "", "the `DISTANCE`, as in 21, 15-25 or 100-")
	flags.StringVar(&f.pattern, "pattern", "", "the `PATTERN` of men and empty points")
	flags.BoolVar(&f.filter.zugzwang, "zugzwang", false, "no men are in hand, and the mover would get a better result by passing")
	flags.BoolVar(&f.filter.onlyMove, "only-move", false, "exactly one move wins")
	flags.IntVar(&f.limit, "limit", 20, "stop after `N` positions; 0 lists all")
	flags.BoolVar(&f.json, "json", false, "print one JSON object a line")
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *findFlags) run(ctx context.Context, args []string, std streams) error {
	if err := errors.Join(noArguments(args), inRange("limit", f.limit, 0, 1<<30), f.filter.parse(f.result, f.plies, f.pattern)); err != nil {
		return err
	}
	return f.use(func(d *db.DB) error {
		sectors, err := namedOrAll(d, f.sectors)
		if err != nil {
			return err
		}
		if f.filter.byDistance && (d.Kind() == db.Results || d.Kind() == db.Play && slices.ContainsFunc(sectors, engine.Sector.Placing)) {
			return fmt.Errorf("a pack of the kind %v has no distances for some of these sectors: leave out --plies, or use an exact database", d.Kind())
		}
		out, bar := bufio.NewWriter(std.out), newProgress(std.err)
		defer bar.finish()
		found, err := f.search(ctx, d, sectors, out, bar)
		if err := errors.Join(err, out.Flush()); err != nil {
			return err
		}
		if found == 0 {
			bar.note("No position matches.")
		}
		return nil
	})
}

func (f *findFlags) search(ctx context.Context, d *db.DB, sectors []engine.Sector, out *bufio.Writer, bar *progress) (found int, err error) {
	for i, s := range sectors {
		stats, err := d.Stats(s)
		if err != nil {
			return found, err
		}
		if !f.filter.allowsSector(s) || !slices.ContainsFunc(stats.Counts, func(c db.Count) bool { return f.filter.allowsValue(c.Value) }) {
			continue
		}
		var seen int
		var failed error
		err = d.Scan(s, func(e db.Entry) bool {
			if seen++; seen%(1<<16) == 0 {
				if out.Buffered() > 0 {
					bar.finish()
				}
				failed = errors.Join(ctx.Err(), out.Flush())
				bar.update(float64(i)/float64(len(sectors)), fmt.Sprintf("sector %v, %d found", s, found))
			}
			var matches bool
			if failed == nil {
				e.Position, matches, failed = f.filter.match(d, e)
			}
			if matches {
				found++
				failed = f.print(out, e)
			}
			return failed == nil && (f.limit == 0 || found < f.limit)
		})
		if err := errors.Join(err, failed); err != nil || f.limit > 0 && found == f.limit {
			return found, err
		}
	}
	return found, nil
}

func (f *findFlags) print(out io.Writer, e db.Entry) error {
	if !f.json {
		_, err := fmt.Fprintf(out, "%v  # %v\n", e.Position, e.Value)
		return err
	}
	return json.NewEncoder(out).Encode(struct {
		Position string `json:"position"`
		valueFields
	}{e.Position.String(), fieldsOf(e.Value)})
}
