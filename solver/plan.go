package solver

import (
	"cmp"
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/solving/schedule"
	"morris/internal/solving/table"
	"morris/internal/storage/omit"
)

// A Step is the least that can be solved on its own: a sector with men in hand,
// or the one or two sectors of an endgame.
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
	var endgames, kept, dropped []engine.Sector
	for _, step := range steps {
		switch s := step.Sectors[0]; {
		case rules.Shifts(s):
			endgames = append(endgames, s)
		case omit.FromFolder(rules, s):
			dropped = append(dropped, s)
		default:
			kept = append(kept, s)
		}
	}
	slices.SortFunc(kept, func(a, b engine.Sector) int {
		return cmp.Or(a.MoverHand-b.MoverHand, a.Mover-b.Mover, a.Opponent-b.Opponent)
	})
	return Plan(rules, slices.Concat(endgames, kept, dropped))
}

// withCosts adds to each step what the scheduler must know of it.
func withCosts(rules engine.Rules, steps []Step) []schedule.Step {
	// An endgame's cell takes about as long as this many of a placing sector.
	const endgameCell = 5
	costed := make([]schedule.Step, len(steps))
	for i, step := range steps {
		// A placing step holds its own table and one for each kind of move. An endgame holds two for each side.
		effort, tables, largest := float64(schedule.Cells(step.Sectors)), 1+len(rules.Edges(step.Sectors[0])), 0
		if rules.Shifts(step.Sectors[0]) {
			effort, tables = effort*endgameCell, 2*len(step.Sectors)
		}
		for _, s := range slices.Concat(step.Sectors, successors(rules, step.Sectors)) {
			largest = max(largest, index.For(s).Size)
		}
		memory := int64(tables) * table.Footprint(largest)
		if rules.Shifts(step.Sectors[0]) {
			memory += int64(largest) / 2 // for the lists of changes
		}
		costed[i] = schedule.Step{Sectors: step.Sectors, Needs: step.Needs, Memory: memory, Effort: effort}
	}
	return costed
}
