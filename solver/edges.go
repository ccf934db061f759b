package solver

import (
	"math/bits"

	"morris/engine"
)

// edgeEnds gives the two points of each edge. Edge p runs clockwise from point
// p, and edge 24+p inward, where the board has a spoke.
var edgeEnds = func() (ends [64]engine.Set) {
	for p := range engine.Point(engine.Points) {
		ends[p] = p.Set() | (p&^7 | (p+1)&7).Set()
		ends[engine.Points+p] = p.Set() | (p + 8).Set()
	}
	return ends
}()

// movesOf returns the two ends of each move of some men. A move can be taken
// back, so they are also the moves that may have led there. The list holds until the next call.
func (w *worker) movesOf(s *side, men, occupied engine.Set) []engine.Set {
	moves, empty := w.moves[:0], engine.AllPoints&^occupied
	if s.flies {
		for from := range men.All() {
			for to := range empty.All() {
				moves = append(moves, from.Set()|to.Set())
			}
		}
	} else {
		// One loop over all edges costs far fewer mispredicted branches than a loop for each man.
		previous := func(s engine.Set) engine.Set { return s>>1&0x7F7F7F | s<<7&0x808080 }
		around := men&previous(empty) | empty&previous(men)
		inward := (men&(empty>>8) | empty&(men>>8)) & (engine.Set(w.spokes) * 0x0101)
		for edges := uint64(around) | uint64(inward)<<engine.Points; edges != 0; edges &= edges - 1 {
			moves = append(moves, edgeEnds[bits.TrailingZeros64(edges)&63])
		}
	}
	w.moves = moves
	return moves
}
