package solver

import (
	"cmp"
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/solver/internal/schedule"
	"morris/solver/internal/table"
)

// A Step is the least that can be solved on its own: the one or two sectors between which
// play can go round for ever, as in an endgame, or else a single sector.
type Step struct {
	Sectors []engine.Sector
	// Needs lists the sectors that must be solved before.
	Needs []engine.Sector
}

// Plan lists the steps that solve the targets, each after those that it needs.
func Plan(rules engine.Rules, targets []engine.Sector) ([]Step, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	var (
		steps   []Step
		planned = map[engine.Sector]bool{}
		visit   func(engine.Sector)
	)
	visit = func(s engine.Sector) {
		step := Step{Sectors: stepSectors(rules, s)}
		if s.Over() || planned[step.Sectors[0]] {
			return
		}
		planned[step.Sectors[0]] = true
		step.Needs = slices.DeleteFunc(successors(rules, step.Sectors), engine.Sector.Over)
		// The quiet successor comes last, so that it is still in memory.
		for _, need := range slices.Backward(step.Needs) {
			visit(need)
		}
		steps = append(steps, step)
	}
	if len(targets) == 0 {
		targets = []engine.Sector{rules.Start().Sector()}
	}
	for _, s := range targets {
		if err := rules.CheckSector(s); err != nil {
			return nil, err
		}
		visit(s)
	}
	return steps, nil
}

// stepSectors returns the sectors of the step that solves s, the stronger side's first.
func stepSectors(rules engine.Rules, s engine.Sector) []engine.Sector {
	if cycle := rules.Cycle(s); len(cycle) > 0 {
		return cycle
	}
	return []engine.Sector{s}
}

// successors returns the other sectors to which a move leads from these.
func successors(rules engine.Rules, sectors []engine.Sector) []engine.Sector {
	var next []engine.Sector
	for _, s := range sectors {
		for _, edge := range rules.Edges(s) {
			if !slices.Contains(sectors, edge.To) {
				next = append(next, edge.To)
			}
		}
	}
	return next
}

// forDropping reorders a plan, so that each of Black's placements comes just before the steps of
// White's that read it, and need never be written. White's then run by ply, and within one by the counts of men.
func forDropping(rules engine.Rules, steps []Step) ([]Step, error) {
	var cycles, kept, dropped []engine.Sector
	for _, step := range steps {
		switch s := step.Sectors[0]; {
		case len(rules.Cycle(s)) > 0:
			cycles = append(cycles, s)
		case omit.FromFolder(rules, s):
			dropped = append(dropped, s)
		default:
			kept = append(kept, s)
		}
	}
	slices.SortFunc(kept, func(a, b engine.Sector) int {
		return cmp.Or(a.MoverHand-b.MoverHand, a.Mover-b.Mover, a.Opponent-b.Opponent)
	})
	return Plan(rules, slices.Concat(cycles, kept, dropped))
}

// withCosts adds to each step what the scheduler must know of it.
func withCosts(rules engine.Rules, steps []Step) []schedule.Step {
	costed := make([]schedule.Step, len(steps))
	for i, step := range steps {
		tables, largest, cells := 0, 0, 0
		for _, s := range step.Sectors {
			exits := slices.DeleteFunc(rules.Edges(s), func(e engine.Edge) bool { return slices.Contains(step.Sectors, e.To) })
			cells += index.For(s).Size
			tables = max(tables, len(exits)+len(step.Sectors)) // one for each kind of exit, and the best exits of each side
		}
		for _, s := range slices.Concat(step.Sectors, successors(rules, step.Sectors)) {
			largest = max(largest, index.For(s).Size)
		}
		var changes int64
		if len(rules.Cycle(step.Sectors[0])) > 0 {
			tables, changes = max(tables, 2*len(step.Sectors)), int64(largest)/2
		}
		costed[i] = schedule.Step{
			Sectors: step.Sectors, Needs: step.Needs,
			Memory: int64(tables)*table.Footprint(largest) + changes,
			Effort: cellNanoseconds(rules, step.Sectors[0]) * float64(cells),
		}
	}
	return costed
}

// cellNanoseconds estimates how long one core takes to solve and write a cell of a sector, as measured on an AMD Zen 3.
func cellNanoseconds(rules engine.Rules, s engine.Sector) float64 {
	switch {
	case len(rules.Cycle(s)) == 0:
		return 4.5
	case s.MoverHand+s.OpponentHand > 0:
		return 15
	}
	return 17
}
