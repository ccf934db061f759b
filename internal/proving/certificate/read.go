package certificate

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
)

const (
	maxBytes  = 2 << 30
	magic     = "morris certificate "
	maxHeader = 512
)

var header = regexp.MustCompile(`^` + magic + `1
diagonals (true|false)
safe-mills (true|false)
double-capture (true|false)
flying (true|false)
draw-limit (\d{1,3})
position (([WB.]{24}) ([wb]) (\d\d?) (\d\d?)(?: (xx?))?(?: (\d{1,5}))?)
result (draw|win|loss)
plies (\d{1,4})
`)

// ErrUnreadable means that a file is no certificate, or a damaged one, or one of a later format.
var ErrUnreadable = errors.New("cannot read the certificate")

func unreadable(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnreadable, fmt.Sprintf(format, args...))
}

// ReadFile is [Read] for a file.
func ReadFile(path string) (*Certificate, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxBytes) {
		return nil, unreadable("it must be a plain file of at most 2 GiB")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Read(data)
}

// Read decodes a certificate. Nothing is proved until [Certificate.Check] passes.
// No count in the data makes it allocate: it takes memory only for entries that it has read.
func Read(data []byte) (*Certificate, error) {
	end := len(data) - sha256.Size
	switch {
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, unreadable(`it is not a certificate: "morris prove --out FILE" writes one`)
	case end < 0 || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]):
		return nil, unreadable("it fails its checksum, so it is damaged or cut: copy or extract it again")
	case !bytes.HasPrefix(data, []byte(magic+"1\n")):
		return nil, unreadable("it has a newer format: check it with a later release")
	}
	fields := header.FindStringSubmatch(string(data[:min(end, maxHeader)]))
	if fields == nil {
		return nil, unreadable("its header is malformed")
	}
	c := &Certificate{index: map[groupKey]int{}}
	if err := c.readHeader(fields); err != nil {
		return nil, err
	}
	for body := (numbers{data: data[len(fields[0]):end]}); len(body.data) > 0; {
		if !c.readGroup(&body) {
			return nil, unreadable("its list of positions is malformed before byte %d", end-len(body.data))
		}
	}
	return c, nil
}

func (c *Certificate) readHeader(fields []string) error {
	number := func(field int) int {
		n, _ := strconv.Atoi(fields[field]) // digits, or else empty for 0
		return n
	}
	c.Diagonals, c.SafeMills = fields[1] == "true", fields[2] == "true"
	c.DoubleCapture, c.Flying = fields[3] == "true", fields[4] == "true"
	c.DrawLimit, c.Position, c.Result, c.Plies = number(5), fields[6], fields[13], number(14)
	c.board = newBoard(plainLines)
	if c.Diagonals {
		c.board = newBoard(plainLines + diagonalLines)
	}

	c.root = state{hand: uint8(number(9)), otherHand: uint8(number(10)), owed: uint8(len(fields[11])), left: forever}
	c.mover, c.other = "White", "Black"
	if fields[8] == "b" {
		c.mover, c.other = c.other, c.mover
		c.root.hand, c.root.otherHand = c.root.otherHand, c.root.hand
	}
	for i, symbol := range []byte(fields[7]) {
		switch symbol {
		case c.mover[0]:
			c.root.men |= 1 << i
		case c.other[0]:
			c.root.others |= 1 << i
		}
	}

	switch {
	case c.decisive() && c.DrawLimit == 0:
		c.root.left = int32(c.Plies) // a limit that the winner accepts, and no capture lifts
	case c.Plies != 0:
		return unreadable("its header gives plies for a claim that has none")
	case c.DrawLimit > 0:
		c.root.left = int32(c.DrawLimit - number(12))
	}
	return nil
}

func (c *Certificate) readGroup(body *numbers) bool {
	g := group{start: len(c.others)}
	g.hand, g.otherHand, g.men = uint8(body.next(99)), uint8(body.next(99)), set(body.next(int(everyPoint)))
	others := set(0)
	for i := range body.next(int(everyPoint)) {
		step, plies := set(body.next(int(everyPoint-others))), forever
		if c.decisive() || c.DrawLimit > 0 {
			plies = body.next(9999)
		}
		if others += step; body.bad || others&g.men != 0 || i > 0 && step == 0 {
			return false
		}
		c.others, c.entryPlies = append(c.others, others), append(c.entryPlies, uint16(plies))
	}
	g.end, g.otherCount = len(c.others), uint8(others.count())
	if _, repeated := c.index[g.groupKey]; repeated || g.start == g.end {
		return false
	}
	c.index[g.groupKey], c.groups = len(c.groups), append(c.groups, g)
	return !body.bad
}

// numbers is a run of unsigned varints.
type numbers struct {
	data []byte
	bad  bool // a number was missing or too large
}

func (n *numbers) next(most int) int {
	value, size := binary.Uvarint(n.data)
	if size <= 0 || value > uint64(most) {
		n.bad = true
		return 0
	}
	n.data = n.data[size:]
	return int(value)
}

// Claim states the rules, the position and the result that [Certificate.Check] proves, a line each.
func (c *Certificate) Claim() string {
	rules := []string{
		either(c.Diagonals, "the board has diagonals", "the plain board"),
		either(c.SafeMills, "men in mills are always safe", "men in mills are safe unless all are in mills"),
		either(c.DoubleCapture, "two mills at once take two men", "a move takes one man at most"),
		either(c.Flying, "three men fly", "no flying"),
		either(c.DrawLimit > 0, fmt.Sprintf("a draw after %d plies without a capture", c.DrawLimit), "no draw limit"),
	}
	position := c.Position
	if r := c.root; r.men|r.others == 0 && r.hand == r.otherHand {
		position += fmt.Sprintf(" (the empty board, with %d men a side)", r.hand)
	}
	result := "a draw: neither side can force a win"
	if c.decisive() {
		within := fmt.Sprintf("in at most %d %s", c.Plies, either(c.Plies == 1, "ply", "plies"))
		result = either(c.Result == "win", c.mover, c.other) + " wins " + either(c.DrawLimit > 0, "in spite of the draw limit", within)
	}
	return fmt.Sprintf("Rules:    %s\nPosition: %s\nResult:   %s", strings.Join(rules, "; "), position, result)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
