package engine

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
