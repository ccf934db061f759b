package play

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"morris/db"
	"morris/engine"
)

// The value of a node of the tree is the chance that the opponent goes wrong from there on.
const (
	// patience is what a chance is worth a move later, where it is less sure.
	patience = 0.97
	// repeatWorth is what it is worth in a position that has occurred before: the opponent has found the way once, and the third time draws.
	repeatWorth = 0.7
)

// A node is a drawn position on a line of play.
type node struct {
	position engine.Position
	parent   *node
	worth    float64 // by which repetition and whim multiply its value
}

// A trap is the position after a move of the side that is ranked for.
type trap struct {
	node
	risk    float64 // that the opponent's reply loses
	escapes []*escape
}

// An escape is the position after a likely reply that holds the draw.
type escape struct {
	node
	chance   float64 // of the reply
	prospect float64 // which stands for the value until there are traps
	followed bool
	traps    []*trap
}

func (t *trap) value() float64 {
	value := t.risk
	for _, e := range t.escapes {
		_, later := e.best()
		value += e.chance * e.worth * patience * later
	}
	return t.worth * value
}

// best returns the best trap, if there is any, and its value.
func (e *escape) best() (best *trap, value float64) {
	value = e.prospect
	for _, t := range e.traps {
		if v := t.value(); best == nil || v > value {
			best, value = t, v
		}
	}
	return best, value
}

// likeliest returns the escapes not yet followed that play is likeliest to reach, with the best trap after each that has been.
func (t *trap) likeliest(count int) []*escape {
	var (
		ends  []*escape
		reach = make(map[*escape]float64)
		visit func(t *trap, chance float64)
	)
	visit = func(t *trap, chance float64) {
		for _, e := range t.escapes {
			reach[e] = chance * t.worth * e.chance * e.worth * patience
			if next, _ := e.best(); next != nil {
				visit(next, reach[e])
			} else if !e.followed && reach[e] > 0 {
				ends = append(ends, e)
			}
		}
	}
	visit(t, 1)
	slices.SortStableFunc(ends, func(a, b *escape) int { return cmp.Compare(reach[b], reach[a]) })
	return ends[:min(count, len(ends))]
}

// step returns the node after a move.
func (r *ranking) step(from *node, m engine.Move) node {
	rules := r.db.Rules()
	n, before := node{position: rules.Apply(from.position, m), parent: from}, 0
	if r.game != nil {
		before = r.game.Occurrences(n.position)
	}
	for earlier := from; earlier.parent != nil; earlier = earlier.parent { // the first is in the game
		if p := earlier.position; p.Men == n.position.Men && p.Hand == n.position.Hand && p.Turn == n.position.Turn {
			before++
		}
	}
	if rules.Status(n.position) == engine.InPlay {
		n.worth = [...]float64{1, repeatWorth, 0}[min(before, 2)]
	}
	return n
}

// prospect guesses the chance that the opponent goes wrong some time after a position. It rises with the hint of the ending, and with
// the men in hand, as most mistakes are placements. A lead in a search tells nothing: where that still draws, the other side has its counterplay.
func (r *ranking) prospect(p engine.Position) float64 {
	const (
		base, perManInHand = -1.6, 0.25 // in the logarithm of the odds
		steps              = 1 << 20    // processors differ in the last bits of math.Exp, and those must break no tie
	)
	odds := math.Exp(base + r.hint(p) + perManInHand*float64(p.Hand[p.Turn]))
	return math.Round(steps*odds/(1+odds)) / steps
}

// hint is the share of positions that the mover wins in the ending with as many men as the sides have now, their hands included.
// Where it is high a draw is narrow, and where it is 0 nearly any move holds.
func (r *ranking) hint(p engine.Position) float64 {
	ending := engine.Sector{Mover: p.Total(p.Turn), Opponent: p.Total(p.Turn.Other())}
	hint, known := r.hints[ending]
	if known || r.stopped() {
		return hint
	}
	stats, err := r.db.Stats(ending)
	if !errors.Is(err, db.ErrNotSolved) { // as it is where the men would fill the board
		r.err = err
	}
	r.hints[ending] = float64(stats.Total(db.Win).Positions) / float64(max(stats.Total().Positions, 1))
	return r.hints[ending]
}
