package engine

import "slices"

// A Board says which points are joined. Each line of three points is both a
// path for men to slide along and a mill.
type Board uint8

const (
	// PlainBoard joins its three rings at the middle of each side.
	PlainBoard Board = iota
	// DiagonalBoard also joins them at the corners, as in Morabaraba.
	DiagonalBoard
)

// geometry is all that follows from the places where a board's rings are joined.
type geometry struct {
	spokes     Set
	lines      [][3]Point
	neighbours [256]Set      // for every value of a Point, so that no lookup needs a test
	partners   [Points][]Set // for each line through a point, its other two points
}

var boards = [...]geometry{PlainBoard: newGeometry(midpoints), DiagonalBoard: newGeometry(AllPoints)}

// midpoints are the middles of the rings' sides: every second point.
const midpoints Set = 0xAAAAAA

func (b Board) geometry() *geometry { return &boards[b&1] }

func newGeometry(spokes Set) geometry {
	g := geometry{spokes: spokes}
	for corner := Point(0); corner < Points; corner += 2 {
		g.lines = append(g.lines, [3]Point{corner, corner + 1, corner&^7 | (corner+2)&7})
	}
	for p := range (spokes & 0xFF).All() {
		g.lines = append(g.lines, [3]Point{p, p + 8, p + 16})
	}
	for _, line := range g.lines {
		ends := line[0].Set() | line[2].Set()
		g.neighbours[line[0]] |= line[1].Set()
		g.neighbours[line[1]] |= ends
		g.neighbours[line[2]] |= line[1].Set()
		for _, p := range line {
			g.partners[p] = append(g.partners[p], (ends|line[1].Set())&^p.Set())
		}
	}
	return g
}

// Lines returns the board's lines, each from one end through its middle to the other.
func (b Board) Lines() [][3]Point { return slices.Clone(b.geometry().lines) }

// Spokes returns the points on the lines that join the rings.
func (b Board) Spokes() Set { return b.geometry().spokes }

// Neighbours returns the points to which a man on p can slide.
func (b Board) Neighbours(p Point) Set { return b.geometry().neighbours[p] }

// InMills returns those of one side's men that stand in a mill.
//
// The plain way tests the lines one by one. But each ring is a byte of the set,
// so shifting the set lays every point over its neighbour, and an AND of three
// such sets tests all the lines of one kind at once. That finds one man of each
// mill, and shifting back gives the other two.
func (b Board) InMills(men Set) Set {
	centres := men & men.Clockwise() & men.Anticlockwise() & midpoints
	across := men & (men >> 8) & (men >> 16) & b.Spokes() // on the outer ring
	return centres | centres.Clockwise() | centres.Anticlockwise() | across*0x010101
}

// millsAt counts the mills that a man on p forms with the others.
func (b Board) millsAt(men Set, p Point) int {
	mills := 0
	for _, pair := range b.geometry().partners[p] {
		if men&pair == pair {
			mills++
		}
	}
	return mills
}

// Clockwise moves each point of the set one place clockwise along its ring. It rotates three bytes at once.
func (s Set) Clockwise() Set { return s<<1&0xFEFEFE | s>>7&0x010101 }

// Anticlockwise is the inverse of [Set.Clockwise].
func (s Set) Anticlockwise() Set { return s>>1&0x7F7F7F | s<<7&0x808080 }
