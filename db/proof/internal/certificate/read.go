package certificate

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"slices"
)

// This file needs no trust. It only hands the header to readHeader and positions to list,
// and whatever is listed is checked.

// These bound the memory that a file can ask for, as its list is compressed.
const maxPositions, maxGroups = 2_000_000_000, 50_000_000

var laterFormat = regexp.MustCompile(`^` + magic + `([4-9]|\d\d+)\n`)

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
	c := &Certificate{index: map[key][]*group{}}
	if err := c.readHeader(fields); err != nil {
		return nil, err
	}
	_, _ = body.Discard(len(fields[0])) // which cannot fail, as Peek has buffered it
	readGroup := c.readGroup1
	if fields[1] != "" && body.more() {
		unzipped, err := gzip.NewReader(body.Reader)
		if err != nil {
			return nil, unreadable("its list is malformed" + damaged)
		}
		body.Reader, readGroup = bufio.NewReaderSize(unzipped, 1<<16), c.readGroup2
	}
	for body.more() {
		if readGroup(&body); c.size > maxPositions || len(c.groups) > maxGroups {
			return nil, unreadable("it lists more than %d positions, or has more than %d groups", maxPositions, maxGroups)
		}
	}
	if body.bad {
		return nil, unreadable("its list is malformed after %d positions"+damaged, c.size)
	}
	var stored [sha256.Size]byte
	if _, err := io.ReadFull(file, stored[:]); err != nil || !bytes.Equal(stored[:], sum.Sum(nil)) {
		return nil, unreadable("it fails its checksum" + damaged)
	}
	for _, g := range c.groups {
		slices.Sort(g.held)
	}
	return c, nil
}

// A Group is listed positions that differ only in the held side's men, for another checker to take.
type Group struct {
	Hand, OtherHand uint8
	Others          uint32
	Held            []uint32 // rising, and all of as many men
}

// Groups yields the list, without the plies left.
func (c *Certificate) Groups(yield func(Group) bool) {
	for _, g := range c.groups {
		held := make([]uint32, len(g.held))
		for i, men := range g.held {
			held[i] = uint32(men)
		}
		if !yield(Group{g.hand, g.otherHand, uint32(g.others), held}) {
			return
		}
	}
}

// readGroup2 reads a group of format 2 or 3, in which the held side's men are given by their rank.
func (c *Certificate) readGroup2(body *numbers) {
	s := state{hand: uint8(body.next(99)), otherHand: uint8(body.next(99)), others: set(body.next(int(everyPoint))), left: c.readPlies(body)}
	free, count := everyPoint&^s.others, body.next(len(points))
	ways, rank := binomial[free.count()][count], -1
	body.sets = body.sets[:0]
	for n := body.next(ways); n > 0; n-- {
		if rank += 1 + body.next(ways-rank-2); body.bad {
			return
		}
		body.sets = append(body.sets, subset(free, count, rank))
	}
	if body.bad = body.bad || len(body.sets) == 0; !body.bad {
		c.list(s, body.sets...)
	}
}

// readGroup1 reads a group of format 1, which shares the held side's men, and numbers the points in reading order.
func (c *Certificate) readGroup1(body *numbers) {
	renumbered := func(number int) (s set) {
		for p := range set(number).each() {
			s |= readingOrder[p.first()]
		}
		return s
	}
	s := state{hand: uint8(body.next(99)), otherHand: uint8(body.next(99))}
	men, count, number := renumbered(body.next(int(everyPoint))), body.next(int(everyPoint)), 0
	for body.bad = body.bad || count == 0; count > 0 && !body.bad; count-- {
		number += body.next(int(everyPoint) - number)
		others := renumbered(number)
		least, symmetries := others.least(make([]int, 0, len(images)))
		s.others, s.left = least, c.readPlies(body)
		c.list(s, men.image(symmetries[0]))
		body.bad = body.bad || men&others != 0
	}
}

func (c *Certificate) readPlies(body *numbers) int32 {
	if !c.timed() {
		return 0
	}
	return int32(body.next(9999))
}

// binomial[n][k] counts the ways to choose k of n.
var binomial = func() (table [25][25]int) {
	for n := range table {
		table[n][0] = 1
		for k := 1; k <= n; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

// subset returns, of the sets of so many of the free points, the one that has rank lesser ones.
func subset(free set, count, rank int) (s set) {
	for count > 0 {
		last := set(1) << (bits.Len32(uint32(free)) - 1)
		free -= last
		if without := binomial[free.count()][count]; rank >= without {
			s, count, rank = s|last, count-1, rank-without
		}
	}
	return s
}

// numbers is a run of unsigned varints.
type numbers struct {
	*bufio.Reader
	bad  bool  // a number was missing or too large, or did not fit the others
	sets []set // room for a group
}

func (n *numbers) more() bool {
	_, err := n.Peek(1)
	n.bad = n.bad || err != nil && !errors.Is(err, io.EOF)
	return err == nil && !n.bad
}

func (n *numbers) next(most int) int {
	value, err := binary.ReadUvarint(n.Reader)
	if err != nil || most < 0 || value > uint64(most) {
		n.bad = true
		return 0
	}
	return int(value)
}
