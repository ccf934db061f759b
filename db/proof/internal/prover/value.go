package prover

import (
	"fmt"
	"math"

	"morris/db"
	"morris/engine"
)

var (
	errNeedsDistances = fmt.Errorf("%w here, and the proof of a win needs distances to the end: use an exact pack or a solved folder", db.ErrNoDistances)
	errContradiction  = fmt.Errorf("%w: values contradict those one move on; \"morris verify\" finds the wrong ones", db.ErrCorrupt)
)

// forever is the plies left, before the game is drawn, where nothing limits them.
const forever = math.MaxUint16

// probe returns a value that says all that the proof needs. Entries are probed with the
// counter at 0, for which the database gives every distance; the plies left stand in for it.
func (p *prover) probe(position engine.Position) (db.Value, error) {
	v, err := p.db.Probe(position)
	switch {
	case err != nil:
		return v, err
	case v.Result == db.Unknown:
		return v, fmt.Errorf("the proof needs sector %v, which is %w", position.Sector(), db.ErrNotSolved)
	case p.decisive() && v.Result != db.Draw && (v.Distance == db.NoDistance || p.db.Kind() == db.Compact):
		return v, errNeedsDistances
	}
	return v, nil
}

// pliesHeld returns the strongest claim about the plies left that a value supports,
// so that an entry never has to be listed again. It is negative if there is none.
func (p *prover) pliesHeld(v db.Value) int {
	switch {
	case p.decisive() && v.Result == db.Loss:
		return v.Plies
	case p.decisive(), v.Result == db.Win && p.rules.DrawLimit == 0:
		return -1
	case v.Result == db.Win:
		return v.Plies - 1
	case p.rules.DrawLimit > 0:
		return p.rules.DrawLimit
	}
	return forever
}

// pliesAsked returns the hardest number of plies left with which a question of this value
// can be answered. That answer serves every entry that poses the question.
func (p *prover) pliesAsked(v db.Value) int {
	switch {
	case p.decisive():
		return v.Plies
	case v.Result == db.Loss:
		return v.Plies - 1
	}
	return p.rules.DrawLimit
}

// holds reports whether a mover with this value and so many plies left is held.
func (p *prover) holds(v db.Value, left int) bool {
	plies := p.pliesHeld(v)
	if p.decisive() {
		return 0 <= plies && plies <= left
	}
	return left <= plies
}

// leftAfter returns the plies left after a move that takes so many men.
func (p *prover) leftAfter(left, taken int) int {
	if p.rules.DrawLimit > 0 && taken > 0 {
		return p.rules.DrawLimit
	}
	return left - 1
}
