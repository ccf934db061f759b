package certificate

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// A set of points has bit i set for points[i].
type set uint32

const everyPoint set = 1<<24 - 1

var (
	// points runs clockwise round the outer ring, the middle one and the inner one.
	points = strings.Fields("a7 d7 g7 g4 g1 d1 a1 a4  b6 d6 f6 f4 f2 d2 b2 b4  c5 d5 e5 e4 e3 d3 c3 c4")
	// readingOrder is that of a position in words.
	readingOrder = pointList("a7 d7 g7  b6 d6 f6  c5 d5 e5  a4 b4 c4  e4 f4 g4  c3 d3 e3  b2 d2 f2  a1 d1 g1")
)

// Each line is both a mill and a path.
const (
	plainLines = `a7-d7-g7 b6-d6-f6 c5-d5-e5 a4-b4-c4 e4-f4-g4 c3-d3-e3 b2-d2-f2 a1-d1-g1
		a7-a4-a1 b6-b4-b2 c5-c4-c3 d7-d6-d5 d3-d2-d1 e5-e4-e3 f6-f4-f2 g7-g4-g1`
	diagonalLines = ` a7-b6-c5 g7-f6-e5 a1-b2-c3 g1-f2-e3`
)

func point(name string) set { return 1 << slices.Index(points, name) }

func pointList(names string) (list []set) {
	for name := range strings.FieldsSeq(names) {
		list = append(list, point(name))
	}
	return list
}

func (s set) count() int { return bits.OnesCount32(uint32(s)) }

// first returns the number of the set's lowest point.
func (s set) first() int { return bits.TrailingZeros32(uint32(s)) }

// each yields the points of the set, each as a set of its own.
func (s set) each() iter.Seq[set] {
	return func(yield func(set) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest & -rest) {
				return
			}
		}
	}
}

type board struct {
	lines      []set
	through    [24][]set // the lines through each point
	neighbours [24]set
}

func newBoard(lines string) (b board) {
	for line := range strings.FieldsSeq(lines) {
		three := pointList(strings.ReplaceAll(line, "-", " "))
		start, middle, end := three[0], three[1], three[2]
		mill := start | middle | end
		b.lines = append(b.lines, mill)
		for p := range mill.each() {
			b.through[p.first()] = append(b.through[p.first()], mill)
		}
		b.neighbours[start.first()] |= middle
		b.neighbours[middle.first()] |= start | end
		b.neighbours[end.first()] |= middle
	}
	return b
}

// mapPoint applies one of the 16 symmetries. Each of the four steps maps lines to lines, on both boards.
func mapPoint(symmetry int, name string) string {
	x, y := int(name[0])-'d', int(name[1])-'4'
	if symmetry&1 != 0 {
		x = -x
	}
	if symmetry&2 != 0 {
		y = -y
	}
	if symmetry&4 != 0 {
		x, y = y, x
	}
	if symmetry&8 != 0 { // the outer and the inner ring change places
		ring := max(x, -x, y, -y)
		x, y = x/ring*(4-ring), y/ring*(4-ring)
	}
	return string([]byte{byte('d' + x), byte('4' + y)})
}

// images holds, for each symmetry, the image of each value of each of a set's three bytes.
var images = func() (table [16][3][256]set) {
	for i, name := range points {
		for symmetry := range 16 {
			image := point(mapPoint(symmetry, name))
			for value := range 256 {
				if value>>(i%8)&1 != 0 {
					table[symmetry][i/8][value] |= image
				}
			}
		}
	}
	return table
}()

func (s set) image(symmetry int) set {
	table := &images[symmetry]
	return table[0][uint8(s)] | table[1][uint8(s>>8)] | table[2][uint8(s>>16)]
}

// least returns the least image of a set, and appends each symmetry that gives it to an empty list.
func (s set) least(symmetries []int) (set, []int) {
	least := s
	for symmetry := range images {
		least = min(least, s.image(symmetry))
	}
	for symmetry := range images {
		if s.image(symmetry) == least {
			symmetries = append(symmetries, symmetry)
		}
	}
	return least, symmetries
}

// A bitmap holds any sets.
type bitmap [1 << 24 / 64]uint64

func (b *bitmap) has(s set) bool { return b[s/64]>>(s%64)&1 != 0 }

func (b *bitmap) add(s set) { b[s/64] |= 1 << (s % 64) }

// empty clears a bitmap that holds no sets but those of some lists.
func (b *bitmap) empty(lists ...[]set) {
	for _, list := range lists {
		for _, s := range list {
			b[s/64] = 0
		}
	}
}
