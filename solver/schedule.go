package solver

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
)

// A job is a step of this run.
type job struct {
	Step
	inputs []*job
	// readers lists, for each sector, the jobs that need it.
	readers map[engine.Sector][]*job
	// wanted is the condition that the step's files must reach.
	wanted condition
	// onDisk is closed once they have.
	onDisk chan struct{}

	// These belong to the scheduler's goroutine.
	stage    stage
	reserved int64
}

type stage int

const (
	waiting stage = iota
	computing
	flushing // its tables are in the pool, and its files on their way to the disk
	finished
)

type event struct {
	job   *job
	stage stage
}

// survey finds out which steps are done.
func (r *run) survey(ctx context.Context, steps []Step) ([]*job, error) {
	jobs, bySector := make([]*job, len(steps)), map[engine.Sector]*job{}
	for i, step := range steps {
		j := &job{Step: step, readers: map[engine.Sector][]*job{}, wanted: whole, onDisk: make(chan struct{})}
		for _, need := range step.Needs {
			input := bySector[need]
			j.inputs, input.readers[need] = append(j.inputs, input), append(input.readers[need], j)
		}
		for _, s := range step.Sectors {
			bySector[s] = j
		}
		jobs[i] = j
	}
	found := make([]condition, len(jobs))
	err := r.crew.each(ctx, len(jobs), func(_ *worker, i int) (err error) {
		r.meter.checking(jobs[i])
		found[i], err = r.inspect(jobs[i].Step, r.meter.damaged)
		return err
	})
	// From the last job back, since a dropped sector will do only if its readers are done.
	for i, j := range slices.Backward(jobs) {
		if r.options.Drop && !slices.ContainsFunc(j.Sectors, j.awaited) {
			j.wanted = dropped
		}
		if found[i] >= j.wanted {
			j.stage = finished
			close(j.onDisk)
		}
	}
	return jobs, err
}

// awaited reports whether a sector is needed whole by a job that is not on the disk yet.
func (j *job) awaited(s engine.Sector) bool {
	return sectorfile.Dispensable(s) && slices.ContainsFunc(j.readers[s], func(reader *job) bool { return reader.stage < finished })
}

// schedule runs the jobs, as many at a time as there are workers and memory for.
func (r *run) schedule(ctx context.Context, jobs []*job, memory int64) error {
	group, ctx := errgroup.WithContext(ctx)
	s := &scheduler{run: r, jobs: jobs, group: group, memory: memory, slots: cap(r.crew), events: make(chan event, 2*len(jobs))}
	group.Go(func() error { return s.loop(ctx) })
	return group.Wait()
}

type scheduler struct {
	*run
	jobs   []*job
	group  *errgroup.Group
	events chan event
	memory int64 // not reserved
	slots  int   // for jobs that compute
	cut    map[engine.Sector]bool
}

func (s *scheduler) loop(ctx context.Context) error {
	s.cut = map[engine.Sector]bool{}
	retry := time.NewTicker(retryInterval)
	defer retry.Stop()
	for {
		s.tidy(ctx)
		if !slices.ContainsFunc(s.jobs, func(j *job) bool { return j.stage < finished }) {
			return nil
		}
		if err := s.startReady(ctx); err != nil {
			return err
		}
		select {
		case e := <-s.events:
			s.advance(e.job, e.stage)
		case <-retry.C: // another process may have finished a job, or died
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// advance moves a job to a stage, and gives it the share of the machine that goes with it.
func (s *scheduler) advance(j *job, to stage) {
	s.memory += j.reserved
	if j.stage == computing {
		s.slots++
	}
	switch j.stage, j.reserved = to, 0; to {
	case computing:
		s.slots--
		j.reserved = j.memory(s.rules)
	case flushing:
		for _, sector := range j.Sectors {
			j.reserved += footprint(index.For(sector).Size)
		}
	}
	s.memory -= j.reserved
}

func (s *scheduler) startReady(ctx context.Context) error {
	for _, j := range s.jobs {
		if j.stage != waiting || slices.ContainsFunc(j.inputs, func(input *job) bool { return input.stage < flushing }) {
			continue
		}
		// No job overtakes one that waits for memory: the plan's order keeps inputs in the pool.
		if s.slots == 0 || j.memory(s.rules) > s.memory {
			return nil
		}
		l, err := tryLock(stepLock(s.dir, j.Sectors[0]))
		if err != nil {
			return err
		}
		if l == nil {
			continue
		}
		s.advance(j, computing)
		s.group.Go(func() error {
			err := s.carryOut(ctx, j)
			l.release()
			if err == nil {
				close(j.onDisk)
				s.events <- event{j, finished}
			}
			return err
		})
	}
	return nil
}

// carryOut solves a job whose lock is held, unless another process has.
func (s *scheduler) carryOut(ctx context.Context, j *job) error {
	if found, err := s.inspect(j.Step, func(error) {}); err != nil || found >= j.wanted {
		s.meter.update(j, 1)
		return err
	}
	t := &task{run: s.run, job: j, ctx: ctx}
	defer t.releaseAll() // not before: until they have names, the files cannot stand in for the tables
	t.report(0)
	drafts := t.compute()
	for _, d := range drafts {
		defer d.discard()
	}
	if t.err != nil {
		return t.err
	}
	t.report(1)
	s.events <- event{j, flushing}
	for _, d := range drafts {
		if err := d.flush(); err != nil {
			return err
		}
	}
	// A reader that finds a sector must find its successors.
	for _, input := range j.inputs {
		select {
		case <-input.onDisk:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	for _, d := range drafts {
		if err := d.name(); err != nil {
			return err
		}
	}
	return nil
}

// tidy frees the tables, and on request the files, that no job will read again.
func (s *scheduler) tidy(ctx context.Context) {
	needed := map[engine.Sector]bool{}
	for _, j := range s.jobs {
		for _, sector := range j.Needs {
			needed[sector] = needed[sector] || j.stage < flushing
		}
		for _, sector := range j.Sectors {
			if s.options.Drop && j.stage == finished && sectorfile.Dispensable(sector) && !j.awaited(sector) && !s.cut[sector] {
				s.cut[sector] = true
				s.group.Go(func() error { return s.drop(ctx, sector) })
			}
		}
	}
	s.pool.forget(needed)
}
