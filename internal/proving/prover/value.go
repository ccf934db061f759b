package prover

import (
	"fmt"

	"morris/db"
	"morris/engine"
)

// probe returns a value that says all that the proof needs. Entries are probed with the
// counter at 0, for which the database gives every distance; the plies left stand in for it.
func (p *prover) probe(position engine.Position) (db.Value, error) {
	v, err := p.db.Probe(position)
	switch {
	case err != nil:
		return v, err
	case v.Result == db.Unknown:
		return v, fmt.Errorf("the proof needs sector %v, which is %w", position.Sector(), db.ErrNotSolved)
	case p.decisive() && v.Result != db.Draw && v.Distance == db.NoDistance:
		return v, errNeedsDistances
	}
	return v, nil
}

var errNeedsDistances = fmt.Errorf("%w here, and the proof of a win needs distances: use an exact pack or a solved folder", db.ErrNoDistances)

// pliesHeld returns the strongest claim about the plies left that a value supports,
// so that an entry never has to be listed again. It is negative if there is none.
func (p *prover) pliesHeld(v db.Value) int {
	switch limit := p.rules.DrawLimit; {
	case p.decisive() && v.Result == db.Loss:
		return v.Plies
	case p.decisive(), v.Result == db.Win && limit == 0:
		return -1
	case v.Result == db.Win:
		return v.Plies - 1
	case limit > 0:
		return limit
	}
	return forever
}

// holds reports whether a mover with this value and so many plies left is held.
func (p *prover) holds(v db.Value, left int) bool {
	plies := p.pliesHeld(v)
	if p.decisive() {
		return 0 <= plies && plies <= left
	}
	return left <= plies
}

// firm reports whether an entry with these plies holds however many are left.
func (p *prover) firm(plies int) bool { return !p.decisive() && plies >= p.rules.DrawLimit }

// leftAfter returns the plies left after a move that takes these men.
func (p *prover) leftAfter(left int, takes engine.Set) int {
	if p.rules.DrawLimit > 0 && takes != 0 {
		return p.rules.DrawLimit
	}
	return left - 1
}
