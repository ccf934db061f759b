package engine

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
	if r.IfBlocked() == Passes && r.blocked(p) {
		return append(moves, Pass())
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
	if from == NoPoint || p.Total(p.Turn) <= r.mostFliers() {
		return p.Empty()
	}
	return p.Empty() & r.Board.Neighbours(from)
}

// appendCaptures appends m with each choice of men to take.
func (r Rules) appendCaptures(moves []Move, m Move, theirs Set, owed int) []Move {
	var room [MaxMen]Set
	for _, m.Takes = range r.appendTakings(room[:0], theirs, owed) {
		moves = append(moves, m)
	}
	return moves
}

// appendTakings appends each choice of up to two men to take, which is the empty set if none may be.
func (r Rules) appendTakings(takings []Set, theirs Set, owed int) []Set {
	firsts := r.Takeable(theirs)
	if firsts == 0 || owed == 0 {
		return append(takings, 0)
	}
	for first := range firsts.All() {
		var seconds Set
		if owed > 1 {
			seconds = r.Takeable(theirs &^ first.Set())
		}
		if seconds == 0 {
			takings = append(takings, first.Set())
		}
		for second := range seconds.All() {
			// A pair that can be taken in either order is one move.
			listed := second < first && firsts.Has(second) && r.Takeable(theirs&^second.Set()).Has(first)
			if !listed {
				takings = append(takings, first.Set()|second.Set())
			}
		}
	}
	return takings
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
