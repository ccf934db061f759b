package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
)

// A task is a job under way. Its first error sticks: every later step then does
// nothing, and tables come without cells, so the algorithms read straight through.
type task struct {
	*run
	job  *job
	ctx  context.Context
	err  error
	held []*table
}

func (j *task) try(n int, work func(w *worker, i int) error) {
	if j.err == nil {
		j.err = j.crew.each(j.ctx, n, work)
	}
}

func (j *task) each(n int, work func(w *worker, i int)) {
	j.try(n, func(w *worker, i int) error { work(w, i); return nil })
}

// eachMatrix is for work that reads positions in which the opponent's men stand as they do in the matrix.
func (j *task) eachMatrix(t *table, work func(w *worker, m index.Matrix)) {
	j.eachOf(inCacheOrder(t.layout, opponentSide), work)
}

func (j *task) eachOf(matrices []*index.Matrix, work func(w *worker, m index.Matrix)) {
	j.each(len(matrices), func(w *worker, i int) { work(w, *matrices[i]) })
}

func (j *task) newBuffer(size int) *table {
	if j.err != nil {
		return new(table)
	}
	t, err := j.pool.allocate(size)
	if j.err = err; err != nil {
		return new(table)
	}
	j.held = append(j.held, t)
	return t
}

// newTable returns a table for a sector, with arbitrary cells.
func (j *task) newTable(s engine.Sector) *table {
	t := j.newBuffer(index.For(s).Size)
	t.sector, t.layout = s, index.For(s)
	return t
}

// load returns the table of a solved sector.
func (j *task) load(s engine.Sector) *table {
	if t := j.pool.find(s); t != nil {
		j.held = append(j.held, t)
		return t
	}
	t := j.newTable(s)
	if s.Over() {
		end := cell.Lost
		if s.Mover+s.MoverHand >= engine.MinMen {
			end = cell.Draw // the board is full
		}
		for i := range t.cells {
			t.cells[i] = end
		}
		return t
	}
	if j.err == nil {
		j.err = j.read(t)
	}
	if j.err == nil {
		j.pool.keep(t)
	}
	return t
}

func (j *task) read(t *table) (err error) {
	file, err := sectorfile.Open(j.dir, j.rules, t.sector)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if file.Dropped() {
		return fmt.Errorf("another solve has just dropped %s: run this one again", sectorfile.Path(j.dir, t.sector))
	}
	if t.longs, err = file.Longs(); err != nil {
		return err
	}
	return j.crew.each(j.ctx, sectorfile.Runs(len(t.cells)), func(_ *worker, run int) error {
		return file.ReadCells(sectorfile.Run(t.cells, run), run*sectorfile.RunBlocks)
	})
}

func (j *task) release(sources ...source) {
	for _, s := range sources {
		if i := slices.Index(j.held, s.table); i >= 0 {
			j.held = slices.Delete(j.held, i, i+1)
			j.pool.release(s.table)
		}
	}
}

func (j *task) releaseAll() {
	for _, t := range j.held {
		j.pool.release(t)
	}
	j.held = nil
}

// compute solves the job's sectors and writes their files, which it leaves unnamed.
func (j *task) compute() []*draft {
	var tables []*table
	if first := j.job.Sectors[0]; first.Placing() {
		tables = []*table{j.solvePlacing(first)}
	} else {
		tables = j.solveEndgame(j.job.Sectors)
	}
	drafts := make([]*draft, len(tables))
	writers, tallies := make([]*sectorfile.Writer, len(tables)), make([]*tally, len(tables))
	for i, t := range tables {
		if j.err == nil {
			drafts[i], j.err = newDraft(sectorfile.Path(j.dir, t.sector))
		}
		writers[i], tallies[i] = sectorfile.NewWriter(drafts[i], j.rules, t.sector), newTally(t, j.rules)
		j.try(sectorfile.Runs(len(t.cells)), func(_ *worker, run int) error {
			tallies[i].addRun(run)
			return writers[i].WriteRun(run, sectorfile.Run(t.cells, run))
		})
	}
	if slices.ContainsFunc(tallies, (*tally).hasLongs) {
		j.resolveLongs(tables)
	}
	for i, t := range tables {
		j.eachMatrix(t, func(_ *worker, m index.Matrix) { tallies[i].addSymmetric(m) })
		if j.err == nil {
			j.err = writers[i].Finish(t.longs, tallies[i].summary())
		}
		if j.err == nil {
			j.pool.keep(t)
		}
	}
	return drafts
}
