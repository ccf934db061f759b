// Package schedule carries out the steps of a solve: those that are not done
// yet, as many at a time as the threads and the memory allow, and none that
// another process is working on. It knows nothing of how a step is solved.
package schedule

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"morris/engine"
	"morris/internal/system/lists"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
	"morris/solver/internal/folder"
	"morris/solver/internal/table"
)

// A Step is some sectors that are solved together.
type Step struct {
	Sectors []engine.Sector
	// Needs lists the sectors that must be solved before.
	Needs []engine.Sector
	// Memory bounds the bytes of the tables that the step holds at any time.
	Memory int64
	// Effort estimates the step's time, in nanoseconds of one core.
	Effort float64
}

// A Run is one solve. The fields that solver.Options has too are explained there.
type Run struct {
	folder.Folder
	Threads                 int
	Memory                  int64
	Force, Drop, TrustFiles bool

	// Solve returns the tables of a job's sectors, and FindLongs lists the distances of their long cells.
	Solve     func(*Job) []*table.Table
	FindLongs func(*Job, []*table.Table)

	// Checking is told of each sector that an earlier run may have left, and of any damage to it.
	// Solving is told how far the rest has come. One goroutine calls them at a time.
	Checking func(s engine.Sector, damage error)
	Solving  func(fraction float64, s engine.Sector)

	// Trace, if set, wraps the loops of a step that begins, so that a benchmark can time them.
	Trace func(step int, loop folder.Loop) folder.Loop

	idle  parallel.Threads
	pool  *table.Pool
	meter *progress.MeterOf[engine.Sector]
}

// Do adds to the folder what it lacks of the steps. Each must come after those that it needs.
// What a step needs and no step solves must be in the folder already.
func (r *Run) Do(ctx context.Context, steps []Step) error {
	jobs, err := r.survey(ctx, steps)
	if err != nil {
		return err
	}
	pending := unfinished(jobs)
	budget, err := r.tableBudget(pending)
	if err != nil {
		return err
	}
	if _, peak := r.diskFor(pending); !r.Force {
		if err := CheckDisk(r.Dir, peak); err != nil {
			return err
		}
	}
	if err := r.Label(ctx); err != nil {
		return err
	}
	if err := r.RemoveAbandoned(); err != nil {
		return err
	}
	r.pool, r.meter = table.NewPool(budget), progress.NewMeter(lists.Sum(pending, func(j *Job) float64 { return j.Effort }), r.Solving)
	defer r.pool.Close()
	for _, j := range pending {
		j.inputs = unfinished(j.inputs)
		r.pool.Expect(j.number, j.Needs)
	}
	if err := r.schedule(ctx, jobs, budget); err != nil {
		return err
	}
	return r.RemoveAbandoned()
}

// Borrow gives a function the threads and the memory for one step, whose needs the folder holds. It writes nothing.
func (r *Run) Borrow(ctx context.Context, step Step, work func(*Job) error) error {
	j := &Job{Step: step, run: r}
	j.begin(ctx)
	if _, err := r.tableBudget([]*Job{j}); err != nil {
		return err
	}
	r.idle, r.pool, r.meter = parallel.NewThreads(r.Threads), table.NewPool(step.Memory), progress.NewMeter(step.Effort, r.Solving)
	defer r.pool.Close()
	defer j.releaseAll()
	err := work(j)
	return cmp.Or(j.err, err)
}

func unfinished(jobs []*Job) []*Job {
	return slices.DeleteFunc(slices.Clone(jobs), func(j *Job) bool { return j.stage == finished })
}

// survey makes a job of each step, and finds out which are done.
func (r *Run) survey(ctx context.Context, steps []Step) ([]*Job, error) {
	if err := r.CheckRules(); err != nil {
		return nil, err
	}
	r.idle = parallel.NewThreads(r.Threads)
	jobs, bySector := make([]*Job, len(steps)), map[engine.Sector]*Job{}
	for i, step := range steps {
		j := &Job{Step: step, run: r, number: i, readers: map[engine.Sector][]*Job{}, wanted: folder.Whole, onDisk: make(chan struct{})}
		for _, need := range step.Needs {
			if input := bySector[need]; input != nil {
				j.inputs, input.readers[need] = append(j.inputs, input), append(input.readers[need], j)
			}
		}
		for _, s := range step.Sectors {
			bySector[s] = j
		}
		jobs[i] = j
	}
	var telling sync.Mutex
	found := make([]folder.Condition, len(jobs))
	err := r.idle.Each(ctx, len(jobs), func(_, i int) (err error) {
		tell := func(damage error) {
			telling.Lock()
			defer telling.Unlock()
			r.Checking(jobs[i].Sectors[0], damage)
		}
		tell(nil)
		found[i], err = r.Inspect(jobs[i].Sectors, !r.TrustFiles, tell)
		return err
	})
	// From the last job back, since a dropped sector will do only if its readers are done.
	for i, j := range slices.Backward(jobs) {
		if r.Drop && !slices.ContainsFunc(j.Sectors, j.awaited) {
			j.wanted = folder.Dropped
		}
		if found[i] >= j.wanted {
			j.stage = finished
			close(j.onDisk)
		}
	}
	return jobs, err
}
