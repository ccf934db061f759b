package prover

import (
	"cmp"
	"slices"

	"morris/engine"
)

// A landing is a move without its captures: a placement or a shift. Unlike a whole
// move, it depends on the other side's men only in that it needs an empty point.
type landing struct {
	men engine.Set // the mover's, afterwards
	due int32      // captures
}

// landings lists those of a sector's mover. The list is good until the next call.
func (p *prover) landings(s engine.Sector, men, others engine.Set) []landing {
	empty, changes, list := engine.AllPoints&^(men|others), p.scratch.changes[:0], p.scratch.landings[:0]
	if p.rules.Places(s) {
		for to := range empty.All() {
			changes = append(changes, to.Set())
		}
	}
	if p.rules.Shifts(s) {
		changes = p.rules.Board.AppendShifts(changes, men, empty, p.rules.FliesIn(s))
	}
	for _, change := range changes {
		next := landing{men: men ^ change}
		if p.rules.Board.InMills(next.men)&change != 0 {
			next.due = p.earned(next.men, change&empty)
		}
		list = append(list, next)
	}
	p.scratch.changes, p.scratch.landings = changes, list
	return list
}

// sortedLandings orders them by the man that moves and then by his new point. The first
// of two equal answers is taken, so this makes a certificate depend on the values alone.
func (p *prover) sortedLandings(s engine.Sector, men, others engine.Set) []landing {
	list := p.landings(s, men, others)
	slices.SortFunc(list, func(a, b landing) int {
		return cmp.Compare(uint64(men&^a.men)<<32|uint64(a.men), uint64(men&^b.men)<<32|uint64(b.men))
	})
	return list
}

// earned returns the captures for a man that has landed in a mill. Two mills share no
// other man, so he is in two if he would still be in one without any one of the others.
func (p *prover) earned(men, landed engine.Set) int32 {
	if !p.rules.DoubleCapture {
		return 1
	}
	for other := range (men &^ landed).All() {
		if p.rules.Board.InMills(men&^other.Set())&landed == 0 {
			return 1
		}
	}
	return 2
}

// appendCaptures appends each way to make the captures that are due, which may be to take nothing.
func (p *prover) appendCaptures(list []engine.Move, victims engine.Set, due int32) []engine.Move {
	if due == 0 {
		return append(list, engine.Move{})
	}
	return p.rules.AppendMoves(list, engine.Position{Men: [2]engine.Set{engine.Black: victims}, Owed: uint8(due)})
}
