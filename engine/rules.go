package engine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Rules selects a game. The zero value is the standard game that Gasser solved:
// nine men; a mill takes one man; a man in a mill is safe unless all are in
// mills; three men fly; two men or no move loses.
//
// Write literals with field names: later releases may add switches.
type Rules struct {
	_ struct{}

	// Board is the board played on. The diagonal board has twelve men a side,
	// and the game is drawn if they fill it.
	Board Board
	// SafeMills protects men in mills always. If all are in mills, a mill takes nothing.
	SafeMills bool
	// DoubleCapture lets two mills closed at once take two men, one after the other.
	DoubleCapture bool
	// NoFlying makes a side with three men slide like any other.
	NoFlying bool
	// DrawLimit draws the game once so many plies pass without a capture. Zero means no limit.
	DrawLimit int
	// Lasker gives each side ten men, and lets a side with men in hand shift a man instead
	// of placing one. It flies once it has three men, on the board and in hand together.
	Lasker bool
}

const (
	// MinMen is the fewest men, on the board and in hand, with which a side plays on.
	MinMen = 3
	// MaxMen is the most men that a side has under any rules.
	MaxMen = 12
	// MaxDrawLimit is the largest [Rules.DrawLimit].
	MaxDrawLimit = 126
)

var presets = map[string]Rules{
	"standard":   {},
	"wmd":        {SafeMills: true, DoubleCapture: true},
	"tournament": {SafeMills: true, DoubleCapture: true, DrawLimit: 100},
	"morabaraba": {Board: DiagonalBoard},
	"lasker":     {Lasker: true},
}

// ParseRules reads what [Rules.String] writes: one of "standard", "wmd",
// "tournament", "morabaraba" and "lasker", then any of "+safe-mills",
// "+double-capture", "+wmd" for both of those, "+no-flying" and "+limit-N".
func ParseRules(name string) (Rules, error) {
	var r Rules
	for i, word := range strings.Split(strings.ToLower(strings.TrimSpace(name)), "+") {
		preset, isPreset := presets[word]
		limit, err := strconv.Atoi(strings.TrimPrefix(word, "limit-"))
		switch k := slices.Index(switchNames, word); {
		case isPreset && i == 0:
			r = preset
		case word == "wmd":
			r.SafeMills, r.DoubleCapture = true, true
		case k >= 0:
			*r.switches()[k] = true
		case err == nil && strings.HasPrefix(word, "limit-"):
			r.DrawLimit = limit
		default:
			return Rules{}, fmt.Errorf("unknown rules %.60q: choose standard, wmd, tournament, morabaraba or lasker", name)
		}
	}
	return r, r.Validate()
}

// switchNames are the words for the switches that [Rules.switches] lists.
var switchNames = []string{"safe-mills", "double-capture", "no-flying"}

func (r *Rules) switches() []*bool { return []*bool{&r.SafeMills, &r.DoubleCapture, &r.NoFlying} }

// String names the rules in a form that is fit for a file name, such as "wmd"
// or "standard+no-flying+limit-50". No name is longer than the 48 bytes that a pack has for it.
func (r Rules) String() string {
	name := "standard"
	switch {
	case r == presets["tournament"]:
		return "tournament"
	case r.Board == DiagonalBoard:
		name = "morabaraba"
	case r.SafeMills && r.DoubleCapture:
		name, r.SafeMills, r.DoubleCapture = "wmd", false, false
	}
	if r.Lasker {
		name = strings.TrimSuffix("lasker+"+name, "+standard")
	}
	for k, on := range r.switches() {
		if *on {
			name += "+" + switchNames[k]
		}
	}
	if r.DrawLimit != 0 {
		name += "+limit-" + strconv.Itoa(r.DrawLimit)
	}
	return name
}

// Validate reports whether the switches make a game. The other methods assume that they do.
func (r Rules) Validate() error {
	switch {
	case r.Board > DiagonalBoard:
		return fmt.Errorf("there is no board number %d", r.Board)
	case r.DrawLimit < 0 || r.DrawLimit > MaxDrawLimit:
		return fmt.Errorf("the draw limit is %d: it must be from 1 to %d plies, or 0 for none", r.DrawLimit, MaxDrawLimit)
	case r.DoubleCapture && r.Board == DiagonalBoard:
		return errors.New("double captures do not go with Morabaraba's board, where one move can close three mills: leave out one of the two")
	case r.Lasker && r.Board == DiagonalBoard:
		return errors.New("the rules of Lasker Morris do not go with Morabaraba's board: choose one of the two")
	}
	return nil
}

// Men returns the number of men with which each side starts.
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

// Takeable returns those of a side's men that a mill may take.
func (r Rules) Takeable(men Set) Set {
	if loose := men &^ r.Board.InMills(men); loose != 0 || r.SafeMills {
		return loose
	}
	return men
}

// Flies reports whether a side with these men and none in hand may move to any empty point.
func (r Rules) Flies(men Set) bool { return r.flies(men.Len()) }

// FliesIn reports whether the mover of a sector may shift a man to any empty point.
func (r Rules) FliesIn(s Sector) bool { return r.Shifts(s) && r.flies(s.Mover+s.MoverHand) }

// flies is given the number of a side's men, on the board and in hand.
func (r Rules) flies(total int) bool { return !r.NoFlying && total == MinMen }

// captures returns how many men a man that has just landed on p may take.
func (r Rules) captures(men Set, p Point) int {
	if r.DoubleCapture {
		return r.Board.millsAt(men, p)
	}
	return min(r.Board.millsAt(men, p), 1)
}
