package certificate

import (
	"cmp"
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

// Format 1 lacks the line about Lasker Morris. Format 3 adds a line for each later rule that is in force.
var header = regexp.MustCompile(`^` + magic + `(?:1|(?P<format>[23])
lasker (?P<lasker>true|false))
diagonals (?P<diagonals>true|false)
safe-mills (?P<safe>true|false)
double-capture (?P<double>true|false)
flying (?P<flying>true|false)
draw-limit (?P<limit>\d{1,3})
(?P<later>(?:no-protection (?P<unprotected>true)
)?(?:fly-at (?P<fliers>[45])
)?(?:blocked (?P<blocked>passes|draws)
)?(?:full-board (?P<full>loses|draws)
)?)position (?P<position>(?P<board>[WB.]{24}) (?P<turn>[wb]) (?P<white>\d\d?) (?P<black>\d\d?)(?: (?P<owed>xx?))?(?: (?P<counter>\d{1,5}))?)
result (?P<result>draw|win|loss)
plies (?P<plies>\d{1,4})
`)

func (c *Certificate) readHeader(fields []string) error {
	text := func(name string) string { return fields[header.SubexpIndex(name)] }
	on := func(name string) bool { return text(name) == "true" }
	number := func(name string) int {
		n, _ := strconv.Atoi(text(name)) // digits, or else empty for 0
		return n
	}
	if (text("later") != "") != (text("format") == "3") || on("safe") && on("unprotected") || !on("flying") && text("fliers") != "" {
		return unreadable("the rules in its header do not go together, or not with its format")
	}
	c.Lasker, c.Diagonals, c.SafeMills, c.NoProtection = on("lasker"), on("diagonals"), on("safe"), on("unprotected")
	c.DoubleCapture, c.FlyAt, c.DrawLimit = on("double"), either(on("flying"), max(3, number("fliers")), 0), number("limit")
	c.Position, c.counter, c.Result, c.Plies = text("position"), number("counter"), text("result"), number("plies")
	c.board = newBoard(plainLines)
	if c.Diagonals {
		c.board = newBoard(plainLines + diagonalLines)
	}

	c.root = state{hand: uint8(number("white")), otherHand: uint8(number("black")), owed: uint8(len(text("owed"))), left: forever}
	c.mover, c.other = "White", "Black"
	if text("turn") == "b" {
		c.mover, c.other = c.other, c.mover
		c.root.hand, c.root.otherHand = c.root.otherHand, c.root.hand
	}
	for i, symbol := range []byte(text("board")) {
		switch symbol {
		case c.mover[0]:
			c.root.men |= readingOrder[i]
		case c.other[0]:
			c.root.others |= readingOrder[i]
		}
	}

	// A full board is a draw unless the header says otherwise. Where the men cannot fill it, the board's usual rule is assumed.
	c.Blocked, c.FullBoard = cmp.Or(text("blocked"), "loses"), cmp.Or(text("full"), either(c.Diagonals || c.root.all() == len(points), "draws", "loses"))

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
	fliers := either(c.FlyAt == 3, "three men fly", fmt.Sprintf("%d men or fewer fly", c.FlyAt))
	rules := []string{
		"a side with two men loses, and one with no move " + c.Blocked,
		either(c.Diagonals, "the board has diagonals", "the plain board"),
		either(c.NoProtection, "men in mills may be taken like any others",
			either(c.SafeMills, "men in mills are always safe", "men in mills are safe unless all are in mills")),
		either(c.DoubleCapture, "two mills at once take two men", "a move takes one man at most"),
		either(c.FlyAt > 0, fliers+either(c.Lasker, ", those in hand counted", ""), "no flying"),
		either(c.DrawLimit > 0, fmt.Sprintf("a draw after %d plies without a capture", c.DrawLimit), "no draw limit"),
	}
	if c.Lasker {
		rules = append(rules, "a side with men in hand may place one or move one")
	}
	if c.root.all() == len(points) {
		rules = append(rules, "on a full board the side to move "+c.FullBoard)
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

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
