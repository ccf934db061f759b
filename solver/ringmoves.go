package solver

import (
	"iter"
	"math/bits"
	"sync"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/solving/kernel"
)

// This file tabulates what a move on the rows' ring does to a row, and what a
// symmetry does to rows and columns. None of it depends on the sector or the rules.

// Indexes for the two sides.
const (
	moverSide = iota
	opponentSide
)

// landings lists moves that end on the ring, by their last point and the number
// of the ring's own mills that they close. A pair is the row before and after.
type landings [8][3][]kernel.Pair

// shapeTables describes the states of one shape, as rows and as columns.
type shapeTables struct {
	puts, slides, flights landings
	// lifts and takes remove the mover's man from a point, or the opponent's if it is in none of the ring's mills.
	lifts, takes [8][]kernel.Pair

	// every pairs each row with itself. byHolding splits it by side, point, and whether that side has a man there.
	every     []kernel.Pair
	byHolding [2][8][2][]kernel.Pair
	// masks splits the columns likewise.
	masks    [2][8][2]kernel.Lanes
	shuffles [ring.Symmetries]kernel.Lanes
}

type ringTables struct {
	shapes     [ring.Shapes]shapeTables
	places     [index.Groups][ring.Symmetries][]kernel.Place // by state
	allColumns kernel.Lanes
}

var loadRingTables = sync.OnceValue(func() *ringTables {
	t := new(ringTables)
	for i := range t.allColumns {
		t.allColumns[i] = 255
	}
	for s := range ring.State(ring.States) {
		t.shapes[s.Shape()].addRow(s)
		t.shapes[s.Shape()].addColumn(s)
		if slab, _ := index.SlabOf(s); t.places[slab.Group.Number][0] == nil {
			for symmetry := range ring.Symmetry(ring.Symmetries) {
				t.places[slab.Group.Number][symmetry] = placesIn(slab.Group, symmetry)
			}
		}
	}
	return t
})

func (t *shapeTables) addRow(s ring.State) {
	pair := func(child ring.State) kernel.Pair {
		return kernel.Pair{To: uint16(s.Rank()), From: uint16(child.Rank())}
	}
	land := func(moves *landings, lifted ring.State, targets uint8) {
		for to := range pointsOf(targets) {
			child := toggleMover(lifted, to)
			list := &moves[to][ringMills(child, to)]
			*list = append(*list, pair(child))
		}
	}
	land(&t.puts, s, s.Empty())
	for from := range pointsOf(s.Mover()) {
		lifted := toggleMover(s, from)
		land(&t.slides, lifted, s.Empty()&beside(from))
		land(&t.flights, lifted, s.Empty())
		t.lifts[from] = append(t.lifts[from], pair(lifted))
	}
	for p := range pointsOf(looseOnRing(s.Opponent())) {
		t.takes[p] = append(t.takes[p], pair(withoutOpponent(s, p)))
	}
	t.every = append(t.every, pair(s))
	for side, men := range [2]uint8{s.Mover(), s.Opponent()} {
		for p := range 8 {
			list := &t.byHolding[side][p][men>>p&1]
			*list = append(*list, pair(s))
		}
	}
}

func (t *shapeTables) addColumn(s ring.State) {
	for side, men := range [2]uint8{s.Mover(), s.Opponent()} {
		for p := range 8 {
			t.masks[side][p][men>>p&1][s.Rank()] = 255
		}
	}
	for symmetry := range ring.Symmetry(ring.Symmetries) {
		t.shuffles[symmetry][s.Rank()] = byte(s.Image(symmetry).Rank() % 16)
	}
}

// placesIn says where each state's row is stored in a slab that a symmetry leads to.
func placesIn(group *index.Group, symmetry ring.Symmetry) []kernel.Place {
	places := make([]kernel.Place, ring.States)
	for s := range ring.State(ring.States) {
		row, further := group.RowOf(s.Image(symmetry))
		places[s] = kernel.Place{Row: uint16(row), Shuffle: uint16(symmetry.Then(further))}
	}
	return places
}

func pointsOf(points uint8) iter.Seq[engine.Point] { return engine.Set(points).All() }

func beside(p engine.Point) uint8 { return bits.RotateLeft8(0b10000010, int(p)) }

func toggleMover(s ring.State, p engine.Point) ring.State {
	return ring.Of(s.Mover()^1<<p, s.Opponent())
}

func withoutOpponent(s ring.State, p engine.Point) ring.State {
	return ring.Of(s.Mover(), s.Opponent()&^(1<<p))
}

// looseOnRing returns the men that are in none of the ring's own mills, which are the same on every board.
func looseOnRing(men uint8) uint8 {
	return men &^ uint8(engine.PlainBoard.InMills(engine.Set(men)))
}

// ringMills counts the ring's own mills that the mover's man on p stands in.
func ringMills(s ring.State, p engine.Point) int {
	mills := 0
	for corner := 0; corner < 8; corner += 2 {
		if side := bits.RotateLeft8(0b111, corner); side>>p&1 != 0 && s.Mover()&side == side {
			mills++
		}
	}
	return mills
}
