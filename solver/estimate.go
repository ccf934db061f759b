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
	// Ready is the earliest that it could start if each step had a core of its own.
	Ready time.Duration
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
	done := map[engine.Sector]time.Duration{}
	for _, step := range found.Missing {
		s := StepEstimate{Step: Step{step.Sectors, step.Needs}, Work: time.Duration(step.Effort * float64(options.kernels().Cost)), Tables: step.Memory}
		for _, need := range s.Needs {
			s.Ready = max(s.Ready, done[need])
		}
		for _, sector := range s.Sectors {
			done[sector] = s.Ready + s.Work
		}
		e.Steps, e.Work = append(e.Steps, s), e.Work+s.Work
	}
	e.Time = e.Work / time.Duration(run.Threads)
	return e, err
}

// CriticalPath returns the chain of steps, each needing the one before, that has the most work, and that work.
// However many steps run side by side, these run in turn.
func (e Estimate) CriticalPath() (path []StepEstimate, work time.Duration) {
	for _, step := range e.Steps {
		work = max(work, step.Ready+step.Work)
	}
	end := work
	for _, step := range slices.Backward(e.Steps) {
		needed := len(path) == 0 || slices.ContainsFunc(step.Sectors, func(s engine.Sector) bool { return slices.Contains(path[0].Needs, s) })
		if needed && step.Ready+step.Work == end {
			path, end = slices.Insert(path, 0, step), step.Ready
		}
	}
	return path, work
}
