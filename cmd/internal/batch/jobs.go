package batch

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"morris/engine"
	"morris/internal/storage/omit"
	"morris/internal/system/lists"
	"morris/solver"
)

// A Job is some steps that one process solves.
type Job struct {
	// Cut lists the sectors to cut down first. Every job that reads them has succeeded by then.
	Cut []engine.Sector
	// Targets has a sector of each step.
	Targets []engine.Sector
	// Cores and Memory are what the process may use.
	Cores  int
	Memory int64

	steps []solver.StepEstimate
	work  time.Duration
	after []int // the earlier jobs that solve what it needs
}

// leastWork is what it takes to be worth a job, or another core for one.
const leastWork = time.Second

// group makes at most so many jobs of the steps, each after those that it needs.
func group(steps []solver.StepEstimate, most, cores int) []Job {
	tiers, size := inTiers(steps), max(leastWork, workOf(steps)/time.Duration(most))
	groups := pack(tiers, size)
	for len(groups) > most {
		size += size / 8
		groups = pack(tiers, size)
	}
	jobs, solvedBy := make([]Job, len(groups)), map[engine.Sector]int{}
	for i, steps := range groups {
		j := Job{steps: steps, work: workOf(steps)}
		j.Cores = min(cores, int(j.work/leastWork)+1)
		for _, step := range steps {
			j.Targets, j.Memory = append(j.Targets, step.Sectors[0]), max(j.Memory, solver.Overhead(j.Cores)+step.Tables)
			for _, need := range step.Needs {
				if other, ok := solvedBy[need]; ok && other != i && !slices.Contains(j.after, other) {
					j.after = append(j.after, other)
				}
			}
			for _, s := range step.Sectors {
				solvedBy[s] = i
			}
		}
		jobs[i] = j
	}
	return jobs
}

func workOf(steps []solver.StepEstimate) time.Duration {
	return lists.Sum(steps, func(step solver.StepEstimate) time.Duration { return step.Work })
}

func stepsOf(jobs []Job) int { return lists.Sum(jobs, func(j Job) int { return len(j.steps) }) }

// inTiers puts each step in the tier after the last of those that it needs, so the steps of a
// tier are independent. Within a tier they go by when they could start, so that neighbours wait little for each other.
func inTiers(steps []solver.StepEstimate) (tiers [][]solver.StepEstimate) {
	above := map[engine.Sector]int{} // the first tier that may read a sector
	for _, step := range slices.SortedStableFunc(slices.Values(steps), func(a, b solver.StepEstimate) int { return cmp.Compare(a.Ready, b.Ready) }) {
		tier := 0
		for _, need := range step.Needs {
			tier = max(tier, above[need])
		}
		for _, s := range step.Sectors {
			above[s] = tier + 1
		}
		if tier == len(tiers) {
			tiers = append(tiers, nil)
		}
		tiers[tier] = append(tiers[tier], step)
	}
	return tiers
}

// pack cuts the tiers into groups of at most so much work, or of one step. A group is whole
// tiers or a part of one, so groups form no cycle, and no chain of them is longer than the steps' longest.
func pack(tiers [][]solver.StepEstimate, size time.Duration) (groups [][]solver.StepEstimate) {
	var room time.Duration // in the last group
	add := func(steps ...solver.StepEstimate) {
		work := workOf(steps)
		if work > room || groups == nil {
			groups, room = append(groups, nil), size
		}
		groups[len(groups)-1], room = append(groups[len(groups)-1], steps...), room-work
	}
	for _, tier := range tiers {
		if workOf(tier) <= size {
			add(tier...)
			continue
		}
		room = -1
		for _, step := range tier {
			add(step)
		}
		room = -1
	}
	return groups
}

// planCuts has each sector that may be dropped cut by the first job that cannot start until all its
// readers have succeeded. None of those runs again, so no job can find its input gone. What is left is for the closing job.
func planCuts(rules engine.Rules, jobs []Job) {
	readers := map[engine.Sector][]int{}
	for i, j := range jobs {
		for _, step := range j.steps {
			for _, need := range step.Needs {
				if omit.FromFolder(rules, need) {
					readers[need] = append(readers[need], i)
				}
			}
		}
	}
	follows := make([]map[int]bool, len(jobs))
	for i := range jobs {
		follows[i] = map[int]bool{}
		for _, other := range jobs[i].after {
			follows[i][other] = true
			maps.Copy(follows[i], follows[other])
		}
		for s, of := range readers {
			if !slices.ContainsFunc(of, func(reader int) bool { return !follows[i][reader] }) {
				jobs[i].Cut = append(jobs[i].Cut, s)
				delete(readers, s)
			}
		}
		slices.SortFunc(jobs[i].Cut, engine.Sector.Compare)
	}
}

// peakDisk estimates the most that the jobs add to the disk, if they run in about their order.
func peakDisk(rules engine.Rules, jobs []Job) (peak int64) {
	var used int64
	for _, j := range jobs {
		used += lists.Sum(j.steps, func(step solver.StepEstimate) int64 { return solver.FileSize(rules, step.Sectors...) }) - solver.FileSize(rules, j.Cut...)
		peak = max(peak, used)
	}
	return peak
}
