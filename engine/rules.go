package engine

import (
	"cmp"
	"errors"
)

// Rules selects a game. The zero value is the standard game that Gasser solved:
// nine men; a mill takes one man; a man in a mill is safe unless all are in
// mills; three men fly; two men or no move loses.
//
// Write literals with field names: later releases may add switches. To learn what
// some rules allow, ask their methods, which know how the switches act together.
type Rules struct {
	_ struct{}

	// Board is the board played on. The diagonal board has twelve men a side.
	Board Board
	// SafeMills protects men in mills always. If all are in mills, a mill takes nothing.
	SafeMills bool
	// NoProtection lets a mill take any man.
	NoProtection bool
	// DoubleCapture lets two mills closed at once take two men, one after the other.
	DoubleCapture bool
	// NoFlying makes a side with three men slide like any other.
	NoFlying bool
	// FlyAt lets a side fly with up to 4 or 5 men. Zero means the usual three.
	FlyAt uint8
	// Lasker gives each side ten men, and lets a side with men in hand shift a man instead
	// of placing one. It flies once it has three men, on the board and in hand together.
	Lasker bool
	// Blocked is what happens to a side that has no move, unless the board is full. As usual it loses.
	Blocked Fate
	// FullBoard is what happens to the side to move on a full board. As usual it draws on the diagonal board, and else loses.
	FullBoard Fate
	// DrawLimit draws the game once so many plies pass without a capture. Zero means no limit.
	DrawLimit int
}

// A Fate is what the rules do with a side that cannot move. In [Rules] the usual one
// is always left zero, so that rules which make the same game are equal.
type Fate uint8

// The fates.
const (
	Loses Fate = iota + 1
	Passes
	Draws
)

const (
	// MinMen is the fewest men, on the board and in hand, with which a side plays on.
	MinMen = 3
	// MaxMen is the most men that a side can have. Any rules may be played with so many.
	MaxMen = 12
	// MaxDrawLimit is the largest [Rules.DrawLimit].
	MaxDrawLimit = 126
)

// Validate reports whether the switches make a game. The other methods assume that they do.
func (r Rules) Validate() error {
	var err error
	for _, s := range switches {
		err = cmp.Or(err, s.check(r))
	}
	switch {
	case err != nil:
		return err
	case r.SafeMills && r.NoProtection:
		return errors.New("safe mills, which the wmd rules have too, do not go with no protection: leave out one of the two")
	case r.NoFlying && r.FlyAt != 0:
		return errors.New("no flying does not go with flying at 4 or 5 men: leave out one of the two")
	case r.DoubleCapture && r.Board == DiagonalBoard:
		return errors.New("double captures do not go with Morabaraba's board, where one move can close three mills: leave out one of the two")
	case r.Lasker && r.Board == DiagonalBoard:
		return errors.New("the rules of Lasker Morris do not go with Morabaraba's board: choose one of the two")
	}
	return nil
}

// Men returns the number of men with which each side starts, unless the players agree on another.
func (r Rules) Men() int {
	switch {
	case r.Board == DiagonalBoard:
		return MaxMen
	case r.Lasker:
		return 10
	}
	return 9
}

// Start returns the empty board with all men in hand.
func (r Rules) Start() Position { return Start(r.Men()) }

// PlacesFirst reports whether a side must place all its men before it shifts one.
// Only then do the hands empty by turns, and does no position recur while both hold men.
func (r Rules) PlacesFirst() bool { return !r.Lasker }

// Takeable returns those of a side's men that a mill may take.
func (r Rules) Takeable(men Set) Set {
	if r.NoProtection {
		return men
	}
	if loose := men &^ r.Board.InMills(men); loose != 0 || r.SafeMills {
		return loose
	}
	return men
}

// Protects reports whether standing in a mill can keep a man from being taken.
func (r Rules) Protects() bool { return !r.NoProtection }

// AlwaysTakes reports whether a mill takes a man whenever the opponent has one on the board.
func (r Rules) AlwaysTakes() bool { return !r.SafeMills }

// MostCaptures returns the most men that one move can take.
func (r Rules) MostCaptures() int {
	if r.DoubleCapture {
		return 2
	}
	return 1
}

// Flies reports whether a side with these men and none in hand may move to any empty point.
func (r Rules) Flies(men Set) bool { return men.Len() <= r.mostFliers() }

// FliesIn reports whether the mover of a sector may shift a man to any empty point.
func (r Rules) FliesIn(s Sector) bool { return r.Shifts(s) && s.Mover+s.MoverHand <= r.mostFliers() }

// mostFliers returns the most men, on the board and in hand, with which a side flies.
func (r Rules) mostFliers() int {
	if r.NoFlying {
		return 0
	}
	return max(MinMen, int(r.FlyAt))
}

// IfBlocked returns the fate of a side that has no move, on a board that is not full.
func (r Rules) IfBlocked() Fate { return cmp.Or(r.Blocked, Loses) }

// IfFull returns the fate of the side to move on a full board.
func (r Rules) IfFull() Fate {
	if r.Board == DiagonalBoard {
		return cmp.Or(r.FullBoard, Draws)
	}
	return cmp.Or(r.FullBoard, Loses)
}

// captures returns how many men a man that has just landed on p may take.
func (r Rules) captures(men Set, p Point) int {
	return min(r.Board.millsAt(men, p), r.MostCaptures())
}
