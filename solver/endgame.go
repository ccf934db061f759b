package solver

import (
	"encoding/binary"
	"math"
	"math/bits"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/solving/kernel"
	"morris/internal/solving/table"
)

// A side is one player's half of an endgame. With equal numbers of men there is
// one side, which is its own opponent.
type side struct {
	own   *table.Table
	quiet source // the other side's table
	// captures holds the greatest child of each position among the moves that take a man. It never changes.
	captures *table.Table

	flies  bool
	moves  moveKind
	backUp kernel.Recoding
}

// solveEndgame solves the one or two sectors between which play can go round for ever.
//
// Every position starts as a draw, unless a capture wins it. The sides then take
// turns to recompute their positions from the other's until nothing changes.
// Values only ever move away from the draw, to a win or a loss and then to a
// shorter one, so the end is exact and does not depend on the order of the work.
// While much changes, a round is a sweep of the whole table with the kernels; once
// little does, it visits only the parents of what changed.
func (j job) solveEndgame(sectors []engine.Sector) []*table.Table {
	sides := make([]side, len(sectors))
	for i, s := range sectors {
		sides[i] = j.newSide(s)
	}
	tables := make([]*table.Table, len(sides))
	for i, s := range sectors {
		own, captures, start := j.NewTable(s), sides[i].captures, winsOnly(j.rules)
		j.eachMatrix(own, func(w *worker, m index.Matrix) {
			w.kernels.Recode(own.Cells[m.Start:m.End()], captures.Cells[m.Start:], captures.Cells[m.Start:], start)
		})
		tables[i], sides[i].own, sides[len(sides)-1-i].quiet = own, own, afterMove(own)
	}

	var changed *changes
	for round := 0; !j.Failed() && (round < len(sides) || !changed.none()); round++ {
		s, other := &sides[round%len(sides)], &sides[(round+1)%len(sides)]
		pending := changed
		changed = newChanges(other.worthRevisiting())
		if round < len(sides) || pending.overflowed() {
			j.sweep(s, changed)
		} else {
			j.revisit(s, pending, changed)
		}
		j.Report(1 - math.Pow(0.9, float64(round+1)/float64(len(sides))))
	}
	for _, s := range sides {
		j.Release(s.captures)
	}
	return tables
}

func (j job) newSide(sector engine.Sector) side {
	s := side{moves: (*worker).bestSlides, backUp: backUp(j.rules)}
	if s.flies = j.rules.Flies(1<<sector.Mover - 1); s.flies {
		s.moves = (*worker).bestFlights
	}
	taken := afterMove(j.Load(j.rules.Edges(sector)[1].To))
	next := children{{}, j.captureTable(sector.Mover, sector.Opponent, taken, source{})}
	j.Release(taken.Table)
	s.captures = j.NewTable(sector)
	j.eachMatrix(s.captures, func(w *worker, m index.Matrix) {
		pack(s.captures.Cells[m.Start:], s.moves(w, next, frameOf(m)), m)
	})
	j.Release(next[1].Table)
	return s
}

// worthRevisiting returns the number of changed children at which a sweep becomes the quicker way.
func (s *side) worthRevisiting() int {
	// How many cells a sweep does in the time that the parents of one change take, as measured.
	// The weaker side mostly loses, and a loss has to look at all its moves.
	const stronger, weaker = 400, 1100
	if sector := s.own.Sector; s.flies || sector.Mover < sector.Opponent {
		return s.own.Layout.Size / weaker
	}
	return s.own.Layout.Size / stronger
}

// sweep recomputes every cell of a side.
func (j job) sweep(s *side, changed *changes) {
	if s.quiet.Table != s.own {
		j.eachMatrix(s.own, func(w *worker, m index.Matrix) { w.settle(s, m, w.bestQuiet(s, m, w.packed), changed) })
		return
	}
	// The table is its own source, so the new cells wait in a buffer until no worker
	// reads. A part at a time, so that later parts see what earlier ones found.
	buffer := j.NewBuffer(s.own.Layout.Size/sweepParts + scratchSize)
	defer j.Release(buffer)
	for matrices := inCacheOrder(s.own.Layout, opponentSide); len(matrices) > 0 && !j.Failed(); {
		var fresh [][]byte
		for room := buffer.Cells; len(fresh) < len(matrices) && len(room) >= scratchSize; {
			m := matrices[len(fresh)]
			fresh, room = append(fresh, room[:m.End()-m.Start]), room[m.End()-m.Start:]
		}
		j.each(len(fresh), func(w *worker, i int) { w.bestQuiet(s, *matrices[i], fresh[i]) })
		j.each(len(fresh), func(w *worker, i int) { w.settle(s, *matrices[i], fresh[i], changed) })
		matrices = matrices[len(fresh):]
	}
}

const sweepParts = 16

// bestQuiet returns, in out, the greatest child of each cell among the moves that take no man.
func (w *worker) bestQuiet(s *side, m index.Matrix, out []byte) []byte {
	best := pack(out, s.moves(w, children{s.quiet, {}}, frameOf(m)), m)
	if w.rules.SafeMills {
		w.eachProtected(m, func(offset int, mover, opponent engine.Set) {
			best[offset] = w.bestQuietChild(s, mover, opponent)
		})
	}
	return best
}

// settle stores a matrix's new cells, given its best quiet moves, and lists those that changed.
func (w *worker) settle(s *side, m index.Matrix, best []byte, changed *changes) {
	cells, captures := s.own.Cells[m.Start:m.End()], s.captures.Cells[m.Start:]
	if changed.overflowed() {
		w.kernels.Recode(cells, best, captures, s.backUp)
		return
	}
	w.kernels.Recode(best, best, captures, s.backUp)
	var list []change
	for i := mismatch(cells, best, 0); i < len(cells); i = mismatch(cells, best, i+1) {
		mover, opponent := m.Position(m.Start + i)
		list = append(list, newChange(mover, opponent, cells[i], best[i]))
		cells[i] = best[i]
	}
	changed.add(list)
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
