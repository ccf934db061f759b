package solver

import (
	"slices"

	"morris/engine"
	"morris/internal/layout/index"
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
		step := Step{Sectors: stepSectors(s)}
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
func stepSectors(s engine.Sector) []engine.Sector {
	switch other := s.After(0); {
	case s.Placing() || other == s:
		return []engine.Sector{s}
	case s.Mover > s.Opponent:
		return []engine.Sector{s, other}
	default:
		return []engine.Sector{other, s}
	}
}

// successors returns the other sectors to which a turn leads from these.
func successors(rules engine.Rules, sectors []engine.Sector) []engine.Sector {
	var next []engine.Sector
	for _, s := range sectors {
		for taken := range rules.MostTaken(s) + 1 {
			if child := s.After(taken); !slices.Contains(sectors, child) {
				next = append(next, child)
			}
		}
	}
	return next
}

func (s Step) cells() int64 {
	var cells int64
	for _, sector := range s.Sectors {
		cells += int64(index.For(sector).Size)
	}
	return cells
}

// effort estimates the step's time, in units of one placing cell.
func (s Step) effort() float64 {
	const endgameCell = 5
	if s.Sectors[0].Placing() {
		return float64(s.cells())
	}
	return endgameCell * float64(s.cells())
}

// memory bounds what the step holds at any time: four tables, and an endgame's lists of changes.
func (s Step) memory(rules engine.Rules) int64 {
	largest := 0
	for _, sector := range slices.Concat(s.Sectors, successors(rules, s.Sectors)) {
		largest = max(largest, index.For(sector).Size)
	}
	return 4*footprint(largest+scratchSize) + int64(largest)/8
}
