package alphabeta

import (
	"morris/engine"
)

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

func (s *Searcher) apply(p state, m engine.Change) state {
	if m.Ours&p.us == 0 && m.Ours != 0 {
		p.hands--
	}
	if p.counter++; m.Theirs != 0 || s.rules.DrawLimit == 0 {
		p.counter = 0
	}
	p.us, p.them = p.us^m.Ours, p.them^m.Theirs
	return p.passed()
}

// threats returns the points on which the mover can close a mill.
func (s *Searcher) threats(p state) engine.Set {
	return s.generator.Threats(p.us, p.hand()) & p.empty()
}
