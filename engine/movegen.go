package engine

import "math/bits"

// Moves returns every legal whole turn. There is none once the game is over.
func (r Rules) Moves(p Position) []Move { return r.AppendMoves(nil, p) }

// AppendMoves is [Rules.Moves] into a slice that the caller can reuse.
func (r Rules) AppendMoves(moves []Move, p Position) []Move {
	if r.Status(p) != InPlay {
		return moves
	}
	ours, theirs, empty := p.Men[p.Turn], p.Men[p.Turn.Other()], p.Empty()
	if p.Owed > 0 {
		return r.appendCaptures(moves, Move{From: NoPoint, To: NoPoint}, theirs, int(p.Owed))
	}
	origins := ours
	if p.Hand[p.Turn] > 0 {
		origins = 1 << NoPoint
	}
	for from := range origins.All() {
		targets := empty
		if from != NoPoint && !r.Flies(ours) {
			targets &= r.Board.Neighbours(from)
		}
		for to := range targets.All() {
			if m, owed := (Move{From: from, To: to}), r.captures(ours&^from.Set(), to); owed == 0 {
				moves = append(moves, m)
			} else {
				moves = r.appendCaptures(moves, m, theirs, owed)
			}
		}
	}
	return moves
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
			listed := second < first && firsts.Has(second) && r.Takeable(theirs&^second.Set()).Has(first)
			if !listed {
				moves = append(moves, Move{m.From, m.To, first.Set() | second.Set()})
			}
		}
	}
	return moves
}

// Apply returns the position after one of the turns that [Rules.Moves] lists.
// It checks nothing; [Rules.Play] is for moves from outside.
func (r Rules) Apply(p Position, m Move) Position {
	p = p.shift(m)
	p.Turn, p.Owed = p.Turn.Other(), 0
	if m.Takes != 0 || r.DrawLimit == 0 {
		p.Counter = 0
	} else {
		p.Counter++
	}
	return p
}

// shift moves the men and leaves the turn where it is.
func (p Position) shift(m Move) Position {
	if m.From == NoPoint && m.To != NoPoint {
		p.Hand[p.Turn]--
	}
	p.Men[p.Turn] ^= m.From.Set() | m.To.Set()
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
	around := men&anticlockwise(empty) | empty&anticlockwise(men)
	inward := (men&(empty>>8) | empty&(men>>8)) & b.Spokes() & 0xFFFF
	for paths := uint64(around) | uint64(inward)<<Points; paths != 0; paths &= paths - 1 {
		shifts = append(shifts, pathEnds[bits.TrailingZeros64(paths)&63])
	}
	return shifts
}

// pathEnds gives the two ends of each path: path p runs clockwise from point p, and path 24+p inward.
var pathEnds = func() (ends [64]Set) {
	for p := range Point(Points) {
		ends[p], ends[Points+p] = p.Set()|clockwise(p.Set()), p.Set()|(p+8).Set()
	}
	return ends
}()
