package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/db/search"
	"morris/internal/front/wire"
)

var exportCommand = command{
	name:    "export",
	summary: "write positions and their values as CSV or JSON Lines",
	usage:   "(--sector SECTOR... | --sample N) [--format csv|jsonl] [FLAGS]",
	help: `
Streams positions with their values for the side to move, for study or training.

--sector alone writes one position of each set of symmetric ones; "morris stats"
says how many that is. --sample draws positions at random, with every arrangement
of the men equally likely, from the sectors named or else from all. The same seed
gives the same positions from any database with the same sectors.

The board is its 24 points row by row from a7, as W, B or a dot. A value with no
distance has no plies.

Examples:
  morris export --sector 3-3 > 3-3.csv
  morris export --sample 1000000 --seed 7 --best-moves --format jsonl > train.jsonl`,
	define: defineExport,
}

type exportFlags struct {
	*databaseFlags
	sectors   []string
	sample    int64
	seed      uint64
	format    string
	bestMoves bool
}

func defineExport(flags *pflag.FlagSet) action {
	f := new(exportFlags)
	flags.StringArrayVar(&f.sectors, "sector", nil, "export sector `S`, such as 5-4 or 5-4-2-2; may be repeated")
	flags.Int64Var(&f.sample, "sample", 0, "export `N` random positions")
	flags.Uint64Var(&f.seed, "seed", 1, "the `NUMBER` that decides the sample")
	flags.StringVar(&f.format, "format", "csv", "the `FORMAT`: csv or jsonl")
	flags.BoolVar(&f.bestMoves, "best-moves", false, "add the moves that keep the position's value")
	f.databaseFlags = addDatabaseFlags(flags)
	return f.run
}

func (f *exportFlags) run(ctx context.Context, _ []string, std streams) error {
	f.format = strings.ToLower(f.format)
	switch sampling := f.flags.Changed("sample"); {
	case f.format != "csv" && f.format != "jsonl":
		return usagef("--format is %q: choose csv or jsonl", f.format)
	case sampling && f.sample < 1:
		return usagef("--sample is %d: it must be at least 1", f.sample)
	case !sampling && f.flags.Changed("seed"):
		return usagef("--seed goes with --sample")
	case !sampling && len(f.sectors) == 0:
		return usagef("say what to export, as in --sector 3-3 or --sample 1000")
	}
	return f.use(ctx, func(d *db.DB) error {
		sectors, err := parseSectors(d.Rules(), f.sectors)
		if err != nil {
			return err
		}
		out, bar := bufio.NewWriterSize(std.out, 1<<16), newProgress(std.err)
		defer bar.finish()
		entries := search.Find(ctx, d, search.Query{Sectors: sectors, Progress: bar.update})
		if f.sample > 0 {
			entries = search.Sample(ctx, d, f.sample, search.SampleOptions{Sectors: sectors, Seed: f.seed, Progress: bar.update})
		}
		return errors.Join(f.write(out, d, entries), out.Flush(), ctx.Err())
	})
}

func (f *exportFlags) write(out *bufio.Writer, d *db.DB, entries iter.Seq2[db.Entry, error]) error {
	header := "board,side,white_hand,black_hand,result,plies,distance\n" // held back until there is a row
	if f.bestMoves {
		header = strings.Replace(header, "\n", ",best_moves\n", 1)
	}
	encoder := json.NewEncoder(out)
	for e, err := range entries {
		var best []string
		if err == nil && f.bestMoves {
			best, err = bestMoves(d, e)
		}
		switch {
		case err != nil:
		case f.format == "jsonl":
			err = encoder.Encode(entryFields{e.Position.String(), wire.ValueOf(e.Value), best})
		default:
			_, err = out.Write(appendCSVRow(append(out.AvailableBuffer(), header...), e, best))
			header = ""
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bestMoves lists the moves that keep a position's value. They are sorted, so that their order does not depend on the kind of database.
func bestMoves(d *db.DB, e db.Entry) ([]string, error) {
	moves, err := d.Moves(e.Position)
	best := make([]string, 0, len(moves))
	for _, m := range moves {
		if m.Value == e.Value {
			best = append(best, m.Move.String())
		}
	}
	slices.Sort(best)
	return best, err
}

// entryFields is a line of JSON from export or find.
type entryFields struct {
	Position string `json:"position"`
	wire.Value
	BestMoves []string `json:"best_moves,omitzero"`
}

// appendCSVRow quotes nothing, since no field can hold a comma or a quotation mark.
func appendCSVRow(line []byte, e db.Entry, best []string) []byte {
	line = fmt.Appendf(line, "%s,%v,", strings.ReplaceAll(e.Position.String(), " ", ","), e.Value.Result)
	if e.Value.Distance == db.NoDistance {
		line = append(line, ',')
	} else {
		line = fmt.Appendf(line, "%d,%v", e.Value.Plies, e.Value.Distance)
	}
	if best != nil {
		line = append(append(line, ','), strings.Join(best, " ")...)
	}
	return append(line, '\n')
}
