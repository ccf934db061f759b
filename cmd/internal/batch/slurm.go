package batch

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"morris/internal/system/safefile"
)

// script is every job's. The command comes as its arguments, so no shell ever reads a path or a user's text.
const script = "#!/bin/sh\nexec \"$@\"\n"

func (s *submission) scriptPath() string { return filepath.Join(s.Logs, "job.sh") }

func (s *submission) writeScript() error {
	return safefile.Replace(s.scriptPath(), func(d *safefile.Draft) error {
		_, err := d.Write([]byte(script))
		return err
	})
}

func findSlurm() error {
	for _, program := range []string{"sbatch", "squeue"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("cannot find Slurm's %s: submit from a login node of the cluster, or load its Slurm module, or solve on this machine", program)
		}
	}
	return nil
}

// reserved lists the options of sbatch that would undo the order of the jobs, or hide them from squeue.
var reserved = []string{"array", "chdir", "clusters", "comment", "dependency", "job-name", "kill-on-invalid-dep", "test-only", "wait", "wrap"}

// CheckOption refuses what cannot be passed on to sbatch.
func CheckOption(option string) error {
	rest, long := strings.CutPrefix(option, "--")
	name, _, _ := strings.Cut(rest, "=")
	if !long || name == "" || strings.Contains(name, " ") {
		return fmt.Errorf("%q is not one long option of sbatch, such as --partition=short", option)
	}
	if i := slices.IndexFunc(reserved, func(full string) bool { return strings.HasPrefix(full, name) }); i >= 0 { // sbatch takes abbreviations
		return fmt.Errorf("sbatch's --%s would upset the plan: leave it out", reserved[i])
	}
	return nil
}

// Limits are generous, as a cluster's cores and disks may be slow, and grow with each attempt.
func (s *submission) minutes(j Job) int {
	return s.Attempt * (10 + int(10*j.work/time.Duration(j.Cores)/time.Minute))
}

func (s *submission) mebibytes(j Job) int64 { return j.Memory * int64(4+s.Attempt) / 4 >> 20 }

// jobID matches what "sbatch --parsable" prints: the ID, and perhaps the cluster. A site's wrapper may add other lines.
var jobID = regexp.MustCompile(`(?m)^(\d+)(;.*)?$`)

// sbatch submits a job, and returns its ID.
func (s *submission) sbatch(ctx context.Context, j Job, comment, dependency string, command []string) (string, error) {
	// The last of two like options counts, so the user's may replace these first ones.
	args := append([]string{
		"--nodes=1", "--ntasks=1", fmt.Sprint("--cpus-per-task=", j.Cores), fmt.Sprintf("--mem=%dM", s.mebibytes(j)), fmt.Sprint("--time=", s.minutes(j)),
		"--requeue", "--open-mode=append", "--output=" + filepath.Join(strings.ReplaceAll(s.Logs, "%", "%%"), "%j.log"),
	}, s.Sbatch...)
	args = append(args, "--parsable", "--job-name="+s.Name, "--comment="+comment, "--chdir="+s.Logs, "--kill-on-invalid-dep=yes")
	if dependency != "" {
		args = append(args, "--dependency="+dependency)
	}
	output, err := call(ctx, "sbatch", slices.Concat(args, []string{s.scriptPath()}, command))
	if id := jobID.FindStringSubmatch(output); err == nil && id != nil {
		return id[1], nil
	} else if err == nil {
		err = fmt.Errorf("sbatch printed %.200q, and no job's ID", output)
	}
	err = fmt.Errorf("%w\nSee that the partition, the account and the numbers of cores and jobs are allowed, and submit again", err)
	if len(s.Jobs) > 0 {
		err = fmt.Errorf("%w. The %d jobs before this one stay in the queue; \"scancel --name=%s\" removes them", err, len(s.Jobs), s.Name)
	}
	return "", err
}

type queuedJob struct{ id, comment string }

// ended lists the states, as squeue names them, of a job that will do no more.
var ended = []string{"BOOT_FAIL", "CANCELLED", "COMPLETED", "COMPLETING", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT"}

// queued lists the user's jobs of some name that have not ended, but for the one in which this process runs.
func queued(ctx context.Context, name string) (jobs []queuedJob, _ error) {
	output, err := call(ctx, "squeue", []string{"--me", "--all", "--noheader", "--states=all", "--name=" + name, "--format=%i %T %k"})
	if err != nil {
		return nil, fmt.Errorf("%w\nSee that Slurm is running, and submit again", err)
	}
	for line := range strings.Lines(output) {
		if f := strings.Fields(line); len(f) >= 3 && !slices.Contains(ended, f[1]) && f[0] != os.Getenv("SLURM_JOB_ID") {
			jobs = append(jobs, queuedJob{f[0], f[2]})
		}
	}
	return jobs, nil
}

// call runs one of Slurm's programs, and returns its output.
func call(ctx context.Context, program string, args []string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stderr = &complaint
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SQUEUE_") }) // they may hide jobs
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("%s failed (%w): %s", program, err, bytes.TrimSpace(complaint.Bytes()))
	}
	return string(output), nil
}
