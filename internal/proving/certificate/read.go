package certificate

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

const (
	magic     = "morris certificate "
	maxHeader = 512
)

// Format 2 is format 1 with one more line.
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

var laterFormat = regexp.MustCompile(`^` + magic + `([3-9]|\d\d+)\n`)

// ErrUnreadable means that a file is no certificate, or a damaged one, or one of a later format.
var ErrUnreadable = errors.New("cannot read the certificate")

func unreadable(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrUnreadable, fmt.Sprintf(format, args...))
}

// Read decodes a certificate of so many bytes. Nothing is proved until [Certificate.Check] passes.
// It stops at the first fault, and takes memory only for entries that it has read, whatever a count says.
func Read(file io.Reader, size int64) (*Certificate, error) {
	const damaged = ", so it is damaged or cut: copy or extract it again"
	sum := sha256.New()
	body := numbers{Reader: bufio.NewReaderSize(io.TeeReader(io.LimitReader(file, size-sha256.Size), sum), 1<<16)}
	start, err := body.Peek(maxHeader)
	fields := header.FindStringSubmatch(string(start))
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case !bytes.HasPrefix(start, []byte(magic)):
		return nil, unreadable(`it is not a certificate: "morris prove --out FILE" writes one`)
	case laterFormat.Match(start):
		return nil, unreadable("it has a newer format: check it with a later release")
	case fields == nil:
		return nil, unreadable("its header is malformed" + damaged)
	}
	c := &Certificate{index: map[groupKey]int{}}
	if err := c.readHeader(fields); err != nil {
		return nil, err
	}
	_, _ = body.Discard(len(fields[0])) // which cannot fail, as Peek has buffered it
	for body.more() {
		if !c.readGroup(&body) {
			return nil, unreadable("its list is malformed after %d positions"+damaged, c.Len())
		}
	}
	var stored [sha256.Size]byte
	if _, err := io.ReadFull(file, stored[:]); err != nil || !bytes.Equal(stored[:], sum.Sum(nil)) {
		return nil, unreadable("it fails its checksum" + damaged)
	}
	return c, nil
}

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
		c.root.left = int32(c.DrawLimit - number(13))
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
	*bufio.Reader
	bad bool // a number was missing or too large
}

func (n *numbers) more() bool {
	_, err := n.Peek(1)
	return err == nil
}

func (n *numbers) next(most int) int {
	value, err := binary.ReadUvarint(n.Reader)
	if err != nil || value > uint64(most) {
		n.bad = true
		return 0
	}
	return int(value)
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
	position := c.Position
	if r := c.root; r.men|r.others == 0 {
		uneven := fmt.Sprintf("for %s and %d for %s", c.mover, r.otherHand, c.other)
		position += fmt.Sprintf(" (the empty board, with %d men %s)", r.hand, either(r.hand == r.otherHand, "a side", uneven))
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
