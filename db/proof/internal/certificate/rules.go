package certificate

import (
	"fmt"
	"math"
)

// A game is a set of rules.
type game struct {
	board
	Diagonals, SafeMills, NoProtection, DoubleCapture bool
	Lasker                                            bool   // a side may move a man while it has others in hand
	FlyAt, DrawLimit                                  int    // 0 for none
	Blocked, FullBoard                                string // what the side to move then does: "loses", "draws" or, if blocked, "passes"
}

// A state is a position as the side to move sees it.
type state struct {
	men, others     set // on the board: the mover's, and the other side's
	hand, otherHand uint8
	owed            uint8 // captures that the mover must still make; only the first position has any
	left            int32 // plies until the game is drawn
}

// forever is the plies left where nothing limits them. No check looks more than
// two plies ahead of a listed position, so they never run out.
const forever = math.MaxUint16

// all counts the men of both sides.
func (s state) all() int { return (s.men | s.others).count() + int(s.hand+s.otherHand) }

// String writes a state in plain form, with White to move unless the mover holds more men.
func (s state) String() string {
	symbols, tail := "WB", fmt.Sprintf(" w %d %d", s.hand, s.otherHand)
	if s.hand > s.otherHand {
		symbols, tail = "BW", fmt.Sprintf(" b %d %d", s.otherHand, s.hand)
	}
	var text []byte
	for _, p := range readingOrder {
		text = append(text, ("." + symbols)[(s.men&p).count()+2*(s.others&p).count()])
	}
	return string(text) + tail
}

// maxMen is the most that a side can have.
const maxMen = 12

// impossible says why no game under these rules can have such a state, or returns "".
func (g *game) impossible(s state) string {
	var most uint8 // of the captures that the last move can have earned
	for man := range s.men.each() {
		most = max(most, g.earned(s.men, man))
	}
	others, taken := s.others.count()+int(s.otherHand), 0
	if s.owed == 1 && most == 2 {
		taken = 1 // the first of two men may be gone
	}
	switch {
	case max(s.men.count()+int(s.hand), others) > maxMen:
		return fmt.Sprintf("a side has more than %d men", maxMen)
	case others+taken < 3:
		return "the side that is not to move has lost already"
	case s.owed > most:
		return "it owes a capture that no mill has earned"
	case s.owed > 0 && g.takeable(s.others) == 0:
		return "it owes a capture, and no man can be taken"
	}
	return ""
}

type outcome int

const (
	open outcome = iota
	moverLost
	drawn
)

func (g *game) outcome(s state) outcome {
	switch full := s.men|s.others == everyPoint; {
	case s.owed > 0 && g.DrawLimit == 0 && s.left == 0: // a capture beats the rules' limit, but no claim's bound
		return drawn
	case s.owed > 0:
		return open
	case s.men.count()+int(s.hand) < 3:
		return moverLost
	case s.left < 0, full && g.FullBoard == "draws":
		return drawn
	case full: // even by the last ply that the limit allows, like the next
		return moverLost
	case g.Blocked != "passes" && g.blocked(s):
		return either(g.Blocked == "loses", moverLost, drawn)
	case s.left == 0:
		return drawn
	}
	return open
}

func (g *game) blocked(s state) bool {
	if s.hand > 0 {
		return false
	}
	for from := range s.men.each() {
		if g.reach(s, from) != 0 {
			return false
		}
	}
	return true
}

// reach returns the points to which a man on the board can go, if the mover may move one.
func (g *game) reach(s state, from set) set {
	empty := everyPoint &^ (s.men | s.others)
	if s.men.count()+int(s.hand) <= g.FlyAt {
		return empty
	}
	return empty & g.neighbours[from.first()]
}

// moves appends the state after each legal move in an open game.
func (g *game) moves(list []state, s state) []state {
	if s.owed > 0 {
		return g.capture(list, s.after(landing{men: s.men}), s.owed)
	}
	for _, l := range g.landings(make([]landing, 0, 128), s) {
		list = g.capture(list, s.after(l), l.due)
	}
	return list
}

// A landing is a move before its captures. Unless it is a pass, it depends on the other side's men only in that it needs an empty point.
type landing struct {
	men         set   // the mover's, afterwards
	placed, due uint8 // the men that it takes from the hand, and the captures that it earns
}

func (g *game) landings(list []landing, s state) []landing {
	if g.Blocked == "passes" && g.blocked(s) {
		return append(list, landing{men: s.men})
	}
	if s.hand == 0 || g.Lasker {
		for from := range s.men.each() {
			for to := range g.reach(s, from).each() {
				men := s.men&^from | to
				list = append(list, landing{men, 0, g.earned(men, to)})
			}
		}
	}
	if s.hand > 0 {
		for to := range (everyPoint &^ (s.men | s.others)).each() {
			list = append(list, landing{s.men | to, 1, g.earned(s.men|to, to)})
		}
	}
	return list
}

// after returns the state after a landing, with the other side to move and nothing taken yet.
func (s state) after(l landing) state {
	return state{men: s.others, others: l.men, hand: s.otherHand, otherHand: s.hand - l.placed, left: s.left - 1}
}

// earned returns the captures due to a side with these men, one of which has just landed.
func (g *game) earned(men, landed set) uint8 {
	var mills uint8
	for _, line := range g.through[landed.first()] {
		if men&line == line {
			mills++
		}
	}
	if g.DoubleCapture {
		return min(mills, 2)
	}
	return min(mills, 1)
}

// capture appends each state that comes of taking so many of the new mover's
// men, one after the other, for as long as one can be taken.
func (g *game) capture(list []state, s state, due uint8) []state {
	if due == 0 || g.takeable(s.men) == 0 {
		return append(list, s)
	}
	for man := range g.takeable(s.men).each() {
		next := s
		next.men &^= man
		if g.DrawLimit > 0 {
			next.left = int32(g.DrawLimit)
		}
		list = g.capture(list, next, due-1)
	}
	return list
}

func (g *game) takeable(men set) set {
	loose := men
	for _, line := range g.lines {
		if men&line == line {
			loose &^= line
		}
	}
	if g.NoProtection || loose == 0 && !g.SafeMills {
		return men
	}
	return loose
}
