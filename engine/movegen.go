package engine

import "math/bits"

// Moves returns every legal move, each with its captures. There is none once the game is over.
func (r Rules) Moves(p Position) []Move { return r.AppendMoves(nil, p) }

// AppendMoves is [Rules.Moves] into a slice that the caller can reuse.
func (r Rules) AppendMoves(moves []Move, p Position) []Move {
	if r.Status(p) != InPlay {
		return moves
	}
	ours, theirs := p.ours(), p.theirs()
	if p.Owed > 0 {
		return r.appendCaptures(moves, Move{From: NoPoint, To: NoPoint}, theirs, int(p.Owed))
	}
	for from := range r.origins(p).All() {
		for to := range r.targets(p, from).All() {
			if m, owed := (Move{From: from, To: to}), r.captures(ours&^from.Set(), to); owed == 0 {
				moves = append(moves, m)
			} else {
				moves = r.appendCaptures(moves, m, theirs, owed)
			}
		}
	}
	return moves
}

// fromHand stands for the hand among the origins of a move, as if it were a 25th point.
const fromHand Set = 1 << NoPoint

// origins returns where the mover may take a man from.
func (r Rules) origins(p Position) (from Set) {
	s := p.Sector()
	if r.Shifts(s) {
		from = p.ours()
	}
	if r.Places(s) {
		from |= fromHand
	}
	return from
}

// targets returns where the man from one of the origins may go.
func (r Rules) targets(p Position, from Point) Set {
	if from == NoPoint || r.flies(p.Total(p.Turn)) {
		return p.Empty()
	}
	return p.Empty() & r.Board.Neighbours(from)
}

// appendCaptures appends m with each choice of up to two men to take.
func (r Rules) appendCaptures(moves []Move, m Move, theirs Set, owed int) []Move {
	firsts := r.Takeable(theirs)
	if firsts == 0 {
		return append(moves, m)
	}
	for first := range firsts.All() {
		var seconds Set
		if owed > 1 {
			seconds = r.Takeable(theirs &^ first.Set())
		}
		if seconds == 0 {
			moves = append(moves, Move{m.From, m.To, first.Set()})
		}
		for second := range seconds.All() {
			// A pair that can be taken in either order is one move.
			listed := second < first && firsts.Has(second) && r.Takeable(theirs&^second.Set()).Has(first)
			if !listed {
				moves = append(moves, Move{m.From, m.To, first.Set() | second.Set()})
			}
		}
	}
	return moves
}

// Apply returns the position after one of the moves that [Rules.Moves] lists.
// It checks nothing; [Rules.Play] is for moves from outside.
func (r Rules) Apply(p Position, m Move) Position {
	p = p.moveMen(m)
	p.Turn, p.Owed = p.Turn.Other(), 0
	if m.Takes != 0 || r.DrawLimit == 0 {
		p.Counter = 0
	} else {
		p.Counter++
	}
	return p
}

// moveMen moves the men and leaves the turn where it is.
func (p Position) moveMen(m Move) Position {
	if m.From == NoPoint && m.To != NoPoint {
		p.Hand[p.Turn&1]--
	}
	p.Men[p.Turn&1] ^= m.From.Set() | m.To.Set()
	p.Men[p.Turn.Other()] &^= m.Takes
	return p
}

// AppendShifts appends each slide or flight that one of some men can make to an
// empty point, as the set of its two ends: men ^ shift is then the men after it.
// A shift can be taken back, so these are also the shifts that may have led here.
//
// It is for loops too hot for [Rules.Moves], and knows nothing of captures.
func (b Board) AppendShifts(shifts []Set, men, empty Set, flying bool) []Set {
	if flying {
		for from := range men.All() {
			for to := range empty.All() {
				shifts = append(shifts, from.Set()|to.Set())
			}
		}
		return shifts
	}
	// The plain way is a loop over the men and then over each one's neighbours, whose
	// lengths the processor cannot predict. Instead, find all the paths that have a
	// man at one end and nobody at the other, a bit for each, and make one loop of them.
	around := men&empty.Anticlockwise() | empty&men.Anticlockwise()
	inward := (men&(empty>>8) | empty&(men>>8)) & b.Spokes() & 0xFFFF
	for paths := uint64(around) | uint64(inward)<<Points; paths != 0; paths &= paths - 1 {
		shifts = append(shifts, pathEnds[bits.TrailingZeros64(paths)&63])
	}
	return shifts
}

// pathEnds gives the two ends of each path: path p runs clockwise from point p, and path 24+p inward.
var pathEnds = func() (ends [64]Set) {
	for p := range Point(Points) {
		ends[p], ends[Points+p] = p.Set()|p.Set().Clockwise(), p.Set()|(p+8).Set()
	}
	return ends
}()
