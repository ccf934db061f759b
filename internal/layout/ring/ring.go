// Package ring numbers the ways to fill one ring of eight points with the
// mover's and the opponent's men. The index and the solver see a position as
// three such fillings.
//
// The order of the numbers is part of the file format. It keeps the images of a
// filling within one aligned group of 16, so that a symmetry of a whole row of cells
// is a byte shuffle.
package ring

import (
	"cmp"
	"math/bits"
	"slices"

	"morris/engine"
)

// A State is the number of a filling. The states of one shape are consecutive.
type State uint16

// A Shape stands for a pair of counts: the mover's men on a ring and the
// opponent's. Shapes with fewer states come first.
type Shape uint8

// A Symmetry is one of the square's eight symmetries, numbered as in
// [engine.Symmetry], plus [SwapSides] if the two sides also change places.
type Symmetry uint8

// The sizes of the three ranges, and their special members.
const (
	States     = 6561 // 3⁸
	Shapes     = 45
	Symmetries = 16

	// Codes bounds [Code]. It is a power of two, which spares tables their bounds checks.
	Codes = 8192

	// MaxWidth is the most states that a shape has.
	MaxWidth = 560

	NoShape   Shape    = Shapes
	SwapSides Symmetry = 8
)

type stateInfo struct {
	mover, opponent uint8
	shape           Shape
	rank            uint16
}

type shapeInfo struct {
	mover, opponent int
	first           State
	width           int
}

var (
	states  [States]stateInfo
	shapes  [Shapes + 1]shapeInfo
	shapeOf [9][9]Shape
	ternary [8][256]uint16 // the image of a byte's bits, as digits in base 3
	byCode  [Codes]State
	images  [Symmetries][States]State
	product [Symmetries][Symmetries]Symmetry
)

func init() {
	numberShapes()
	numberStates()
	for t := range Symmetry(Symmetries) {
		for s, info := range states {
			images[t][s] = Of(t.apply(info.mover, info.opponent))
		}
	}
	asymmetric := Of(0b011, 0b1000)
	for a := range Symmetry(Symmetries) {
		for b := range Symmetry(Symmetries) {
			for asymmetric.Image(product[a][b]) != asymmetric.Image(a).Image(b) {
				product[a][b]++
			}
		}
	}
}

func numberShapes() {
	factorial := [...]int{1, 1, 2, 6, 24, 120, 720, 5040, 40320}
	list := shapes[:0]
	for m := range 9 {
		for o := range 9 - m {
			list = append(list, shapeInfo{mover: m, opponent: o, width: factorial[8] / factorial[m] / factorial[o] / factorial[8-m-o]})
		}
	}
	// A shape lies next to the one with the sides swapped, so a swap seldom changes which of two is lesser.
	slices.SortFunc(list, func(a, b shapeInfo) int {
		return cmp.Or(a.width-b.width, a.mover+a.opponent-b.mover-b.opponent, min(a.mover, a.opponent)-min(b.mover, b.opponent), a.mover-b.mover)
	})
	for s, info := range list {
		shapeOf[info.mover][info.opponent] = Shape(s)
		shapes[s+1].first = shapes[s].first + State(info.width)
	}
}

// numberStates orders fillings by shape, then by family (the images under all
// 16 symmetries), with large families first. A family's size is a power of two.
func numberStates() {
	for t := range ternary {
		for points := range ternary[t] {
			image, _ := Symmetry(t).apply(uint8(points), 0)
			for p := 7; p >= 0; p-- {
				ternary[t][points] = 3*ternary[t][points] + uint16(image>>p&1)
			}
		}
	}
	keys := make([]uint64, 0, States)
	for bitsOfBoth := range 1 << 16 {
		mover, opponent := uint8(bitsOfBoth), uint8(bitsOfBoth>>8)
		if mover&opponent != 0 {
			continue
		}
		least, fixing := bitsOfBoth, 0
		for t := range Symmetry(Symmetries) {
			m, o := t.apply(mover, opponent)
			least = min(least, int(o)<<8|int(m))
			if m == mover && o == opponent {
				fixing++
			}
		}
		shape := ShapeOf(bits.OnesCount8(mover), bits.OnesCount8(opponent))
		keys = append(keys, uint64(shape)<<40|uint64(fixing)<<32|uint64(least)<<16|uint64(bitsOfBoth))
	}
	slices.Sort(keys)
	for s, key := range keys {
		mover, opponent, shape := uint8(key), uint8(key>>8), Shape(key>>40)
		states[s] = stateInfo{mover, opponent, shape, uint16(State(s) - shape.First())}
		byCode[Code(mover, opponent, 0)] = State(s)
	}
}

// Code reads the image of a filling under one of the square's symmetries as a number in base 3.
func Code(mover, opponent uint8, t Symmetry) uint {
	digits := &ternary[t%8]
	return (uint(digits[mover]) + 2*uint(digits[opponent])) % Codes
}

// Of returns the state with men on these points, which must not overlap.
func Of(mover, opponent uint8) State { return byCode[Code(mover, opponent, 0)] }

// Mover returns the points of the mover's men.
func (s State) Mover() uint8 { return states[s].mover }

// Opponent returns the points of the opponent's men.
func (s State) Opponent() uint8 { return states[s].opponent }

// Empty returns the points without a man.
func (s State) Empty() uint8 { return ^(s.Mover() | s.Opponent()) }

// Shape returns the state's shape.
func (s State) Shape() Shape { return states[s].shape }

// Rank returns the state's place among those of its shape.
func (s State) Rank() int { return int(states[s].rank) }

// Image returns the state's image.
func (s State) Image(t Symmetry) State { return images[t%Symmetries][s] }

// ShapeOf returns the shape with these counts, or [NoShape] if no ring holds them.
func ShapeOf(mover, opponent int) Shape {
	if mover < 0 || opponent < 0 || mover+opponent > 8 {
		return NoShape
	}
	return shapeOf[mover][opponent]
}

// Men returns the two counts.
func (s Shape) Men() (mover, opponent int) { return shapes[s].mover, shapes[s].opponent }

// Plus returns the shape with more or fewer men, or [NoShape].
func (s Shape) Plus(mover, opponent int) Shape {
	return ShapeOf(shapes[s].mover+mover, shapes[s].opponent+opponent)
}

// Swapped returns the shape with the two counts exchanged.
func (s Shape) Swapped() Shape { return shapeOf[shapes[s].opponent][shapes[s].mover] }

// Width returns the number of states of the shape.
func (s Shape) Width() int { return shapes[s].width }

// First returns the shape's state of rank 0.
func (s Shape) First() State { return shapes[s].first }

// State returns the shape's state of the given rank.
func (s Shape) State(rank int) State { return shapes[s].first + State(rank) }

// Then returns the symmetry that equals t followed by u.
func (t Symmetry) Then(u Symmetry) Symmetry { return product[t][u] }

func (t Symmetry) apply(mover, opponent uint8) (uint8, uint8) {
	if t&SwapSides != 0 {
		mover, opponent = opponent, mover
	}
	both := engine.Symmetry(t & 7).Apply(engine.Set(mover) | engine.Set(opponent)<<8)
	return uint8(both), uint8(both >> 8)
}
