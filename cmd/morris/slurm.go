package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"morris/cmd/internal/batch"
	"morris/engine"
	"morris/internal/system/lists"
	"morris/solver"
)

// slurmFlags are the flags of solve that submit it to Slurm, and the hidden ones that its jobs are given.
type slurmFlags struct {
	flags             *pflag.FlagSet
	submit            bool
	sbatch            []string
	maxJobs           int
	attempt, deferred int
	cut               []string
}

const (
	usualCores = 4 // for a job
	mostJobs   = 5000
)

func addSlurmFlags(flags *pflag.FlagSet, options *solver.Options) *slurmFlags {
	f := &slurmFlags{flags: flags}
	flags.BoolVar(&f.submit, "slurm", false, fmt.Sprintf("submit the steps to Slurm, in jobs of up to %d cores or --threads", usualCores))
	flags.StringArrayVar(&f.sbatch, "sbatch", nil, "with --slurm, pass an `OPTION` on to sbatch, as in --sbatch=--partition=short")
	flags.IntVar(&f.maxJobs, "max-jobs", 200, "with --slurm, group the steps into at most `N` jobs")

	flags.IntVar(&f.attempt, "job-attempt", 1, "")
	flags.IntVar(&f.deferred, "job-deferred", 0, "")
	flags.StringArrayVar(&f.cut, "job-cut", nil, "")
	flags.BoolVar(&options.TargetsOnly, "job", false, "")
	for _, name := range []string{"job-attempt", "job-deferred", "job-cut", "job"} {
		flags.Lookup(name).Hidden = true
	}
	return f
}

func (f *slurmFlags) check() error {
	for _, option := range f.sbatch {
		if err := batch.CheckOption(option); err != nil {
			return usagef("--sbatch: %w", err)
		}
	}
	return cmp.Or(needs(f.flags, "--slurm", f.submit, "sbatch", "max-jobs"), excludes(f.flags, "slurm", "memory"), inRange("max-jobs", f.maxJobs, 1, mostJobs))
}

// submitMissing submits what the folder lacks, and reports whether that is nothing.
func (f *slurmFlags) submitMissing(ctx context.Context, dir string, options solver.Options, log *solveLog) (done bool, err error) {
	program, err := os.Executable()
	if err != nil {
		return false, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return false, err
	}
	if !f.flags.Changed("threads") {
		options.Threads = min(options.Threads, usualCores)
	}
	solve := []string{program, "solve", "--db=" + dir, "--rules=" + options.Rules.String()}
	receipt, err := batch.Submit(ctx, batch.Request{
		Dir: dir, Options: options, MaxJobs: f.maxJobs, Sbatch: f.sbatch, Attempt: f.attempt, Deferred: f.deferred,
		Solving: func(j batch.Job) []string {
			own := []string{"--job", fmt.Sprint("--threads=", j.Cores), fmt.Sprint("--memory=", j.Memory)}
			return slices.Concat(solve, f.given("json", "force", "pure-go"), own, repeatFlag("job-cut", j.Cut), repeatFlag("sector", j.Targets))
		},
		Closing: func(attempt, deferred int) []string {
			own := []string{"--slurm", fmt.Sprint("--threads=", options.Threads), fmt.Sprint("--job-attempt=", attempt), fmt.Sprint("--job-deferred=", deferred)}
			return slices.Concat(solve, f.given("json", "force", "pure-go", "drop", "sbatch", "max-jobs", "men", "hands", "endgames", "position", "sector"), own)
		},
	})
	if err == nil && !receipt.Done {
		log.submitted(receipt)
	}
	return receipt.Done, err
}

// given returns the arguments that would set some flags as the command line did.
func (f *slurmFlags) given(names ...string) (args []string) {
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return !f.flags.Changed(name) }) {
		value := f.flags.Lookup(name).Value
		values := []string{value.String()}
		if list, ok := value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		args = append(args, repeatFlag(name, values)...)
	}
	return args
}

func repeatFlag[T any](name string, values []T) []string {
	return lists.Map(values, func(v T) string { return fmt.Sprintf("--%s=%v", name, v) })
}

// cutFirst cuts down the sectors that a job was told to.
func (f *slurmFlags) cutFirst(ctx context.Context, dir string, rules engine.Rules) error {
	sectors, err := parseSectors(rules, f.cut)
	if err != nil {
		return err
	}
	return solver.Drop(ctx, dir, rules, sectors)
}
