package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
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

// exportBatch is the number of positions that are probed together, and between reports of progress.
const exportBatch = 1 << 10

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

func (f *exportFlags) run(ctx context.Context, args []string, std streams) error {
	format, known := exportFormats[strings.ToLower(f.format)]
	switch sampling := f.flags.Changed("sample"); {
	case len(args) > 0:
		return noArguments(args)
	case !known:
		return usagef("--format is %q: choose csv or jsonl", f.format)
	case sampling && f.sample < 1:
		return usagef("--sample is %d: it must be at least 1", f.sample)
	case !sampling && f.flags.Changed("seed"):
		return usagef("--seed goes with --sample")
	case !sampling && len(f.sectors) == 0:
		return usagef("say what to export, as in --sector 3-3 or --sample 1000")
	}
	return f.use(func(d *db.DB) error {
		sectors, err := namedOrAll(d, f.sectors)
		if err != nil {
			return err
		}
		e := &exporter{db: d, format: format, bestMoves: f.bestMoves, out: bufio.NewWriterSize(std.out, 1<<16), bar: newProgress(std.err)}
		defer e.bar.finish()
		// A batch of probes may wait long for a server, and only closing cuts it short.
		defer context.AfterFunc(ctx, func() { _ = d.Close() })()
		return errors.Join(e.export(ctx, sectors, f.sample, f.seed), e.out.Flush(), ctx.Err())
	})
}

// namedOrAll returns the sectors named, or if none is, all that a database has.
func namedOrAll(d *db.DB, names []string) ([]engine.Sector, error) {
	if len(names) == 0 {
		return d.Sectors()
	}
	return parseSectors(d.Rules(), names)
}

type exporter struct {
	db          *db.DB
	format      exportFormat
	bestMoves   bool
	out         *bufio.Writer
	bar         *progress
	done, total int64
}

func (e *exporter) export(ctx context.Context, sectors []engine.Sector, sample int64, seed uint64) error {
	// Counting first also finds a missing sector before anything is written.
	ends, positions := make([]int64, len(sectors)), int64(0)
	for i, s := range sectors {
		stats, err := e.db.Stats(s)
		if err != nil {
			return err
		}
		for _, c := range stats.Counts {
			positions, e.total = positions+c.Positions, e.total+c.Classes
		}
		ends[i] = positions
	}
	if positions <= 0 {
		return errors.New("the database holds no solved sector: run \"morris solve\" first")
	}
	if _, err := e.out.WriteString(e.format.header(e.bestMoves)); err != nil {
		return err
	}
	if sample == 0 {
		return e.exportSectors(ctx, sectors)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	return e.exportSample(ctx, sample, func() engine.Position {
		chosen, _ := slices.BinarySearch(ends, 1+random.Int64N(positions))
		return randomPosition(random, sectors[chosen])
	})
}

func (e *exporter) exportSectors(ctx context.Context, sectors []engine.Sector) error {
	for _, s := range sectors {
		var failed error
		err := e.db.Scan(s, func(entry db.Entry) bool {
			failed = e.write(ctx, entry)
			return failed == nil
		})
		if err := errors.Join(err, failed); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) exportSample(ctx context.Context, n int64, draw func() engine.Position) error {
	for e.total = n; e.done < n; {
		positions := make([]engine.Position, min(n-e.done, exportBatch))
		for i := range positions {
			positions[i] = draw()
		}
		values, err := e.db.ProbeAll(positions)
		for i := 0; err == nil && i < len(values); i++ {
			err = e.write(ctx, db.Entry{Position: positions[i], Value: values[i]})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func randomPosition(random *rand.Rand, s engine.Sector) engine.Position {
	var men [2]engine.Set
	for side, count := range [2]int{s.Mover, s.Opponent} {
		for men[side].Len() < count {
			men[side] |= engine.Point(random.IntN(engine.Points)).Set() &^ men[0]
		}
	}
	return s.Position(men[0], men[1])
}

func (e *exporter) write(ctx context.Context, entry db.Entry) error {
	if e.done++; e.done%exportBatch == 0 {
		e.bar.update(float64(e.done)/float64(e.total), fmt.Sprintf("%s positions", formatCount(e.done)))
	}
	var best []string
	if e.bestMoves {
		moves, err := e.db.Moves(entry.Position)
		if err != nil {
			return err
		}
		best = make([]string, 0, len(moves))
		for _, m := range moves {
			if m.Value == entry.Value {
				best = append(best, m.Move.String())
			}
		}
		slices.Sort(best) // so that the order does not depend on the kind of database
	}
	_, err := e.out.Write(e.format.appendRow(e.out.AvailableBuffer(), entry, best))
	return errors.Join(err, ctx.Err())
}

// An exportFormat writes lines.
type exportFormat struct {
	header func(bestMoves bool) string
	// appendRow leaves out the best moves if they are nil.
	appendRow func(line []byte, e db.Entry, best []string) []byte
}

var exportFormats = map[string]exportFormat{
	"csv":   {csvHeader, appendCSVRow},
	"jsonl": {func(bool) string { return "" }, appendJSONRow},
}

func csvHeader(bestMoves bool) string {
	const columns = "board,side,white_hand,black_hand,result,plies,distance"
	if bestMoves {
		return columns + ",best_moves\n"
	}
	return columns + "\n"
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

func appendJSONRow(line []byte, e db.Entry, best []string) []byte {
	row, err := json.Marshal(struct {
		Position string `json:"position"`
		valueFields
		BestMoves []string `json:"best_moves,omitzero"`
	}{e.Position.String(), fieldsOf(e.Value), best})
	if err != nil {
		panic(err) // strings and numbers cannot fail
	}
	return append(append(line, row...), '\n')
}
