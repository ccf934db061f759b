package engine

import (
	"cmp"
	"slices"
)

// This file is the graph of the sectors: which leads to which, under given rules.
// All that plans work by sector asks it, so a rule that changes where moves lead is stated here alone.

// An Edge stands for the moves of one kind from a sector.
type Edge struct {
	// To is the sector that they lead to, in which the other side moves.
	To Sector
	// Places is true for placements, and false for slides, flights and passes.
	Places bool
	// Taken is the number of men that they take.
	Taken int
}

// Places reports whether the mover of a sector may place a man. With [Rules.Shifts]
// it is the one statement of that rule: the moves of a position follow it too.
func (Rules) Places(s Sector) bool { return s.MoverHand > 0 }

// Shifts reports whether the mover of a sector may shift a man that is on the board, by a slide or a flight.
func (r Rules) Shifts(s Sector) bool { return s.MoverHand == 0 || !r.PlacesFirst() && s.Mover > 0 }

// Edges lists the kinds of move that a sector may have, those that take fewer
// men first. A sector in which the game is over has none.
func (r Rules) Edges(s Sector) []Edge {
	var edges []Edge
	for taken := 0; taken <= r.MostTaken(s) && !s.Over(); taken++ {
		if taken <= r.mostTakenByPlacing(s) {
			edges = append(edges, Edge{Sector{s.Opponent - taken, s.Mover + 1, s.OpponentHand, s.MoverHand - 1}, true, taken})
		}
		if taken <= r.mostTakenByShifting(s) {
			edges = append(edges, Edge{Sector{s.Opponent - taken, s.Mover, s.OpponentHand, s.MoverHand}, false, taken})
		}
	}
	return edges
}

// Cycle returns the sectors among which play can go round for ever with s, the
// side with more men on the board first. It is empty if every move leaves s for good.
func (r Rules) Cycle(s Sector) []Sector {
	cycle := []Sector{s, {s.Opponent, s.Mover, s.OpponentHand, s.MoverHand}}
	if !r.Shifts(cycle[0]) || !r.Shifts(cycle[1]) {
		return nil
	}
	slices.SortFunc(cycle, func(a, b Sector) int { return cmp.Or(b.Mover-a.Mover, b.MoverHand-a.MoverHand) })
	return slices.Compact(cycle)
}

// Reachable returns these sectors and all that play can reach from them, in the
// order of [Sector.Compare]. It leaves out those in which the game is over.
func (r Rules) Reachable(from ...Sector) []Sector {
	var sectors []Sector
	seen := map[Sector]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		if s := pending[0]; !seen[s] && !s.Over() && r.CheckSector(s) == nil {
			seen[s], sectors = true, append(sectors, s)
			for _, edge := range r.Edges(s) {
				pending = append(pending, edge.To)
			}
		}
	}
	slices.SortFunc(sectors, Sector.Compare)
	return sectors
}

// Compare orders sectors from the end of the game to its start: under any rules,
// a move leads to an earlier sector unless it stays within a [Rules.Cycle].
func (s Sector) Compare(t Sector) int {
	return cmp.Or(
		s.MoverHand+s.OpponentHand-t.MoverHand-t.OpponentHand,
		s.Mover+s.Opponent-t.Mover-t.Opponent,
		min(t.MoverHand, 1)-min(s.MoverHand, 1), // in a handicap game, a slide leads to the side that still places
		s.Mover-t.Mover,
		s.MoverHand-t.MoverHand)
}
