package solver

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/solver/internal/kernel"
	"morris/solver/internal/table"
)

// A side is one player's half of a cycle. With equal men, on the board and in hand,
// there is one side, which is its own opponent.
type side struct {
	own   *table.Table
	quiet source // the other side's table
	// exits holds the greatest child of each position among its exits. It never changes.
	exits   *table.Table
	guard   *guard
	changed *changes

	flies, passes bool
	backUp        kernel.Recoding
	backedUp      [256]byte // what backUp makes of each cell
}

// solveCycle solves the one or two sectors between which play can go round for ever.
//
// Every position starts as a draw, unless an exit wins it. The sides then take
// turns to recompute their positions from the other's until nothing changes.
// Values only ever move away from the draw, to a win or a loss and then to a
// shorter one, so the end is exact and does not depend on the order of the work.
// While much changes, a round is a sweep of the whole table with the kernels; once
// little does, it visits only the parents of what changed.
func (j job) solveCycle(sectors []engine.Sector) []*table.Table {
	sides := make([]side, len(sectors))
	for i, s := range sectors {
		sides[i] = side{flies: j.rules.FliesIn(s), passes: ifBlocked(j.rules, s) == engine.Passes, backUp: backUp(j.rules), changed: j.newChanges()}
		for c := range sides[i].backedUp {
			sides[i].backedUp[c] = sides[i].backUp.Apply(byte(c))
		}
		sides[i].changed.giveUp() // all is new
		sides[i].exits = j.bestExits(s, func(_ *worker, cells, best []byte) { copy(cells, best) })
	}
	if len(sides) == 1 {
		sides[0].guard = new(guard)
	}
	tables := make([]*table.Table, len(sides))
	for i, s := range sectors {
		own, exits, start := j.NewTable(s), sides[i].exits, winsOnly(j.rules)
		j.eachMatrix(own, opponentSide, func(w *worker, m index.Matrix) {
			w.kernels.Recode(own.Cells[m.Start:m.End()], exits.Cells[m.Start:], exits.Cells[m.Start:], &start)
		})
		tables[i], sides[i].own, sides[len(sides)-1-i].quiet = own, own, afterMove(own)
	}

	for round := 0; !j.Failed(); round++ {
		// The weaker side starts, since its losses are what the other's wins rest on.
		s, other := &sides[(round+1)%len(sides)], &sides[round%len(sides)]
		other.changed = j.newChanges()
		s.changed.limit = int64(worthRevisiting(s, other) * j.kernels.Cost)
		j.sweep(s)
		j.Report(1 - math.Pow(0.9, float64(round+1)/float64(len(sides))))
		if !s.changed.overflowed() && j.revisit(sides) {
			break
		}
	}
	for _, s := range sides {
		j.Release(s.exits)
	}
	return tables
}

// cellsPerChange bounds the lists of changes, which take 8 bytes for each.
const cellsPerChange = 32

// worthRevisiting returns the number of changes in a sweep of s below which revisits are the quicker way to the end, as measured.
func worthRevisiting(s, other *side) int {
	if s.flies || other.flies {
		return s.own.Layout.Size / 2000
	}
	return s.own.Layout.Size / 400
}

// sweep recomputes every cell of a side.
func (j job) sweep(s *side) {
	order := inCacheOrder(s.own.Layout, opponentSide)
	j.each(len(order), func(w *worker, i int) {
		w.sweepMatrix(s, *order[i])
		s.changed.expect(float64(i) / float64(len(order)))
	})
}

func (w *worker) sweepMatrix(s *side, m index.Matrix) {
	done := s.guard.read(m.Middle)
	best := w.bestMoves(frameOf(m), moves{shifting(s.flies), children{s.quiet, {}}})
	if !w.rules.AlwaysTakes() {
		w.setProtected(m, best, func(mover, opponent engine.Set) byte { return w.bestQuietChild(s, positionOf(mover, opponent)) })
	}
	if s.passes {
		w.setBlocked(m, best, s.quiet.at)
	}
	done()
	defer s.guard.write(m.Slab)()

	if s.changed.overflowed() {
		eachRow(m, best, func(at int, row []byte) {
			w.kernels.Recode(s.own.Cells[at:][:len(row)], row, s.exits.Cells[at:], &s.backUp)
		})
		return
	}
	eachRow(m, best, func(at int, row []byte) {
		cells := s.own.Cells[at:][:len(row)]
		if w.kernels.Recode(row, row, s.exits.Cells[at:], &s.backUp); bytes.Equal(cells, row) {
			return
		}
		state := m.Rows()[(at-m.Start)/len(row)]
		for i := mismatch(cells, row, 0); i < len(cells); i = mismatch(cells, row, i+1) {
			mover, opponent := index.Join(state, m.Middle, m.ColumnShape.State(i))
			w.found = append(w.found, change{positionOf(mover, opponent), row[i]})
			cells[i] = row[i]
		}
	})
	s.changed.collect(w)
}

// mismatch returns the first index from i on at which a and b differ, or else their length.
func mismatch(a, b []byte, i int) int {
	b = b[:len(a)]
	for ; i+8 <= len(a); i += 8 {
		if diff := binary.LittleEndian.Uint64(a[i:i+8]) ^ binary.LittleEndian.Uint64(b[i:i+8]); diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
	}
	for i < len(a) && a[i] == b[i] {
		i++
	}
	return i
}
