package schedule

import (
	"context"
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/solver/internal/table"
)

// An Estimate is what a model expects of a run. [solver.Estimate] explains the sizes.
type Estimate struct {
	Missing                             []Step
	Disk, PeakDisk, Memory, LeastMemory int64
}

// Estimate says what Do would need, and writes nothing.
func (r *Run) Estimate(ctx context.Context, steps []Step) (e Estimate, err error) {
	jobs, err := r.survey(ctx, steps)
	if err != nil {
		return e, err
	}
	pending := unfinished(jobs)
	budget, err := r.tableBudget(pending)
	if err != nil {
		return e, err
	}
	for _, j := range pending {
		e.Missing = append(e.Missing, j.Step)
	}
	e.Disk, e.PeakDisk = r.diskFor(pending)
	usualOverhead := Overhead(r.Threads) / 3 // of its bound
	e.Memory, e.LeastMemory = usualOverhead+min(budget, r.tablesFor(pending)), r.leastMemory(pending)
	return e, nil
}

// FileSize estimates the bytes of a sector's whole file, from what the standard game's take.
//
// With up to five men a side nearly every position is a draw, which compresses well. Each man that
// the stronger side has beyond those, on the board or in hand, brings more wins and more different
// distances. Under a draw limit distances are shorter, as they end at the next capture.
func FileSize(rules engine.Rules, s engine.Sector) int64 {
	const (
		fewMen                 = 5
		sparse, eachMan, dense = 0.08, 0.15, 0.42 // bytes for each cell
		underLimit             = 0.55
	)
	men := max(s.Mover+s.MoverHand, s.Opponent+s.OpponentHand, fewMen)
	perCell := min(sparse+eachMan*float64(men-fewMen), dense)
	if rules.DrawLimit > 0 {
		perCell *= underLimit
	}
	return int64(perCell * float64(index.For(s).Size))
}

func (j *Job) sectorsInUse() []engine.Sector { return slices.Concat(j.Sectors, j.Needs) }

// diskFor estimates what some jobs have added to the disk when they are done, and at most on the way.
func (r *Run) diskFor(jobs []*Job) (end, peak int64) {
	last, written := map[engine.Sector]*Job{}, map[engine.Sector]int64{}
	for _, j := range jobs {
		for _, s := range j.sectorsInUse() {
			last[s] = j
		}
	}
	for _, j := range jobs {
		for _, s := range j.Sectors {
			if !j.brief() {
				written[s] = FileSize(r.Rules, s)
			}
			end += written[s]
		}
		peak = max(peak, end)
		for _, s := range j.sectorsInUse() {
			if r.Drop && last[s] == j && omit.FromFolder(r.Rules, s) {
				end -= written[s]
			}
		}
	}
	return end, peak
}

// tablesFor estimates the memory that the tables would take if there were no limit: those that the steps
// under way hold, and those that are kept for later ones. It takes the jobs in rounds of a job for each thread.
func (r *Run) tablesFor(jobs []*Job) (peak int64) {
	unread, kept, done := map[engine.Sector]int{}, map[engine.Sector]bool{}, map[*Job]bool{}
	for _, j := range jobs {
		for _, s := range j.Needs {
			unread[s]++
		}
	}
	notYet := func(input *Job) bool { return input.stage < finished && !done[input] }
	for waiting := slices.Clone(jobs); len(waiting) > 0; waiting = slices.DeleteFunc(waiting, func(j *Job) bool { return done[j] }) {
		var round []*Job
		for _, j := range waiting {
			if len(round) < r.Threads && !slices.ContainsFunc(j.inputs, notYet) {
				round = append(round, j)
			}
		}
		var used int64
		for _, j := range round {
			for _, s := range j.Needs {
				unread[s]--
				if len(r.Rules.Cycle(j.Sectors[0])) == 0 {
					delete(kept, s) // the memory of such a step counts its inputs
				}
			}
			used, done[j] = used+j.Memory, true
		}
		for s := range kept {
			if unread[s] > 0 {
				used += table.Footprint(index.For(s).Size)
			}
		}
		for _, j := range round {
			for _, s := range j.sectorsInUse() {
				kept[s] = true
			}
		}
		peak = max(peak, used)
	}
	return peak + peak/10 // the pool also keeps spare memory that no table happened to fit
}
