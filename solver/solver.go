// Package solver finds the value of every position by retrograde analysis, and
// writes the database that package db reads. docs/internals/method.md explains how.
//
// The files do not depend on the number of threads, the memory, the kernels, or
// how often the solve was interrupted. Several solves, in one process or in
// many, may work on one folder at once, and share the work.
//
// To read the method, start at plan.go, which orders the sectors. exits.go and
// cycle.go solve one step each, from the moves in moves.go and captures.go.
package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/system/parallel"
	"morris/solver/internal/folder"
	"morris/solver/internal/kernel"
	"morris/solver/internal/schedule"
	"morris/solver/internal/table"
)

// Options says what to solve, and with how much of the machine. The zero value
// solves the whole standard game on every core.
type Options struct {
	Rules engine.Rules
	// Targets are the sectors wanted. All that play can reach from them is solved too. None means the whole game.
	Targets []engine.Sector
	// TargetsOnly solves no other steps than the targets' own, and fails if the folder lacks what they
	// need. It is for one job among many, which cannot know what the others need, so it excludes Drop.
	TargetsOnly bool

	// Threads is the number of cores to use. Zero means all. At most four threads run on each core.
	Threads int
	// Memory bounds the peak, in bytes. Zero picks a bound from the threads and what is free.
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

// Progress is a report on a solve under way.
type Progress struct {
	// Done estimates the fraction of this run's work that is behind it.
	Done float64
	// Sector is the one last worked on.
	Sector engine.Sector
	// Checking is true while the files of an earlier run are compared with their checksums.
	Checking bool
	// Damage is set, once for each, when such a file fails. The solve goes on and rebuilds it.
	Damage error
}

// Solve adds what is missing or damaged to the database in a folder, which it
// creates if need be. If it fails or the context ends, what it has finished
// stays, and the next call goes on from there.
func Solve(ctx context.Context, dir string, options Options) error {
	steps, err := options.steps()
	if err != nil {
		return err
	}
	return newRun(dir, options).Do(ctx, steps)
}

func (o Options) kernels() kernel.Set {
	if o.PureGo {
		return kernel.Portable
	}
	return kernel.Fastest()
}

// steps returns the plan that the options ask for.
func (o Options) steps() ([]schedule.Step, error) {
	switch {
	case o.Threads < 0 || o.Memory < 0:
		return nil, fmt.Errorf("%d threads and %d bytes of memory: neither can be negative", o.Threads, o.Memory)
	case o.TargetsOnly && (o.Drop || len(o.Targets) == 0):
		return nil, errors.New("TargetsOnly needs Targets, and does not go with Drop")
	}
	steps, err := Plan(o.Rules, o.Targets)
	if o.Drop && len(steps) > 0 {
		steps, err = forDropping(o.Rules, steps)
	}
	if o.TargetsOnly {
		isTarget := func(s engine.Sector) bool { return slices.Contains(o.Targets, s) }
		steps = slices.DeleteFunc(steps, func(step Step) bool { return !slices.ContainsFunc(step.Sectors, isTarget) })
	}
	return withCosts(o.Rules, steps), err
}

// newRun joins the method to the machinery that gives it threads, memory and files.
func newRun(dir string, o Options) *schedule.Run {
	threads, tell := parallel.Count(o.Threads), o.Progress
	if tell == nil {
		tell = func(Progress) {}
	}
	m := newMethod(o.Rules, o.kernels(), threads)
	return &schedule.Run{
		Folder:  folder.Folder{Dir: dir, Rules: o.Rules},
		Threads: threads, Memory: o.Memory, Force: o.Force, Drop: o.Drop, TrustFiles: o.TrustFiles,
		Solve: func(j *schedule.Job) []*table.Table { return job{j, m}.solve() },
		FindLongs: func(j *schedule.Job, tables []*table.Table) {
			job{j, m}.resolveLongs(tables, cell.ScaleOf(o.Rules), successors(o.Rules, j.Sectors))
		},
		Checking: func(s engine.Sector, damage error) { tell(Progress{Sector: s, Checking: true, Damage: damage}) },
		Solving:  func(done float64, s engine.Sector) { tell(Progress{Done: done, Sector: s}) },
	}
}

// FolderRules returns the rules of the database in a folder, if there is one.
// Should its label be lost or damaged, the sector files tell.
func FolderRules(dir string) (rules engine.Rules, found bool, err error) { return folder.RulesOf(dir) }
