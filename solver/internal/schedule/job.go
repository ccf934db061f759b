package schedule

import (
	"context"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/solver/internal/folder"
	"morris/solver/internal/table"
)

// A Job is a step of one run, and gives whoever solves it threads and tables.
//
// Its first error sticks. From then on its loops do nothing and its tables come
// without cells, so that the method can be written with no handling of errors.
type Job struct {
	Step
	run    *Run
	number int // in the plan
	inputs []*Job
	// readers lists, for each sector, the jobs that need it.
	readers map[engine.Sector][]*Job
	// wanted is the condition that the step's files must reach, and onDisk is closed once they have.
	wanted folder.Condition
	onDisk chan struct{}

	// These belong to the scheduler's goroutine.
	stage    stage
	reserved int64
	// fleeting is set before the job starts, and released once its table is no longer pinned: see drop.go.
	fleeting, released bool

	// These belong to the goroutine that carries the job out.
	ctx      context.Context
	err      error
	held     []*table.Table
	reported float64
	loop     folder.Loop
	pinned   *table.Table // a fleeting job leaves this to the scheduler when it finishes
}

// Failed reports whether the job has met an error, or has been stopped.
func (j *Job) Failed() bool { return j.err != nil }

// begin gives the job its context and its threads.
func (j *Job) begin(ctx context.Context) {
	j.ctx, j.loop = ctx, func(n int, work func(thread, i int) error) error { return j.run.idle.Each(ctx, n, work) }
	if j.run.Trace != nil {
		j.loop = j.run.Trace(j.number, j.loop)
	}
}

// try does something, unless the job has failed.
func (j *Job) try(do func() error) {
	if j.err == nil {
		j.err = do()
	}
}

// Each calls work for each i below n, in about that order, on as many threads as come free.
func (j *Job) Each(n int, work func(thread, i int)) {
	j.try(func() error { return j.loop(n, func(thread, i int) error { work(thread, i); return nil }) })
}

// Report says what fraction of the job is done.
func (j *Job) Report(fraction float64) {
	j.run.meter.Add((fraction-j.reported)*j.Effort, j.Sectors[0])
	j.reported = fraction
}

// NewTable returns a table for a sector, with arbitrary cells.
func (j *Job) NewTable(s engine.Sector) *table.Table {
	t := new(table.Table)
	j.try(func() error {
		allocated, err := j.run.pool.Allocate(index.For(s).Size)
		if err == nil {
			t, j.held = allocated, append(j.held, allocated)
		}
		return err
	})
	t.Sector, t.Layout = s, index.For(s)
	return t
}

// Load returns the table of a sector that is solved, or in which the game is over.
func (j *Job) Load(s engine.Sector) *table.Table {
	defer j.run.pool.Served(j.number, s)
	if t := j.find(s, false); t != nil {
		return t
	}
	t := j.NewTable(s)
	if s.Over() {
		end := cell.Lost
		if !j.run.Rules.LostIn(s) {
			end = cell.Draw // the board is full
		}
		for i := range t.Cells {
			t.Cells[i] = end
		}
		return t
	}
	if j.try(func() error { return j.run.Read(t, j.loop) }); j.err == nil {
		j.run.pool.Keep(t)
	}
	return t
}

func (j *Job) find(s engine.Sector, derived bool) *table.Table {
	t := j.run.pool.Find(s, derived)
	if t != nil {
		j.held = append(j.held, t)
	}
	return t
}

// Leave offers a table that has been made from a sector's to a later job, for as long as memory has room.
func (j *Job) Leave(t *table.Table, from engine.Sector) {
	if j.err == nil {
		t.Sector, t.Derived = from, true
		j.run.pool.Keep(t)
	}
}

// Inherit returns the table that an earlier job has left for a sector, or nil.
func (j *Job) Inherit(from engine.Sector) *table.Table { return j.find(from, true) }

// Release gives back a table that the job has no more use for.
func (j *Job) Release(t *table.Table) {
	if i := slices.Index(j.held, t); i >= 0 {
		j.held = slices.Delete(j.held, i, i+1)
		j.run.pool.Release(t)
	}
}

func (j *Job) releaseAll() {
	for len(j.held) > 0 {
		j.Release(j.held[0])
	}
}

// leaveInputs frees the system's cache of this run's files that no later job reads. It comes
// just before the job writes its own, which so get the same pages.
func (j *Job) leaveInputs() {
	for _, s := range j.Needs {
		if j.run.pool.Served(j.number, s) && slices.ContainsFunc(j.inputs, func(input *Job) bool { return slices.Contains(input.Sectors, s) }) {
			j.run.Uncache(s)
		}
	}
}

// carryOut solves a job whose lock is held, unless another process has. If it solves the job, it calls
// computed once the tables are in the pool. It returns once the files are on the disk.
func (j *Job) carryOut(ctx context.Context, computed func()) error {
	j.begin(ctx)
	if found, err := j.run.Inspect(j.Sectors, !j.run.TrustFiles, func(error) {}); err != nil || j.content(found) {
		j.Report(1)
		j.leaveInputs()
		return err
	}
	var drafts []*folder.Draft
	defer func() {
		for _, d := range drafts {
			d.Discard()
		}
		j.releaseAll() // not before: until they have names, the files cannot stand in for the tables
	}()
	j.Report(0)
	tables := j.run.Solve(j)
	j.leaveInputs()
	for _, t := range tables {
		j.try(func() error {
			d, err := j.run.NewDraft(t, j.run.Threads)
			if err != nil {
				return err
			}
			drafts = append(drafts, d)
			return d.WriteCells(j.loop, j.fleeting)
		})
	}
	if slices.ContainsFunc(drafts, (*folder.Draft).HasLongs) {
		j.run.FindLongs(j, tables)
	}
	for _, d := range drafts {
		j.try(func() error { return d.WriteSummary(j.loop) })
	}
	if j.err != nil {
		return j.err
	}
	for _, t := range tables {
		j.run.pool.Keep(t)
	}
	if j.fleeting {
		j.pinned = j.run.pool.Find(j.Sectors[0], false)
	}
	j.Report(1)
	j.Each(0, nil) // tells the trace of the time since the last loop
	computed()
	return j.publish(drafts)
}

// publish names the files, after those of the job's inputs: a reader that finds a sector must find its successors.
func (j *Job) publish(drafts []*folder.Draft) error {
	for _, d := range drafts {
		j.try(d.Flush)
	}
	for _, input := range j.inputs {
		j.try(func() error {
			select {
			case <-input.onDisk:
				return nil
			case <-j.ctx.Done():
				return j.ctx.Err()
			}
		})
	}
	for _, d := range drafts {
		j.try(d.Publish)
	}
	return j.err
}
