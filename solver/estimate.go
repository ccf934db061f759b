package solver

import (
	"context"
	"slices"
	"time"

	"morris/engine"
)

// An Estimate is what a model expects a solve to need. docs/guide/batch.md says how far to trust it.
type Estimate struct {
	// Steps lists those that the folder lacks, each after those that it needs.
	Steps []StepEstimate
	// Work is the time that one core would take, and Time is that shared evenly among the threads.
	Work, Time time.Duration
	// Disk is the bytes that the solve adds to the folder. On the way it adds up to PeakDisk, which is more only with Drop.
	Disk, PeakDisk int64
	// Memory is the peak, in bytes. LeastMemory is the lowest [Options.Memory] that would do.
	Memory, LeastMemory int64
}

// A StepEstimate is a step with its costs.
type StepEstimate struct {
	Step
	// Work is the time that one core would take.
	Work time.Duration
	// Tables bounds the bytes of the tables that the step holds at any time.
	Tables int64
}

// DryRun estimates what [Solve] would need, and writes nothing. It takes the
// options to be meant for a machine with a core for each thread.
func DryRun(ctx context.Context, dir string, options Options) (Estimate, error) {
	steps, err := options.steps()
	if err != nil {
		return Estimate{}, err
	}
	run := newRun(dir, options)
	run.Threads, run.Force = max(run.Threads, options.Threads), true
	found, err := run.Estimate(ctx, steps)
	e := Estimate{Disk: found.Disk, PeakDisk: found.PeakDisk, Memory: found.Memory, LeastMemory: found.LeastMemory}
	for _, step := range found.Missing {
		work := time.Duration(step.Effort * float64(options.kernels().Cost))
		e.Steps, e.Work = append(e.Steps, StepEstimate{Step{step.Sectors, step.Needs}, work, step.Memory}), e.Work+work
	}
	e.Time = e.Work / time.Duration(run.Threads)
	return e, err
}

// CriticalPath returns the chain of steps, each needing the one before, that has the most work, and that work.
// However many steps run side by side, these run in turn.
func (e Estimate) CriticalPath() (path []StepEstimate, work time.Duration) {
	type chain struct {
		last   StepEstimate
		before *chain
		work   time.Duration
	}
	longest, endingIn := new(chain), map[engine.Sector]*chain{}
	for _, step := range e.Steps {
		before := new(chain)
		for _, need := range step.Needs {
			if c := endingIn[need]; c != nil && c.work > before.work {
				before = c
			}
		}
		c := &chain{step, before, before.work + step.Work}
		for _, s := range step.Sectors {
			endingIn[s] = c
		}
		if c.work > longest.work {
			longest = c
		}
	}
	for c := longest; c.before != nil; c = c.before {
		path = append(path, c.last)
	}
	slices.Reverse(path)
	return path, longest.work
}
