package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"morris/cmd/internal/batch"
	"morris/engine"
	"morris/internal/dbtest"
)

// A fakeSlurm stands in for Slurm's programs, and runs the jobs by the rules of their manuals.
// Its folder has a file of arguments for each job, and another while the job is queued. "make test-slurm" uses the real thing.
type fakeSlurm struct {
	*testing.T
	dir    string
	failed map[string]bool
}

func newFakeSlurm(t *testing.T) *fakeSlurm {
	c := &fakeSlurm{t, t.TempDir(), map[string]bool{}}
	for name, script := range map[string]string{
		"sbatch": `id=1; while [ -e $id.args ]; do id=$((id + 1)); done
			if [ -e $id.refused ]; then echo "sbatch: error: Socket timed out" >&2; exit 1; fi
			count() { [ -e $1 ] && queued=$# || queued=0; }; count *.queued
			if [ $queued -ge ${MOST_QUEUED:-999} ]; then echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; fi
			printf '%s\0' "$@" >$id.args
			for arg; do case $arg in --comment=*) echo "$id PENDING ${arg#*=} ${REASON:-None}" >$id.queued; esac; done
			echo "$id;cluster"`,
		"squeue":  `echo "99 COMPLETED solving None"; for job in *.queued; do [ ! -e "$job" ] || { read -r line <"$job"; echo "$line"; }; done`,
		"sinfo":   `echo "main* infinite"; echo "short 7:00"; echo "long 1-02:03:00"`,
		"scancel": `for id; do /bin/rm $id.queued; done`,
	} {
		if err := os.WriteFile(filepath.Join(c.dir, name), []byte("#!/bin/sh\ncd \"$PATH\"\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", c.dir) // so that no real cluster is reached
	return c
}

func (c *fakeSlurm) queue() (ids []string) {
	paths, _ := filepath.Glob(filepath.Join(c.dir, "*.queued"))
	for _, path := range paths {
		ids = append(ids, strings.TrimSuffix(filepath.Base(path), ".queued"))
	}
	return ids
}

// job returns the options that a job was submitted with, and its arguments for morris.
func (c *fakeSlurm) job(id string) (options map[string]string, args []string) {
	args = strings.Split(strings.TrimSuffix(string(mustRead(c.T, filepath.Join(c.dir, id+".args"))), "\x00"), "\x00")
	for options = map[string]string{}; strings.HasPrefix(args[0], "--"); args = args[1:] {
		name, value, _ := strings.Cut(args[0][2:], "=")
		options[name] = value
	}
	return options, args[2:] // after the script and the program
}

// drain runs the jobs in any order that their dependencies allow, but for those that are to fail. It returns the last one's outcome.
func (c *fakeSlurm) drain(fails func(id string) bool) (last outcome) {
	rng := rand.New(rand.NewPCG(1, 4))
	for queue := c.queue(); len(queue) > 0; queue = c.queue() {
		id := queue[rng.IntN(len(queue))]
		options, args := c.job(id)
		after, closing := strings.Split(options["dependency"], ":")[1:], options["dependency"] == "singleton"
		earlier := func(other string) bool { return number(other) < number(id) }
		switch {
		case closing && slices.ContainsFunc(queue, earlier), slices.ContainsFunc(after, func(other string) bool { return slices.Contains(queue, other) }):
			continue
		case slices.ContainsFunc(after, func(other string) bool { return c.failed[other] }), !closing && fails(id):
			c.failed[id] = true
		default:
			c.Setenv("SLURM_JOB_ID", id)
			if last = morris(c, "", args...); last.status != 0 && !closing {
				c.Fatalf("job %s, %q: %+v", id, args, last)
			}
		}
		if err := os.Remove(filepath.Join(c.dir, id+".queued")); err != nil {
			c.Fatal(err)
		}
	}
	return last
}

func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimSuffix(text, "M"))
	return n
}

func never(string) bool { return false }

func wantSameDatabase(t *testing.T, dir, reference string) {
	t.Helper()
	if err := os.RemoveAll(filepath.Join(dir, "slurm")); err != nil {
		t.Fatal(err)
	}
	wantSameFiles(t, dir, reference)
}

func TestSlurmGoesOnAfterARefusalAndAFailure(t *testing.T) {
	cluster, reference := newFakeSlurm(t), t.TempDir()
	t.Chdir(t.TempDir())
	const dir = "it's 100%j\r\n$(a) #folder"
	game := []string{"solve", "--hands", "5,5", "--rules", "wmd", "--drop"}
	submit := slices.Concat(game, []string{"--db", dir, "--slurm", "--sbatch=--account=a b", "--sbatch", "--time=77"})

	mustWrite(t, filepath.Join(cluster.dir, "3.refused"), nil)
	wantOutput(t, morris(t, "", submit...), exitFailure, "Socket timed out", "submit again", "The 2 jobs before this one stay", "scancel --name=morris-")
	_ = os.Remove(filepath.Join(cluster.dir, "3.refused"))
	for range 2 {
		if wantOutput(t, morris(t, "", submit...), 0, "holds 2 jobs", "Job 3 comes last"); len(cluster.queue()) != 3 {
			t.Fatalf("the queue holds %v", cluster.queue())
		}
	}
	wantOutput(t, cluster.drain(func(id string) bool { return id == "2" || id == "4" }), 0, "Solved", "5 men a side")
	if options, _ := cluster.job("5"); options["account"] != "a b" || options["time"] != "77" {
		t.Errorf("a later job has the options %q", options)
	}
	wantOutput(t, morris(t, "", submit...), 0, "Solved")
	mustRun(t, append(game, "--db", reference)...)
	wantSameDatabase(t, dir, reference)
}

func TestSlurmRebuildsWhatIsDamagedOrDropped(t *testing.T) {
	cluster, dir := newFakeSlurm(t), t.TempDir()
	mustRun(t, "solve", "--db", dir, "--men", "4", "--drop")
	path := filepath.Join(dir, "4-4-0-0.sector")
	data := mustRead(t, path)
	data[len(data)/2]++
	mustWrite(t, path, data)
	lines := events(t, mustRun(t, "solve", "--db", dir, "--men", "4", "--slurm", "--json").stdout)
	if last := lines[len(lines)-1]; last["event"] != "submitted" || fmt.Sprint(append(last["jobs"].([]any), last["closing_job"])) != fmt.Sprint(cluster.queue()) {
		t.Errorf("%v, and the queue holds %v", last, cluster.queue())
	}
	wantOutput(t, cluster.drain(never), 0, `"event":"solved"`)
	wantSameDatabase(t, dir, dbtest.Solved(t, engine.Rules{}, 4))
}

func TestSlurmAsksForMoreAndThenGivesUp(t *testing.T) {
	cluster := newFakeSlurm(t)
	mustRun(t, "solve", "--db", t.TempDir(), "--men", "3", "--slurm")
	var minutes, memory []int
	last := cluster.drain(func(id string) bool {
		options, _ := cluster.job(id)
		minutes, memory = append(minutes, number(options["time"])), append(memory, number(options["mem"]))
		return true
	})
	wantOutput(t, last, exitFailure, "missing after 5 attempts", "the logs in")
	for _, limits := range [][]int{minutes, memory} {
		if !slices.IsSorted(limits) || len(slices.Compact(limits)) != batch.MaxAttempts {
			t.Errorf("the attempts asked for %v", limits)
		}
	}
}

func TestSlurmKeepsWithinALimitOnQueuedJobs(t *testing.T) {
	cluster, dir := newFakeSlurm(t), t.TempDir()
	game := []string{"solve", "--men", "5", "--draw-limit", "1", "--pure-go", "--threads", "1", "--db"}
	submit := append(slices.Clone(game), dir, "--slurm")
	t.Setenv("MOST_QUEUED", "3")
	wantOutput(t, morris(t, "", submit...), 0, "in 2 jobs", "for later")
	wantOutput(t, cluster.drain(never), 0, "Solved")
	if options, _ := cluster.job("5"); options["comment"] != "solving" || options["time"] != "10" {
		t.Errorf("a round without a failure counts as an attempt: the next job has %q", options)
	}

	t.Setenv("SLURM_JOB_ID", "")
	t.Setenv("MOST_QUEUED", "2")
	wantOutput(t, morris(t, "", append(game, t.TempDir(), "--slurm")...), exitFailure, "room for three")
}

func TestSlurmJobsSuitTheUsersOptions(t *testing.T) {
	for given, want := range map[string]map[string]string{
		"--sbatch=--mem-per-cpu=64":   {"mem": ""},
		"--sbatch=--mem-per-c=1gb":    {"mem": "", "cpus-per-task": "1"},
		"--sbatch=--mem-per-gpu=1G":   {"mem": ""},
		"SBATCH_MEM_PER_CPU=1G":       {"mem": ""},
		"--sbatch=--mem=1G":           {"mem": "1G", "time": "10"},
		"--sbatch=--part=long,short":  {"time": "7"},
		"SBATCH_PARTITION=short":      {"time": "7"},
		"--sbatch=--partition=long":   {"time": "10"},
		"--sbatch=--cpus-per-gpu=2":   {"cpus-per-task": ""},
		"SBATCH_WAIT=":                nil,
		"SBATCH_CLUSTERS=other":       nil,
		"SBATCH_ARRAY_INX=1-3":        nil,
		"REASON=QOSMaxCpuPerJobLimit": nil,
		"REASON=PartitionTimeLimit":   nil,
	} {
		t.Run(given, func(t *testing.T) {
			cluster, args := newFakeSlurm(t), []string{"solve", "--db", t.TempDir(), "--men", "3", "--slurm", given}
			name, value, _ := strings.Cut(given, "=")
			if name != "--sbatch" {
				t.Setenv(name, value)
				args = args[:len(args)-1]
			}
			if got := morris(t, "", args...); want == nil {
				if got.status != exitFailure || !strings.Contains(got.stderr, name) && !strings.Contains(got.stderr, value) || cluster.queue() != nil {
					t.Errorf("%+v, and the queue holds %v", got, cluster.queue())
				}
				return
			}
			options, args := cluster.job("1")
			if value == "--mem-per-cpu=64" && !slices.ContainsFunc(args, func(arg string) bool {
				memory, ok := strings.CutPrefix(arg, "--memory=")
				return ok && number(memory) <= number(options["cpus-per-task"])*64<<20
			}) {
				t.Errorf("%q is too little for %q", options, args)
			}
			for name, value := range want {
				if options[name] != value {
					t.Errorf("--%s is %q, want %q", name, options[name], value)
				}
			}
		})
	}
}

func TestSlurmRefusals(t *testing.T) {
	newFakeSlurm(t)
	wantOutput(t, morris(t, "", "solve", "--db", t.TempDir()+`/a\b`, "--slurm"), exitFailure, "backslash")
	t.Setenv("PATH", t.TempDir())
	dir := filepath.Join(t.TempDir(), "new")
	for flags, want := range map[string]string{
		"--slurm":                      "cannot find Slurm's sbatch",
		"--slurm --memory 1GiB":        "do not go together",
		"--slurm --dry-run":            "do not go together",
		"--slurm --max-jobs 0":         "from 1 to",
		"--slurm --sbatch=--wrap=true": "--wrap would upset",
		"--slurm --sbatch=--quiet":     "--quiet would upset",
		"--sbatch=--partition=a":       "needs --slurm",
		"--job-cut 3-3":                "cannot do without",
	} {
		got := morris(t, "", append([]string{"solve", "--db", dir, "--men", "3"}, strings.Fields(flags)...)...)
		if _, err := os.Stat(dir); got.status == 0 || !strings.Contains(got.stderr, want) || err == nil {
			t.Errorf("%s: %+v", flags, got)
		}
	}
}
