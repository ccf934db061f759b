package compare

import (
	"context"
	"fmt"
	"math"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// Every database orders the cells of a sector alike, so two are compared side by side, a run at a time.
const (
	decodedRun = 4 * sectorfile.BlockCells // both databases' cells stay in the processor's cache
	probedRun  = sectorfile.RunCells       // searches share more of their work in a large batch
)

var results = [...]db.Result{db.Win, db.Draw, db.Loss}

// A source gives the cells of one sector of a database. They tell the results, and need not tell the distances.
type source struct {
	d    *db.DB
	file *sectorfile.File // nil if the values have to be probed
}

func (in source) read(ctx context.Context, cells []byte, s engine.Sector, start, threads int) error {
	if in.file != nil {
		return in.file.ReadCells(cells, start/sectorfile.BlockCells)
	}
	positions := make([]engine.Position, len(cells))
	for i := range positions {
		positions[i] = s.Position(index.For(s).Position(start + i))
	}
	values, err := in.d.ProbeAllContext(ctx, positions, db.BatchOptions{Threads: threads})
	for i, v := range values {
		cells[i] = [...]byte{db.Win: cell.LongWin, db.Draw: cell.Draw, db.Loss: cell.LongLoss}[v.Result]
		if v.Result == db.Unknown {
			return fmt.Errorf("a sector that %v leads to is %w under the %v rules", s, db.ErrNotSolved, in.d.Rules())
		}
	}
	return err
}

func compareSector(ctx context.Context, both [2]*db.DB, s engine.Sector, threads int, meter *progress.Meter) (Changes, error) {
	var sources [2]source
	layout, run, readers := index.For(s), decodedRun, threads
	for i, d := range both {
		if derived, _ := d.Derived(s); derived || d.Packed() {
			sources[i], run, readers = source{d: d}, probedRun, 1 // each batch of probes uses all the threads
			continue
		}
		file, err := sectorfile.Open(d.Path(), d.Rules(), s)
		if err != nil {
			return Changes{}, err
		}
		defer file.Close()
		sources[i].file = file
	}
	tallies, doing := make([]tally, readers), "sector "+s.String()
	err := parallel.Each(ctx, readers, (layout.Size+run-1)/run, func(thread, i int) error {
		t, size := &tallies[thread], min(run, layout.Size-i*run)
		for k, in := range sources {
			t.cells[k] = slices.Grow(t.cells[k][:0], size)[:size]
			if err := in.read(ctx, t.cells[k], s, i*run, threads); err != nil {
				return err
			}
		}
		t.layout, t.start = layout, i*run
		t.addRun()
		meter.Add(float64(size), doing)
		return nil
	})
	if err != nil {
		return Changes{}, err
	}
	return sum(both, s, tallies)
}

// sum adds up the threads' changes. The classes that keep their result follow from the
// counts that either database stores, and that both give the same number checks the changes.
func sum(both [2]*db.DB, s engine.Sector, tallies []tally) (c Changes, err error) {
	var kept [2][db.Win + 1]int64
	for i, d := range both {
		stats, err := d.Stats(s)
		if err != nil {
			return c, err
		}
		for _, count := range stats.Counts {
			kept[i][count.Value.Result] += count.Classes
		}
	}
	for _, from := range results {
		for _, to := range results {
			first := math.MaxInt
			for _, t := range tallies {
				if n := t.changes[from][to]; n > 0 {
					c.Classes[from][to], kept[0][from], kept[1][to], first = c.Classes[from][to]+n, kept[0][from]-n, kept[1][to]-n, min(first, t.first[from][to])
				}
			}
			if first < math.MaxInt && err == nil {
				e := Difference{Position: s.Position(index.For(s).Position(first))}
				if e.From, err = both[0].Probe(e.Position); err == nil {
					e.To, err = both[1].Probe(e.Position)
				}
				c.Examples = append(c.Examples, e)
			}
		}
	}
	for _, r := range results {
		c.Classes[r][r] = kept[0][r]
	}
	if kept[0] != kept[1] {
		err = fmt.Errorf(`%w: the values of sector %v do not add up to the counts stored with them; "morris verify" tells in which database`, db.ErrCorrupt, s)
	}
	return c, err
}
