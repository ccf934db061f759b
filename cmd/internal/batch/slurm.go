package batch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// script is every job's. The command comes as its arguments, so no shell ever reads a path or a user's text.
const script = "#!/bin/sh\nexec \"$@\"\n"

func (s *submission) scriptPath() string { return filepath.Join(s.Logs, "job.sh") }

func findSlurm() error {
	for _, program := range []string{"sbatch", "squeue", "sinfo", "scancel"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("cannot find Slurm's %s: submit from a login node of the cluster, or load its Slurm module, or solve on this machine", program)
		}
	}
	return nil
}

// jobID matches what "sbatch --parsable" prints: the ID, and perhaps the cluster. A site's wrapper may add other lines.
var jobID = regexp.MustCompile(`(?m)^(\d+)(;.*)?$`)

// sbatch submits a job, and returns its ID.
func (s *submission) sbatch(ctx context.Context, j Job, comment, dependency string, command []string) (string, error) {
	args := append(s.resources(j), "--requeue", "--open-mode=append", "--output="+filepath.Join(strings.ReplaceAll(s.Logs, "%", "%%"), "%j.log"))
	args = append(args, s.Sbatch...) // the last of two like options counts
	args = append(args, "--parsable", "--job-name="+s.Name, "--comment="+comment, "--chdir="+s.Logs, "--kill-on-invalid-dep=yes")
	if dependency != "" {
		args = append(args, "--dependency="+dependency)
	}
	output, err := call(ctx, "sbatch", slices.Concat(args, []string{s.scriptPath()}, command)...)
	if id := jobID.FindStringSubmatch(output); err == nil && id != nil {
		return id[1], nil
	} else if err == nil {
		err = fmt.Errorf("sbatch printed %.200q, and no job's ID", output)
	}
	if submitLimit.MatchString(err.Error()) {
		return "", fmt.Errorf("%w\n%w: wait until the queue has room for three, and submit again", err, errNoRoom)
	}
	return "", fmt.Errorf("%w\nSee that the partition, the account and the number of cores are allowed, and submit again", err)
}

var (
	errNoRoom = errors.New("the cluster limits the number of queued jobs")
	// submitLimit matches the reasons that sbatch gives for that, such as QOSMaxSubmitJobPerUserLimit and AssocGrpSubmitJobsLimit.
	submitLimit = regexp.MustCompile(`(Max|Grp)SubmitJob`)
	// neverStarts matches the reasons why a job waits that no waiting will cure.
	neverStarts = regexp.MustCompile(`^Partition(TimeLimit|NodeLimit|Config)$|Max.*PerJob`)
)

// checkStart withdraws the new jobs if Slurm has taken one that it will never start.
func (s *submission) checkStart(ctx context.Context) error {
	queue, err := queued(ctx, s.Name)
	ids := append(slices.Clone(s.Jobs), s.Receipt.Closing)
	for _, j := range queue {
		if slices.Contains(ids, j.id) && neverStarts.MatchString(j.reason) {
			_, err := call(ctx, "scancel", ids...)
			return errors.Join(fmt.Errorf("job %s would wait for ever (%s), so the jobs are cancelled: "+
				"ask for less, as with --sbatch=--time=30 or --threads, or choose another partition", j.id, j.reason), err)
		}
	}
	return err
}

type queuedJob struct{ id, comment, reason string }

// ended lists the states, as squeue names them, of a job that will do no more.
var ended = []string{"BOOT_FAIL", "CANCELLED", "COMPLETED", "COMPLETING", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT"}

// queued lists the user's jobs of some name that have not ended, but for the one in which this process runs.
func queued(ctx context.Context, name string) (jobs []queuedJob, _ error) {
	output, err := call(ctx, "squeue", "--me", "--all", "--noheader", "--states=all", "--name="+name, "--format=%i %T %k %r")
	if err != nil {
		return nil, fmt.Errorf("%w\nSee that Slurm is running, and submit again", err)
	}
	for line := range strings.Lines(output) {
		if f := strings.Fields(line); len(f) >= 4 && !slices.Contains(ended, f[1]) && f[0] != os.Getenv("SLURM_JOB_ID") {
			jobs = append(jobs, queuedJob{f[0], f[2], f[3]})
		}
	}
	return jobs, nil
}

// filter matches the variables that would hide jobs or partitions from Slurm's programs, or change what they print.
var filter = regexp.MustCompile(`^(SQUEUE|SINFO|SCANCEL)_`)

// call runs one of Slurm's programs, and returns its output.
func call(ctx context.Context, program string, args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = &complaint
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return filter.MatchString(v) })
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(output), nil
}
