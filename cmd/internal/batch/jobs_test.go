package batch

import (
	"slices"
	"testing"
	"time"

	"morris/engine"
	"morris/internal/storage/omit"
	"morris/solver"
)

// waitsFor reports whether a job cannot start until another has succeeded.
func waitsFor(jobs []Job, job, other int) bool {
	before := map[int]bool{job: true}
	for i := job; i > other; i-- {
		for _, earlier := range jobs[i].after {
			before[earlier] = before[earlier] || before[i]
		}
	}
	return job != other && before[other]
}

func TestWholeGamesBecomeFewJobsInOrder(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {Lasker: true}, {DoubleCapture: true}} {
		game, err := solver.DryRun(t.Context(), t.TempDir(), solver.Options{Rules: rules, Drop: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, most := range []int{1, 7, 200, 5000} {
			jobs := group(game.Steps, most, 4)
			whole := peakDisk(rules, jobs)
			planCuts(rules, jobs)
			solvedBy, cutBy := map[engine.Sector]int{}, map[engine.Sector]int{}
			for i, j := range jobs {
				for _, s := range j.Cut {
					if cutBy[s] = i; !omit.FromFolder(rules, s) {
						t.Fatalf("%v: %v is cut", rules, s)
					}
				}
			}
			steps, ends := 0, make([]time.Duration, len(jobs))
			for i, j := range jobs {
				for _, step := range j.steps {
					for _, need := range step.Needs {
						if solver, ok := solvedBy[need]; !ok || solver != i && !slices.Contains(j.after, solver) {
							t.Fatalf("%v: job %d does not wait for %v", rules, i, need)
						}
						if cutter, ok := cutBy[need]; ok && !waitsFor(jobs, cutter, i) {
							t.Fatalf("%v: job %d may cut %v while job %d needs it", rules, cutter, need, i)
						}
					}
					for _, s := range step.Sectors {
						solvedBy[s] = i
					}
					if steps++; j.Memory <= step.Tables {
						t.Fatalf("%v: job %d has too little memory", rules, i)
					}
				}
				for _, other := range j.after {
					ends[i] = max(ends[i], ends[other])
				}
				ends[i] += j.work
			}
			_, least := game.CriticalPath()
			chain, peak := slices.Max(ends), peakDisk(rules, jobs)
			t.Logf("%v: %d steps in %d jobs; the longest chain has %v for %v; the disk takes %d MB of %d", rules, steps, len(jobs), chain, least, peak/1e6, whole/1e6)
			if steps != len(game.Steps) || len(jobs) > most {
				t.Errorf("%v: %d of %d steps are in %d jobs of at most %d", rules, steps, len(game.Steps), len(jobs), most)
			}
			if most >= 200 && (chain > 2*least || peak > whole*4/5) {
				t.Errorf("%v: grouping costs too much", rules)
			}
		}
	}
}

func TestOptionsThatWouldUpsetThePlanAreRefused(t *testing.T) {
	for option, allowed := range map[string]bool{
		"--partition=a,b": true, "--account=it's $x": true, "--exclusive": true, "--time=5": true, "--wait-all-nodes=1": true, "--cluster-constraint=x": true,
		"": false, "--": false, "-p": false, "short": false, "--partition short": false, "--dep=afterok:1": false, "--job-name=x": false, "--wait": false,
	} {
		if err := CheckOption(option); (err == nil) != allowed {
			t.Errorf("%q: %v", option, err)
		}
	}
}
