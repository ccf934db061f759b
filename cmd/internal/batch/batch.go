// Package batch hands a solve to Slurm, which does all the scheduling.
//
// The steps that a folder lacks become jobs, each of which waits for those that it needs to
// succeed. If one does not, for whatever reason, Slurm cancels all that wait for it. A closing
// job comes last in any case, and submits again what is still missing. So the folder and Slurm's
// queue are the only state, and every kind of failure takes the same way.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"morris/internal/system/safefile"
	"morris/solver"
)

// MaxAttempts is how often jobs may fail to solve their steps before a closing job gives up.
const MaxAttempts = 5

// A Request is a solve for Slurm to run.
type Request struct {
	// Dir is the folder, by a path that holds on every node.
	Dir string
	// Options says what to solve. Its Threads are the most cores for a job.
	Options solver.Options
	// MaxJobs bounds the jobs that solve. The closing job is one more.
	MaxJobs int
	// Sbatch lists options for sbatch that have passed [CheckOption].
	Sbatch []string
	// Attempt counts from 1. A later one asks for more time and memory.
	Attempt int
	// Deferred counts the steps for which the last attempt found no room in the queue. If no more are missing, it has not failed.
	Deferred int

	// Solving returns the command line of a job, and Closing one that makes this request again, with another Attempt and Deferred.
	Solving func(Job) []string
	Closing func(attempt, deferred int) []string
}

// A Receipt says what became of a request.
type Receipt struct {
	// Done is true if the folder lacks nothing, so that nothing was submitted.
	Done bool
	// Name is that of all the folder's jobs, and Logs is the folder of their logs.
	Name, Logs string
	// Queued counts the jobs that were solving or waiting to already. If there are any, no more are submitted.
	Queued int
	// Jobs has the IDs of the new jobs, and Steps counts their steps.
	Jobs  []string
	Steps int
	// Deferred counts the steps that the closing job will submit, since a limit on queued jobs leaves no room for them.
	Deferred int
	// Closing is the ID of the closing job.
	Closing string
}

// Submit sees to it that Slurm will solve what the folder lacks.
func Submit(ctx context.Context, r Request) (Receipt, error) {
	s := submission{Request: r, Receipt: Receipt{Logs: filepath.Join(r.Dir, "slurm")}}
	if err := cmp.Or(findSlurm(), checkVariables()); err != nil {
		return s.Receipt, err
	}
	if strings.Contains(r.Dir, `\`) { // it would turn off the pattern that names the logs
		return s.Receipt, fmt.Errorf("the path %s has a backslash, which Slurm cannot take: choose another folder", r.Dir)
	}
	if err := s.prepare(ctx); err != nil {
		return s.Receipt, err
	}
	lock, err := safefile.WaitForLock(ctx, s.scriptPath()) // or two at once would both find the queue empty
	if err != nil {
		return s.Receipt, err
	}
	defer lock.Release()
	err = s.submit(ctx)
	return s.Receipt, err
}

type submission struct {
	Request
	Receipt
	mostMinutes int // that the partition allows, or 0
}

// prepare makes the folders, and names the jobs after the database, by whichever path it is reached.
func (s *submission) prepare(ctx context.Context) error {
	if err := solver.Prepare(ctx, s.Dir, s.Options.Rules); err != nil {
		return err
	}
	if err := os.MkdirAll(s.Logs, 0o777); err != nil {
		return err
	}
	path, err := filepath.EvalSymlinks(s.Dir)
	s.Name = "morris-" + shortHash(path)
	return err
}

func shortHash(text string) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(text))) }

func (s *submission) submit(ctx context.Context) error {
	queue, err := queued(ctx, s.Name)
	if err != nil {
		return err
	}
	// Solves with different goals may share the folder. Each has a closing job, and their jobs take turns.
	closing := "closing-" + shortHash(fmt.Sprint(s.Options.Targets, s.Options.Drop))
	for _, j := range queue {
		switch j.comment {
		case solvingComment:
			s.Queued++
		case closing:
			s.Receipt.Closing = j.id
		}
	}
	if s.Receipt.Closing != "" {
		return nil
	}
	if err := safefile.Write(s.scriptPath(), []byte(script)); err != nil {
		return err
	}
	if s.mostMinutes, err = s.partitionMinutes(ctx); err != nil {
		return err
	}
	var jobs []Job
	if s.Queued == 0 {
		if jobs, err = s.plan(ctx); err != nil || s.Done {
			return err
		}
	}
	if err := s.submitAll(ctx, jobs, closing); err != nil {
		if len(s.Jobs) > 0 {
			return fmt.Errorf("%w. The %d jobs before this one stay in the queue; \"scancel --name=%s\" removes them", err, len(s.Jobs), s.Name)
		}
		return err
	}
	return s.checkStart(ctx)
}

const solvingComment = "solving"

// plan returns the jobs that solve what is missing.
func (s *submission) plan(ctx context.Context) ([]Job, error) {
	missing, err := solver.DryRun(ctx, s.Dir, s.Options)
	if s.Done = err == nil && len(missing.Steps) == 0; err != nil || s.Done {
		return nil, err
	}
	if len(missing.Steps) <= s.Request.Deferred {
		s.Attempt = max(s.Attempt-1, 1)
	}
	if s.Attempt > MaxAttempts {
		return nil, fmt.Errorf("%d steps are missing after %d attempts: the logs in %s say why. Put that right, and submit again", len(missing.Steps), MaxAttempts, s.Logs)
	}
	jobs := group(missing.Steps, s.MaxJobs, s.Options.Threads)
	if s.Options.Drop {
		planCuts(s.Options.Rules, jobs)
	}
	if s.Options.Force {
		return jobs, nil
	}
	return jobs, solver.CheckDisk(s.Dir, peakDisk(s.Options.Rules, jobs))
}

// submitAll submits as many of the jobs as the queue has room for, and then the closing job, to which the last of them give way.
func (s *submission) submitAll(ctx context.Context, jobs []Job, closing string) (err error) {
	for _, j := range jobs {
		dependency := ""
		if len(j.after) > 0 {
			dependency = "afterok"
		}
		for _, other := range slices.Sorted(slices.Values(j.after)) {
			dependency += ":" + s.Jobs[other]
		}
		id, err := s.sbatch(ctx, j, solvingComment, dependency, s.Solving(j))
		if errors.Is(err, errNoRoom) && len(s.Jobs) > 0 {
			break
		} else if err != nil {
			return err
		}
		s.Jobs = append(s.Jobs, id)
	}
	fewest := 1
	if os.Getenv("SLURM_JOB_ID") == "" {
		fewest++ // the closing job will take a place while it submits
	}
	for {
		s.Steps, s.Receipt.Deferred = stepsOf(jobs[:len(s.Jobs)]), stepsOf(jobs[len(s.Jobs):])
		// "singleton" waits for all earlier jobs of the same name to end, well or badly.
		s.Receipt.Closing, err = s.sbatch(ctx, s.closingJob(), closing, "singleton", s.Request.Closing(s.Attempt+min(len(jobs), 1), s.Receipt.Deferred))
		if !errors.Is(err, errNoRoom) || len(s.Jobs) <= fewest {
			return err
		}
		if _, err := call(ctx, "scancel", s.Jobs[len(s.Jobs)-1]); err != nil {
			return err
		}
		s.Jobs = s.Jobs[:len(s.Jobs)-1]
	}
}

// closingJob returns what the closing job needs to check every file.
func (s *submission) closingJob() Job {
	const eachByte = 5 * time.Nanosecond
	j := Job{Cores: 1, Memory: solver.Overhead(s.Options.Threads)}
	steps, _ := solver.Plan(s.Options.Rules, s.Options.Targets) // the job itself would report bad targets
	for _, step := range steps {
		j.work += eachByte * time.Duration(solver.FileSize(s.Options.Rules, step.Sectors...))
	}
	return j
}
