package engine

import (
	"errors"
	"fmt"
)

// A Color is one of the two sides.
type Color uint8

// White moves first.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return ^c & 1 }

// String returns "White" or "Black".
func (c Color) String() string { return [2]string{"White", "Black"}[min(c, Black)] }

// A Position is the whole state of a game, but for the history that the draw by
// repetition needs. Positions can be compared with ==.
type Position struct {
	Men  [2]Set   // on the board, by Color
	Hand [2]uint8 // yet to be placed, by Color
	Turn Color
	// Owed counts the captures that the side to move owes for a mill that it has
	// just closed. The man that closed it is on the board and out of the hand.
	Owed uint8
	// Counter counts the plies since the last capture. Only a draw limit advances it.
	Counter uint16
}

// Start returns the empty board with so many men in each hand.
func Start(men int) Position { return Position{Hand: [2]uint8{uint8(men), uint8(men)}} }

// Empty returns the points on which no man stands.
func (p Position) Empty() Set { return AllPoints &^ (p.Men[White] | p.Men[Black]) }

// Total counts a side's men on the board and in hand.
func (p Position) Total(c Color) int { return p.Men[c&1].Len() + int(p.Hand[c&1]) }

// ours and theirs return the men of the mover and of the opponent. Masking a
// Color keeps a bad one within the array, and spares the test of the bounds.
func (p Position) ours() Set   { return p.Men[p.Turn&1] }
func (p Position) theirs() Set { return p.Men[p.Turn.Other()] }

// Check reports why a position cannot occur under the rules: counts that they
// cannot give, or a capture owed with no mill. Any other arrangement passes,
// whether or not play can reach it. The other methods assume that p passes.
func (r Rules) Check(p Position) error {
	if err := r.checkFields(p); err != nil {
		return err
	}
	for c := White; c <= Black; c++ {
		if p.Total(c) > MaxMen {
			return fmt.Errorf("%v has %d men on the board and %d in hand, but a side has at most %d", c, p.Men[c].Len(), p.Hand[c], MaxMen)
		}
	}
	if p.Owed > 0 {
		return r.checkOwed(p)
	}
	if waiting := p.Turn.Other(); p.Total(waiting) < MinMen {
		return fmt.Errorf("%v has fewer than three men, so the game ended before %v's turn: give %[1]v more men or the move", waiting, p.Turn)
	}
	return nil
}

// checkFields refuses what is no position on any board.
func (r Rules) checkFields(p Position) error {
	switch {
	case r.Board > DiagonalBoard:
		return r.Validate()
	case p.Turn > Black:
		return errors.New("the side to move must be White or Black")
	case (p.Men[White]|p.Men[Black])&^AllPoints != 0:
		return errors.New("a man stands outside the board")
	case p.Men[White]&p.Men[Black] != 0:
		return fmt.Errorf("both sides have a man on %v", p.Men[White]&p.Men[Black])
	}
	return nil
}

// Handicap reports whether p's hands fit no game in which both sides start with as many men and
// White begins. Such a position is legal, but in one that a person has typed it is often a slip.
func (r Rules) Handicap(p Position) bool {
	white, black := p.Hand[White], p.Hand[Black]
	if whiteMovesNext := (p.Turn == White) == (p.Owed == 0); whiteMovesNext {
		return r.PlacesFirst() && white != black
	}
	return r.PlacesFirst() && p.placing() && black != white+1
}

// Surplus reports whether a side has more men than [Rules.Men]. Like a handicap, that is legal, but often a slip.
func (r Rules) Surplus(p Position) bool { return max(p.Total(White), p.Total(Black)) > r.Men() }

func (r Rules) checkOwed(p Position) error {
	most := 0
	for man := range p.ours().All() {
		most = max(most, r.captures(p.ours(), man))
	}
	victim, fewest := p.Turn.Other(), MinMen
	if most == 2 && p.Owed == 1 {
		fewest-- // the first of two men may be gone already
	}
	switch {
	case most == 0:
		return fmt.Errorf("%v owes a capture but has no mill", p.Turn)
	case p.Owed > 1 && r.MostCaptures() == 1:
		return fmt.Errorf("%v owes %d captures, but a move takes only one man under the %v rules", p.Turn, p.Owed, r)
	case int(p.Owed) > most:
		return fmt.Errorf("%v owes %d captures but has no man in as many mills", p.Turn, p.Owed)
	case p.Total(victim) < fewest:
		return fmt.Errorf("%v has fewer than three men, so the game ended before this capture", victim)
	case r.Takeable(p.theirs()) == 0:
		return fmt.Errorf("%v owes a capture but %v has no man that can be taken", p.Turn, victim)
	}
	return nil
}

// A Status says whether a game is over, and why.
type Status uint8

// The states of a game.
const (
	InPlay        Status = iota
	TooFewMen            // the side to move has lost
	Blocked              // the side to move has lost
	BoardFull            // a draw
	LimitReached         // a draw
	BlockedDraw          // as Blocked, under rules by which that is a draw
	BoardFullLoss        // as BoardFull, under rules by which the side to move has lost
)

var statusWords = [...]string{
	InPlay: "in play", TooFewMen: "fewer than three men", LimitReached: "the draw limit is reached",
	Blocked: "no legal move", BlockedDraw: "no legal move", BoardFull: "the board is full", BoardFullLoss: "the board is full",
}

// Lost reports whether the side to move has lost.
func (s Status) Lost() bool { return s == TooFewMen || s == Blocked || s == BoardFullLoss }

// String describes the status in a few words.
func (s Status) String() string {
	if int(s) >= len(statusWords) {
		return fmt.Sprintf("Status(%d)", uint8(s))
	}
	return statusWords[s]
}

// Status reports whether the game is over at p. A ply that blocks the opponent or
// fills the board has its effect even if it is the last that the draw limit allows.
func (r Rules) Status(p Position) Status {
	spare := r.DrawLimit - int(p.Counter)
	switch {
	case p.Owed > 0:
		return InPlay
	case p.Total(p.Turn) < MinMen:
		return TooFewMen
	case p.Empty() == 0 && r.IfFull() == Draws:
		return BoardFull
	case r.DrawLimit > 0 && spare < 0:
		return LimitReached
	case p.Empty() == 0:
		return BoardFullLoss
	case r.IfBlocked() == Loses && r.blocked(p):
		return Blocked
	case r.IfBlocked() == Draws && r.blocked(p):
		return BlockedDraw
	case r.DrawLimit > 0 && spare == 0:
		return LimitReached
	}
	return InPlay
}

func (r Rules) blocked(p Position) bool {
	for from := range r.origins(p).All() {
		if r.targets(p, from) != 0 {
			return false
		}
	}
	return true
}
