package solver

import (
	"context"
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
	"morris/solver/internal/schedule"
	"morris/solver/internal/table"
)

// shortPlies is the longest limit that leaves the two long cells free. It is a variable so that tests can make many cells long.
var shortPlies = engine.MaxDrawLimit - 1

// ToCapture solves an endgame of a folder again, for the distances to the next capture or the end that a compact
// pack holds. It lends the sector's cells, in the scale [cell.ToCapture], and their long distances to a function.
// The folder must have the endgame and those that it leads to, with none dropped, under rules with no draw limit.
//
// A capture sees only its child's result, which any folder has. So this is the solve under a draw limit.
// What the limit draws and the folder does not is further from a capture, and becomes long.
func ToCapture(ctx context.Context, dir string, s engine.Sector, o Options, use func([]byte, []cell.Long) error) error {
	limited := o.Rules
	limited.DrawLimit = shortPlies
	run, step := newRun(dir, o), Step{Sectors: stepSectors(o.Rules, s)}
	return run.Borrow(ctx, withCosts(o.Rules, []Step{step})[0], func(borrowed *schedule.Job) error {
		j := job{borrowed, newMethod(limited, o.kernels(), run.Threads)}
		tables := j.solve()
		for _, t := range tables {
			if !j.markLongs(t) {
				return fmt.Errorf("%s: %w: its results do not follow from those of the smaller sectors; \"morris verify\" finds the wrong ones",
					sectorfile.Path(dir, t.Sector), checked.ErrCorrupt)
			}
		}
		j.resolveLongs(tables, cell.ToCapture, nil) // no capture is best in a position so far from one
		for _, t := range tables {
			if t.Sector == s && !j.Failed() {
				return use(t.Cells, t.Longs)
			}
		}
		return nil
	})
}

// markLongs gives the folder's results to the cells that the limit has drawn, and reports whether all others agree with it.
func (j job) markLongs(t *table.Table) bool {
	solved := j.Load(t.Sector)
	defer j.Release(solved)
	var long [256]byte
	for c := range long {
		long[c] = min(max(byte(c), cell.LongWin), cell.LongLoss)
	}
	wrong := make([]bool, sectorfile.Runs(len(t.Cells)))
	j.each(len(wrong), func(_ *worker, run int) {
		cells, results := sectorfile.Run(t.Cells, run), sectorfile.Run(solved.Cells, run)
		for i, c := range cells {
			if result := long[results[i]]; long[c] != result {
				cells[i], wrong[run] = result, wrong[run] || c != cell.Draw
			}
		}
	})
	return !slices.Contains(wrong, true)
}
