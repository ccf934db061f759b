package certificate

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

const (
	magic     = "morris certificate "
	maxHeader = 512
)

// Format 1 lacks the line about Lasker Morris.
var header = regexp.MustCompile(`^` + magic + `(?:1|2
lasker (true|false))
diagonals (true|false)
safe-mills (true|false)
double-capture (true|false)
flying (true|false)
draw-limit (\d{1,3})
position (([WB.]{24}) ([wb]) (\d\d?) (\d\d?)(?: (xx?))?(?: (\d{1,5}))?)
result (draw|win|loss)
plies (\d{1,4})
`)

func (c *Certificate) readHeader(fields []string) error {
	number := func(field int) int {
		n, _ := strconv.Atoi(fields[field]) // digits, or else empty for 0
		return n
	}
	c.Lasker, c.Diagonals, c.SafeMills = fields[1] == "true", fields[2] == "true", fields[3] == "true"
	c.DoubleCapture, c.Flying = fields[4] == "true", fields[5] == "true"
	c.DrawLimit, c.Position, c.Result, c.Plies = number(6), fields[7], fields[14], number(15)
	c.board = newBoard(plainLines)
	if c.Diagonals {
		c.board = newBoard(plainLines + diagonalLines)
	}

	c.root = state{hand: uint8(number(10)), otherHand: uint8(number(11)), owed: uint8(len(fields[12])), left: forever}
	c.mover, c.other = "White", "Black"
	if fields[9] == "b" {
		c.mover, c.other = c.other, c.mover
		c.root.hand, c.root.otherHand = c.root.otherHand, c.root.hand
	}
	for i, symbol := range []byte(fields[8]) {
		switch symbol {
		case c.mover[0]:
			c.root.men |= readingOrder[i]
		case c.other[0]:
			c.root.others |= readingOrder[i]
		}
	}

	c.counter = number(13)
	switch why := c.impossible(c.root); {
	case why != "":
		return unreadable("its position is impossible: %s", why)
	case c.counter > math.MaxUint16:
		return unreadable("its position is impossible: the counter is above %d", math.MaxUint16)
	case c.decisive() && c.DrawLimit == 0:
		c.root.left = int32(c.Plies) // a limit that the winner accepts, and no capture lifts
	case c.Plies != 0:
		return unreadable("its header gives plies for a claim that has none")
	case c.DrawLimit > 0:
		c.root.left = int32(c.DrawLimit - c.counter)
	}
	return nil
}

// Claim states the rules, the position and the result that [Certificate.Check] proves, a line each.
func (c *Certificate) Claim() string {
	rules := []string{
		either(c.Diagonals, "the board has diagonals", "the plain board"),
		either(c.SafeMills, "men in mills are always safe", "men in mills are safe unless all are in mills"),
		either(c.DoubleCapture, "two mills at once take two men", "a move takes one man at most"),
		either(c.Flying, "three men fly"+either(c.Lasker, ", those in hand counted", ""), "no flying"),
		either(c.DrawLimit > 0, fmt.Sprintf("a draw after %d plies without a capture", c.DrawLimit), "no draw limit"),
	}
	if c.Lasker {
		rules = append(rules, "a side with men in hand may place one or move one")
	}
	r, position := c.root, c.mover+" to move"
	switch even := r.hand == r.otherHand; {
	case r.owed > 0:
		position = c.mover + " to take " + either(r.owed == 1, "a man", "two men")
	case c.DrawLimit > 0 && c.counter > 0:
		position += fmt.Sprintf(", with %d of the limit's %d plies gone", c.counter, c.DrawLimit)
	case r.men|r.others == 0:
		uneven := fmt.Sprintf("for %s and %d for %s", c.mover, r.otherHand, c.other)
		position = fmt.Sprintf("the empty board, with %d men %s%s", r.hand, either(even, "a side", uneven), either(c.mover == "White", "", "; Black begins"))
	}
	result := "a draw: neither side can force a win"
	if c.decisive() {
		within := fmt.Sprintf("in at most %d %s", c.Plies, either(c.Plies == 1, "ply", "plies"))
		result = either(c.Result == "win", c.mover, c.other) + " wins " + either(c.DrawLimit > 0, "in spite of the draw limit", within)
	}
	return fmt.Sprintf("Rules:    %s\nPosition: %s (%s)\nResult:   %s", strings.Join(rules, "; "), c.Position, position, result)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
