package schedule

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"morris/engine"
	"morris/internal/system/safefile"
)

type stage int

const (
	waiting stage = iota
	computing
	flushing // its tables are in the pool, and its files on their way to the disk
	finished
)

type event struct {
	job   *Job
	stage stage
}

// schedule runs the jobs, as many at a time as there are threads and memory for.
func (r *Run) schedule(ctx context.Context, jobs []*Job, memory int64) error {
	group, ctx := errgroup.WithContext(ctx)
	s := &scheduler{Run: r, jobs: jobs, group: group, memory: memory, unpinned: memory, slots: r.Threads, cut: map[engine.Sector]bool{}, events: make(chan event, 2*len(jobs))}
	group.Go(func() error { return s.loop(ctx) })
	return group.Wait()
}

type scheduler struct {
	*Run
	jobs     []*Job
	group    *errgroup.Group
	events   chan event
	memory   int64 // not reserved
	unpinned int64 // the memory that would be free with no job under way
	slots    int   // for jobs that compute
	cut      map[engine.Sector]bool
}

func (s *scheduler) loop(ctx context.Context) error {
	retry := time.NewTicker(safefile.RetryInterval)
	defer retry.Stop()
	for {
		for i := 0; s.Drop && i < len(s.jobs); i++ {
			s.drop(ctx, s.jobs[i])
		}
		if !slices.ContainsFunc(s.jobs, func(j *Job) bool { return j.stage < finished }) {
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
func (s *scheduler) advance(j *Job, to stage) {
	s.memory += j.reserved
	if j.stage == computing {
		s.slots++
	}
	switch j.stage, j.reserved = to, 0; {
	case to == computing:
		s.slots--
		j.reserved = j.Memory
	case to == flushing || j.fleeting && !j.released:
		j.reserved = j.footprint()
	}
	s.memory -= j.reserved
}

func (s *scheduler) startReady(ctx context.Context) error {
	for _, j := range s.jobs {
		if j.stage != waiting || slices.ContainsFunc(j.inputs, func(input *Job) bool { return input.stage < flushing }) {
			continue
		}
		// No job overtakes one that waits for memory: the plan's order keeps inputs in the pool.
		// One that joins others must leave as much again, or those inputs would have to be read back.
		if s.slots == 0 || j.Memory > s.memory || s.slots < s.Threads && 2*j.Memory > s.memory {
			return nil
		}
		lock, err := s.TryLock(j.Sectors[0])
		if err != nil {
			return err
		}
		if lock == nil {
			continue
		}
		s.advance(j, computing)
		s.pinIfBrief(j)
		s.group.Go(func() error {
			err := j.carryOut(ctx, func() { s.events <- event{j, flushing} })
			lock.Release()
			if err == nil {
				close(j.onDisk)
				s.events <- event{j, finished}
			}
			return err
		})
	}
	return nil
}
