package schedule

import (
	"context"
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/internal/system/lists"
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
	e.Missing = lists.Map(pending, func(j *Job) Step { return j.Step })
	e.Disk, e.PeakDisk = r.diskFor(pending)
	usualOverhead := Overhead(r.Threads) / 3 // of its bound
	e.LeastMemory = r.leastMemory(pending)
	// Solved tables stay in memory until they fill the budget.
	e.Memory = usualOverhead + min(budget, e.LeastMemory+lists.Sum(pending, (*Job).footprint))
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
