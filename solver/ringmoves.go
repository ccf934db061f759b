package solver

import (
	"iter"
	"math/bits"
	"sync"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/solver/internal/kernel"
)

// This file tabulates what a move on the rows' ring does to a row, and where a
// symmetry takes the row. None of it depends on the sector or the rules.

// Indexes for the two sides.
const (
	moverSide = iota
	opponentSide
)

// ringMoves lists moves on the rows' ring. A pair is the row before and after, and its kind is the
// point that the move fills or empties. They are in the order of the children, which memory is quickest to deliver.
type ringMoves struct {
	all     []kernel.Pair
	byPoint [8][]kernel.Pair
}

// on yields the moves that fill or empty some points, in lists that are not empty.
func (m *ringMoves) on(points uint8) iter.Seq[[]kernel.Pair] {
	return func(yield func([]kernel.Pair) bool) {
		if points == 0xFF && len(m.all) > 0 {
			yield(m.all)
			return
		}
		for p := range pointsOf(points) {
			if len(m.byPoint[p]) > 0 && !yield(m.byPoint[p]) {
				return
			}
		}
	}
}

// landings lists moves that end on the ring, by the number of the ring's own mills that they close.
type landings [3]ringMoves

// noPoint is the kind of a pair that holds in every column.
const noPoint = kernel.Kinds - 1

// rowTables lists the moves from the states of one shape.
type rowTables struct {
	puts, slides, flights landings
	// lifts removes the mover's man from a point. takes removes the opponent's: first those in none of the ring's mills, then the others.
	lifts ringMoves
	takes [2][]kernel.Pair

	// every pairs each row with itself. So does marked, by side and point: the rows in which
	// that side has a man there have the point as their kind. holding has only those.
	every           []kernel.Pair
	marked, holding [2][8][]kernel.Pair
}

type ringTables struct {
	// rows has, for each group, only the moves from the rows that its slabs store.
	rows    [index.Groups][ring.Shapes]rowTables
	columns [ring.Shapes]columnTables
	places  [index.Groups][ring.Symmetries][]kernel.Place // by state
}

func (t *ringTables) rowsOf(f frame) *rowTables { return &t.rows[f.group][f.rows] }

var loadRingTables = sync.OnceValue(func() *ringTables {
	t := new(ringTables)
	var storedBy [ring.States][]*rowTables
	for s := range ring.State(ring.States) {
		if slab, _ := index.SlabOf(s); t.places[slab.Group.Number][0] == nil {
			t.addGroup(slab.Group, &storedBy)
		}
	}
	for s := range ring.State(ring.States) {
		addMovesTo(s, &storedBy)
	}
	for shape := range ring.Shape(ring.Shapes) {
		t.columns[shape].fill(shape)
	}
	return t
})

func (t *ringTables) addGroup(group *index.Group, storedBy *[ring.States][]*rowTables) {
	for symmetry := range ring.Symmetry(ring.Symmetries) {
		t.places[group.Number][symmetry] = placesIn(group, symmetry)
	}
	for shape := range ring.Shape(ring.Shapes) {
		for _, row := range group.Rows(shape) {
			storedBy[row] = append(storedBy[row], &t.rows[group.Number][shape])
			t.rows[group.Number][shape].addRow(row)
		}
	}
}

func pairOf(parent, child ring.State, p engine.Point) kernel.Pair {
	return kernel.Pair{To: uint16(parent.Rank()), From: uint16(child.Rank()), Kind: uint16(p)}
}

func (m *ringMoves) add(parent, child ring.State, p engine.Point) {
	m.all, m.byPoint[p] = append(m.all, pairOf(parent, child, p)), append(m.byPoint[p], pairOf(parent, child, p))
}

// addMovesTo lists each move that leads to a state, in the tables that have the state before it.
func addMovesTo(child ring.State, storedBy *[ring.States][]*rowTables) {
	for to := range pointsOf(child.Mover()) {
		lifted, mills := toggleMover(child, to), ringMills(child, to)
		for _, t := range storedBy[lifted] {
			t.puts[mills].add(lifted, child, to)
		}
		for from := range pointsOf(child.Empty()) {
			parent := toggleMover(lifted, from)
			for _, t := range storedBy[parent] {
				if t.flights[mills].add(parent, child, to); beside(to)>>from&1 != 0 {
					t.slides[mills].add(parent, child, to)
				}
			}
		}
	}
	for p := range pointsOf(child.Empty()) {
		for _, t := range storedBy[toggleMover(child, p)] {
			t.lifts.add(toggleMover(child, p), child, p)
		}
		parent := toggleOpponent(child, p)
		inMill := ^looseOnRing(parent.Opponent()) >> p & 1
		for _, t := range storedBy[parent] {
			t.takes[inMill] = append(t.takes[inMill], pairOf(parent, child, p))
		}
	}
}

func (t *rowTables) addRow(s ring.State) {
	t.every = append(t.every, pairOf(s, s, noPoint))
	for side, men := range menOf(s) {
		for p := range engine.Point(8) {
			pair := pairOf(s, s, noPoint)
			if men>>p&1 != 0 {
				pair = pairOf(s, s, p)
				t.holding[side][p] = append(t.holding[side][p], pair)
			}
			t.marked[side][p] = append(t.marked[side][p], pair)
		}
	}
}

func menOf(s ring.State) [2]uint8 { return [2]uint8{moverSide: s.Mover(), opponentSide: s.Opponent()} }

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

func toggleOpponent(s ring.State, p engine.Point) ring.State {
	return ring.Of(s.Mover(), s.Opponent()^1<<p)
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
