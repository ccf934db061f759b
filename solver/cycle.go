package solver

import (
	"math"

	"morris/engine"
	"morris/internal/layout/cell"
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
	exits    *table.Table
	clusters [][]*index.Matrix
	guard    *guard
	changed  *changes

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
		sides[i].exits = j.bestExits(s, &unchanged)
	}
	if len(sides) == 1 {
		sides[0].guard = new(guard)
	}
	tables := make([]*table.Table, len(sides))
	for i, s := range sectors {
		tables[i] = j.NewTable(s)
		sides[i].clusters = clustersOf(tables[i].Layout)
		sides[i].own, sides[len(sides)-1-i].quiet = tables[i], afterMove(tables[i])
	}
	// The weaker side starts, since its losses are what the other's wins rest on. So only the stronger needs cells before.
	first, start := &sides[0], winsOnly(j.rules)
	j.eachMatrix(first.own, opponentSide, func(w *worker, m index.Matrix) {
		w.kernels.Recode(storedIn(first.own, m), noMoves, storedIn(first.exits, m), w.rowsOf(frameOf(m)).every, &start)
	})

	for round, swept := 0, true; !j.Failed(); round++ {
		s, other := &sides[(round+1)%len(sides)], &sides[round%len(sides)]
		if other.changed.overflowed() {
			other.changed, swept = j.newChanges(), true
			s.changed.limit = j.worthRevisiting(other)
			j.sweep(s)
		} else if swept && s != other {
			s.changed.limit = j.worthRevisiting(other)
			j.revisit(s, other.changed.take(0, cell.Lost))
			swept = false
		} else if j.finish(sides) {
			break
		}
		j.Report(1 - math.Pow(0.9, float64(round+1)/float64(len(sides))))
	}
	for _, s := range sides {
		j.Release(s.exits)
	}
	return tables
}

// mostSweeps bounds the work that is listed for revisiting, and so the lists' memory, at that of so many sweeps.
var mostSweeps = 6.0

// worthRevisiting returns the work of the changed children at which a sweep of a side becomes the quicker way.
func (j job) worthRevisiting(s *side) int64 {
	work := int64(s.own.Layout.Size) * int64(min(j.kernels.Cost, 2))
	if s.flies {
		return work / 4 // each change has so many more parents
	}
	return work
}

// sweep recomputes every cell of a side.
func (j job) sweep(s *side) {
	j.each(len(s.clusters), func(w *worker, i int) {
		w.sweepCluster(s, s.clusters[i])
		s.changed.expect(float64(i) / float64(len(s.clusters)))
	})
}

func (w *worker) sweepCluster(s *side, cluster []*index.Matrix) {
	w.shelf.open = true
	for _, m := range cluster {
		w.sweepMatrix(s, *m)
	}
	w.shelf = shelf{matrices: w.shelf.matrices[:0]}
}

func (w *worker) sweepMatrix(s *side, m index.Matrix) {
	done := s.guard.read(m.Middle)
	best := w.bestMoves(frameOf(m), moves{shifting(s.flies), children{s.quiet, {}}})
	if !w.alwaysTakes {
		setRare(m, best, w.protected, func(mover, opponent engine.Set) byte { return w.bestQuietChild(s, positionOf(mover, opponent)) })
	}
	if s.passes {
		setRare(m, best, w.blocked, s.quiet.at)
	}
	done()
	defer s.guard.write(m.Slab)()

	own, rows := storedIn(s.own, m), w.rowsOf(frameOf(m)).every
	if s.changed.overflowed() {
		w.kernels.Recode(own, best, storedIn(s.exits, m), rows, &s.backUp)
		return
	}
	cells, fresh := own.Cells, w.across[:len(own.Cells)]
	w.kernels.Recode(kernel.Matrix{Cells: fresh, Stride: own.Stride}, best, storedIn(s.exits, m), rows, &s.backUp)
	for i := w.kernels.Mismatch(cells, fresh); i < len(cells); i += 1 + w.kernels.Mismatch(cells[i+1:], fresh[i+1:]) {
		mover, opponent := m.Position(m.Start + i)
		w.found, cells[i] = append(w.found, newChange(mover, opponent, fresh[i])), fresh[i]
	}
	s.changed.collect(w)
}
