package certificate

import "math"

// A game is a set of rules.
type game struct {
	board
	Diagonals, SafeMills, DoubleCapture, Flying bool
	Lasker                                      bool // a side may move a man while it has others in hand
	DrawLimit                                   int  // 0 for none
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

type outcome int

const (
	open outcome = iota
	moverLost
	drawn
)

func (g *game) outcome(s state) outcome {
	switch {
	case s.owed > 0:
		return open
	case s.men.count()+int(s.hand) < 3:
		return moverLost
	case s.men|s.others == everyPoint, s.left < 0:
		return drawn
	case g.blocked(s): // even by the last ply that the limit allows
		return moverLost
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
	if g.Flying && s.men.count()+int(s.hand) == 3 {
		return empty
	}
	return empty & g.neighbours[from.first()]
}

// moves appends the state after each legal move in an open game.
func (g *game) moves(list []state, s state) []state { return g.movesWithin(list, s, everyPoint) }

// movesWithin leaves out the moves in which the mover's man starts or lands outside an area.
func (g *game) movesWithin(list []state, s state, area set) []state {
	next := state{men: s.others, others: s.men, hand: s.otherHand, otherHand: s.hand, left: s.left - 1}
	if s.owed > 0 {
		return g.capture(list, next, int(s.owed))
	}
	if s.hand == 0 || g.Lasker {
		for from := range (s.men & area).each() {
			for to := range (g.reach(s, from) & area).each() {
				next.others = s.men&^from | to
				list = g.capture(list, next, g.earned(next.others, to))
			}
		}
	}
	if s.hand > 0 {
		next.otherHand--
		for to := range (area &^ (s.men | s.others)).each() {
			next.others = s.men | to
			list = g.capture(list, next, g.earned(next.others, to))
		}
	}
	return list
}

// earned returns the captures due to a side with these men, one of which has just landed.
func (g *game) earned(men, landed set) int {
	mills := 0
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
func (g *game) capture(list []state, s state, due int) []state {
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
	if loose == 0 && !g.SafeMills {
		return men
	}
	return loose
}
