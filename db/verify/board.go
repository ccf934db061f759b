package verify

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"morris/engine"
)

// The board, stated afresh. Each line is a mill, and a path from its middle point to either end.
const (
	// pointNames is in the order of the bits of an [engine.Set].
	pointNames = "a7 d7 g7 g4 g1 d1 a1 a4  b6 d6 f6 f4 f2 d2 b2 b4  c5 d5 e5 e4 e3 d3 c3 c4"
	plainLines = `a7-d7-g7  b6-d6-f6  c5-d5-e5  a4-b4-c4  e4-f4-g4  c3-d3-e3  b2-d2-f2  a1-d1-g1
	              a7-a4-a1  b6-b4-b2  c5-c4-c3  d7-d6-d5  d3-d2-d1  e5-e4-e3  f6-f4-f2  g7-g4-g1`
	diagonalLines = "a7-b6-c5  g7-f6-e5  g1-f2-e3  a1-b2-c3"

	points                = 24
	wholeBoard engine.Set = 1<<points - 1
)

var names = strings.Fields(pointNames)

// pointNamed returns the set of one point. Throughout the package, that is how a point is held.
func pointNamed(name string) engine.Set {
	return 1 << slices.Index(names, name)
}

func count(men engine.Set) int { return bits.OnesCount32(uint32(men)) }

func number(point engine.Set) int { return bits.TrailingZeros32(uint32(point)) }

// each returns an iterator over the single points of a set.
func each(men engine.Set) iter.Seq[engine.Set] {
	return func(yield func(engine.Set) bool) {
		for men != 0 && yield(men&-men) {
			men &= men - 1
		}
	}
}

// A symmetry gives the image of each point.
type symmetry [points]engine.Set

// ringSymmetries is the number of symmetries that leave each ring in its place. They come first.
const ringSymmetries = 8

// symmetries begins with the identity. The second half is the first with the outer and the inner ring exchanged.
var symmetries = func() (all [2 * ringSymmetries]symmetry) {
	for i := range all {
		for p, name := range names {
			x, y := int(name[0])-'d', int(name[1])-'4' // from the centre of the board
			if i&1 != 0 {
				x = -x
			}
			if i&2 != 0 {
				y = -y
			}
			if i&4 != 0 {
				x, y = y, x
			}
			if radius := max(x, -x, y, -y); i >= ringSymmetries {
				x, y = x/radius*(4-radius), y/radius*(4-radius)
			}
			all[i][p] = pointNamed(string([]byte{byte('d' + x), byte('4' + y)}))
		}
	}
	return all
}()

func (y *symmetry) of(men engine.Set) (image engine.Set) {
	for man := range each(men) {
		image |= y[number(man)]
	}
	return image
}

func (y *symmetry) position(p engine.Position) engine.Position {
	p.Men = [2]engine.Set{y.of(p.Men[0]), y.of(p.Men[1])}
	return p
}
