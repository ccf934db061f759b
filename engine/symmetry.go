package engine

import "math/bits"

// A Symmetry maps the board onto itself, and so keeps the value of a position.
// Bit 2 mirrors left and right, bits 0 and 1 then count rotations by 90 degrees
// clockwise, and bit 3 exchanges the outer and the inner ring.
type Symmetry uint8

// Symmetries is the number of symmetries. They are numbered from 0, the identity.
const Symmetries = 16

// Apply returns the image of a set of points.
func (y Symmetry) Apply(s Set) Set {
	images, shift := &ringImages[y&7], y&8*2
	return Set(images[uint8(s)])<<shift | Set(images[uint8(s>>8)])<<8 | Set(images[uint8(s>>16)])<<(shift^16)
}

// Position returns the image of a position.
func (y Symmetry) Position(p Position) Position {
	p.Men = [2]Set{y.Apply(p.Men[White]), y.Apply(p.Men[Black])}
	return p
}

// Move returns the image of a move.
func (y Symmetry) Move(m Move) Move { return Move{y.point(m.From), y.point(m.To), y.Apply(m.Takes)} }

func (y Symmetry) point(p Point) Point {
	return min(Point(bits.TrailingZeros32(uint32(y.Apply(p.Set())))), NoPoint)
}

// Canonical returns the one image of p that all its images have in common, and so stands for their class.
func (p Position) Canonical() Position {
	least := p
	for y := range Symmetry(Symmetries) {
		q := y.Position(p)
		if q.Men[White] < least.Men[White] || q.Men[White] == least.Men[White] && q.Men[Black] < least.Men[Black] {
			least = q
		}
	}
	return least
}

// ringImages holds each set of a ring's points under the square's eight symmetries.
var ringImages = func() (images [8][256]uint8) {
	for turns := range 4 {
		for points := range 256 {
			// Reversal sends point i to 7-i, and the mirror sends it to 2-i.
			images[turns][points] = bits.RotateLeft8(uint8(points), 2*turns)
			images[4+turns][points] = bits.RotateLeft8(bits.Reverse8(uint8(points)), 3+2*turns)
		}
	}
	return images
}()
