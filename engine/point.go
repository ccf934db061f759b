// Package engine states the rules of Nine Men's Morris and its variants: the
// board, positions, moves, and how they are written.
//
// Every type but [Game] is a small value, and safe for concurrent use. The
// zero [Rules] is the standard game.
//
// No call panics. Given a value that is none of its type's, such as a third
// [Color], a function that returns an error reports it, and any other gives a
// result with no meaning. [Rules.Validate] and [Rules.Check] tell beforehand.
package engine

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// A Point is one of the 24 places where a man can stand. Points are numbered
// ring by ring from the outside in, each ring clockwise from its top left corner.
type Point uint8

const (
	// Points is the number of points on the board.
	Points = 24
	// NoPoint marks the absent part of a [Move].
	NoPoint Point = Points
)

var pointNames = strings.Fields("a7 d7 g7 g4 g1 d1 a1 a4  b6 d6 f6 f4 f2 d2 b2 b4  c5 d5 e5 e4 e3 d3 c3 c4")

var readingOrder = [Points]Point{0, 1, 2, 8, 9, 10, 16, 17, 18, 7, 15, 23, 19, 11, 3, 22, 21, 20, 14, 13, 12, 6, 5, 4}

// ReadingOrder returns the points row by row from the top left: a7 d7 g7 b6 and so on.
func ReadingOrder() [Points]Point { return readingOrder }

// ParsePoint reads a name such as "d6", in either case.
func ParsePoint(name string) (Point, error) {
	if p := slices.Index(pointNames, strings.ToLower(name)); p >= 0 {
		return Point(p), nil
	}
	return NoPoint, fmt.Errorf("%.20q is not a point of the board: points have names such as a7, d6 and e3", name)
}

// String returns the point's name, such as "d6".
func (p Point) String() string {
	if p >= Points {
		return "-"
	}
	return pointNames[p]
}

// Set returns the set of p alone, which is empty for [NoPoint].
func (p Point) Set() Set { return 1 << p & AllPoints }

// A Set of points has bit p set for each point p in it.
type Set uint32

// AllPoints is the whole board.
const AllPoints Set = 1<<Points - 1

// Has reports whether p is in the set.
func (s Set) Has(p Point) bool { return s&p.Set() != 0 }

// Len returns the number of points in the set.
func (s Set) Len() int { return bits.OnesCount32(uint32(s)) }

// All yields the points of the set in rising order.
func (s Set) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Point(bits.TrailingZeros32(uint32(rest)))) {
				return
			}
		}
	}
}

// String lists the points in reading order, with blanks between them.
func (s Set) String() string {
	var names []string
	for _, p := range readingOrder {
		if s.Has(p) {
			names = append(names, p.String())
		}
	}
	return strings.Join(names, " ")
}
