package alphabeta

import "morris/engine"

// A state is a position with no capture owed, as its mover sees it. Unlike an [engine.Position] it fits in registers.
type state struct {
	us, them engine.Set
	hands    uint16 // ours in the low byte, and theirs in the high one
	counter  uint16
}

func stateOf(p engine.Position) state {
	us, them := p.Turn, p.Turn.Other()
	return state{p.Men[us], p.Men[them], uint16(p.Hand[us]) | uint16(p.Hand[them])<<8, p.Counter}
}

func (p state) position() engine.Position {
	return engine.Position{Men: [2]engine.Set{p.us, p.them}, Hand: [2]uint8{uint8(p.hands), uint8(p.hands >> 8)}, Counter: p.counter}
}

func (p state) empty() engine.Set { return engine.AllPoints &^ (p.us | p.them) }
func (p state) hand() int         { return int(p.hands & 0xFF) }
func (p state) total() int        { return p.us.Len() + p.hand() }

// passed is the same position with the other side to move.
func (p state) passed() state { return state{p.them, p.us, p.hands<<8 | p.hands>>8, p.counter} }

// A step is a move as the points that it changes for each side.
type step struct{ ours, theirs engine.Set }

func stepOf(m engine.Move) step { return step{m.From.Set() | m.To.Set(), m.Takes} }

func (s *Searcher) apply(p state, m step) state {
	if m.ours&p.us == 0 {
		p.hands--
	}
	if p.counter++; m.theirs != 0 || s.rules.DrawLimit == 0 {
		p.counter = 0
	}
	p.us, p.them = p.us^m.ours, p.them^m.theirs
	return p.passed()
}

// appendSteps appends the moves of a game that is not over, the captures first.
func (s *Searcher) appendSteps(steps []step, p state) []step {
	empty, threats := p.empty(), s.threats(p)
	if threats != 0 && s.rules.DoubleCapture { // too intricate to state twice
		for _, m := range s.rules.Moves(p.position()) {
			steps = append(steps, stepOf(m))
		}
		return steps
	}
	changes := s.changes[:0]
	if p.hand() > 0 {
		for to := empty; to != 0; to &= to - 1 {
			changes = append(changes, to&-to)
		}
	}
	if p.hand() == 0 || s.rules.Lasker {
		changes = s.rules.Board.AppendShifts(changes, p.us, empty, s.flies(p))
	}
	if s.changes = changes; threats != 0 {
		steps, changes = s.appendCaptures(steps, p, threats)
	}
	for _, change := range changes {
		steps = append(steps, step{ours: change})
	}
	return steps
}

// appendCaptures appends a step for each man that one of s.changes can take, and returns the changes that take none.
func (s *Searcher) appendCaptures(steps []step, p state, threats engine.Set) (_ []step, quiet []engine.Set) {
	takeable, quiet := s.rules.Takeable(p.them), s.changes[:0]
	for _, change := range s.changes {
		if change&threats == 0 || takeable == 0 || s.rules.Board.InMills(p.us^change)&change == 0 {
			quiet = append(quiet, change)
			continue
		}
		for prey := takeable; prey != 0; prey &= prey - 1 {
			steps = append(steps, step{change, prey & -prey})
		}
	}
	return steps, quiet
}

func (s *Searcher) flies(p state) bool { return p.total() == engine.MinMen && !s.rules.NoFlying }

// threats returns the points on which the mover could close a mill.
func (s *Searcher) threats(p state) engine.Set {
	reach := &s.sliding
	if p.hand() > 0 || s.flies(p) {
		reach = &s.roaming
	}
	return (reach.Along(p.us) | reach.Across(p.us)) & p.empty()
}
