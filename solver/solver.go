// Package solver finds the value of every position by retrograde analysis, and
// writes the database that package db reads. docs/internals/method.md explains how.
//
// The files do not depend on the number of threads, the memory, the kernels, or
// how often the solve was interrupted. Several solves, in one process or in
// many, may work on one folder at once, and share the work.
package solver

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"

	"morris/engine"
	"morris/internal/solving/kernel"
)

// Options says what to solve, and with how much of the machine. The zero value
// solves the whole standard game on every core.
type Options struct {
	Rules engine.Rules
	// Targets are the sectors wanted. All that play can reach from them is solved too. None means the whole game.
	Targets []engine.Sector

	// Threads is the number of cores to use. Zero means all.
	Threads int
	// Memory bounds the peak, in bytes. Zero picks a bound from what is free.
	Memory int64
	// Force starts a solve even if the free disk or memory seems too little.
	Force bool
	// PureGo leaves the vector kernels unused.
	PureGo bool

	// Drop keeps only the counts of about half the sectors, once nothing more depends
	// on them. The reader recovers their values by a short search. A solve without Drop restores them.
	Drop bool
	// TrustFiles checks only the headers of the files that are there, where a solve would check every byte.
	TrustFiles bool

	// Progress, if set, is called often, by one goroutine at a time.
	Progress func(Progress)
}

// A run is one call of Solve.
type run struct {
	dir     string
	rules   engine.Rules
	options Options
	crew    crew
	pool    pool
	meter   meter
}

// Solve adds what is missing or damaged to the database in a folder, which it
// creates if need be. If it fails or the context ends, what it has finished
// stays, and the next call goes on from there.
func Solve(ctx context.Context, dir string, options Options) error {
	if options.Threads < 0 || options.Memory < 0 {
		return fmt.Errorf("%d threads and %d bytes of memory: neither can be negative", options.Threads, options.Memory)
	}
	steps, err := Plan(options.Rules, options.Targets)
	if err != nil {
		return err
	}
	r := &run{dir: dir, rules: options.Rules, options: options, meter: meter{listen: options.Progress}}
	if err := r.checkRules(); err != nil {
		return err
	}
	dismiss, err := r.hireCrew()
	if err != nil {
		return err
	}
	defer dismiss()

	jobs, err := r.survey(ctx, steps)
	if err != nil {
		return err
	}
	pending := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.stage == finished })
	r.meter.expect(pending)
	if r.pool.free, err = r.tableBudget(pending); err != nil {
		return err
	}
	if err := r.checkDisk(pending); err != nil {
		return err
	}
	if err := r.label(ctx); err != nil {
		return err
	}
	if err := removeLitter(dir); err != nil {
		return err
	}
	defer r.pool.close()
	if err := r.schedule(ctx, jobs, r.pool.free); err != nil {
		return err
	}
	return removeLitter(dir)
}

func (r *run) hireCrew() (dismiss func(), err error) {
	kernels := kernel.Best()
	if r.options.PureGo {
		kernels = kernel.Portable()
	}
	const share = scratchMatrices * scratchSize
	r.crew = make(crew, cmp.Or(r.options.Threads, runtime.GOMAXPROCS(0)))
	scratch, err := mapMemory(cap(r.crew) * share)
	if err != nil {
		return nil, fmt.Errorf("cannot get memory for %d threads: %w", cap(r.crew), err)
	}
	for part := range slices.Chunk(scratch, share) {
		r.crew <- newWorker(r.rules, kernels, part)
	}
	return func() { unmapMemory(scratch) }, nil
}
