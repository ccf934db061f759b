package prover

import (
	"math/bits"

	"morris/engine"
)

// A shift is a turn without its captures. Unlike a whole turn, it depends on the
// other side's men only in that it must land on an empty point.
type shift struct {
	men engine.Set // the mover's, afterwards
	due int32      // captures
}

// A shifter lists shifts. Its tables have room for any point that a bit count can give.
type shifter struct {
	rules      engine.Rules
	mostDue    int32
	neighbours [32]engine.Set
	lines      [32][3]engine.Set // through each point; where there are only two, the third is the whole board
}

func newShifter(rules engine.Rules) *shifter {
	s := &shifter{rules: rules, mostDue: 1}
	if rules.DoubleCapture {
		s.mostDue = 2
	}
	var found [engine.Points]int
	for p := range engine.AllPoints.All() {
		s.neighbours[p], s.lines[p][2] = rules.Board.Neighbours(p), engine.AllPoints
	}
	for _, line := range rules.Board.Lines() {
		for _, p := range line {
			s.lines[p][found[p]] = line[0].Set() | line[1].Set() | line[2].Set()
			found[p]++
		}
	}
	return s
}

func first(s engine.Set) int { return bits.TrailingZeros32(uint32(s)) % 32 }

// appendShifts appends a side's placements, or else its slides or flights.
func (s *shifter) appendShifts(list []shift, men, others engine.Set, placing bool) []shift {
	empty, origins := engine.AllPoints&^(men|others), men
	if placing {
		origins = 1 << engine.NoPoint
	}
	slides := !placing && !s.rules.Flies(men)
	for ; origins != 0; origins &= origins - 1 {
		staying, reach := men&^(origins&-origins), empty
		if slides {
			reach &= s.neighbours[first(origins)]
		}
		for ; reach != 0; reach &= reach - 1 {
			next := shift{men: staying | reach&-reach}
			lines := &s.lines[first(reach)]
			next.due = min(s.mostDue, fills(next.men, lines[0])+fills(next.men, lines[1])+fills(next.men, lines[2]))
			list = append(list, next)
		}
	}
	return list
}

func fills(men, line engine.Set) int32 {
	if men&line == line {
		return 1
	}
	return 0
}

// appendCaptures appends each way to make the captures that are due, which may be to take nothing.
func (s *shifter) appendCaptures(list []engine.Move, victims engine.Set, due int32) []engine.Move {
	if due == 0 {
		return append(list, engine.Move{})
	}
	return s.rules.AppendMoves(list, engine.Position{Men: [2]engine.Set{engine.Black: victims}, Owed: uint8(due)})
}
