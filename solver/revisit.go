package solver

import (
	"math/bits"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/solver/internal/table"
)

// This file ends a cycle by the classical retrograde step, which visits only the parents of what has changed.
//
// Nearly every look-up misses the processor's caches, and nearly every test of its cell would be mispredicted. So
// each stage is a short loop over a whole batch: the misses overlap, and a test only moves the end of a list.

// finish passes all changes on, back and forth, and reports false if the lists outgrow their memory before the end.
// It takes the shortest distances first, which are final, so that no position is passed on twice.
func (j job) finish(sides []side) bool {
	for _, s := range sides {
		s.changed.limit = int64(float64(s.own.Layout.Size) * mostSweeps)
	}
	for slices.ContainsFunc(sides, func(s side) bool { return s.changed.work.Load() > 0 }) {
		for distance := range cell.Draw {
			for _, c := range []byte{distance, cell.Lost - distance} {
				for i := range sides {
					s := &sides[len(sides)-1-i]
					if j.revisit(s, sides[i].changed.take(c, c)); s.changed.overflowed() || j.Failed() {
						s.changed.giveUp()
						sides[i].changed.giveUp()
						return false
					}
				}
			}
		}
	}
	return true
}

// revisit updates the parents of some changes.
func (j job) revisit(s *side, pending []change) {
	if batches := slices.Collect(slices.Chunk(pending, 256)); len(batches) > 0 {
		j.each(len(batches), func(w *worker, i int) {
			w.revisitBatch(s, batches[i])
			s.changed.collect(w)
		})
	}
}

// lookups is a worker's room for revisiting.
type lookups struct {
	parents, children []position
	offers, cells     []byte
	doubts            []doubt
	open, indexes     []uint32
	shifts            []engine.Set
	copies            []int
}

// A doubt is what is known of a parent that has lost a move, which may have been its best.
type doubt struct {
	position
	// untried has a bit for each of its quiet slides, as in [engine.PathEnds].
	untried uint64
	// current is its cell, and best is what the moves tried so far would give it.
	current, best byte
}

// pass is the bit of a path with no ends.
const pass = 1 << 63

var pathEnds = engine.PathEnds()

// revisitBatch updates the parents of some changes.
func (w *worker) revisitBatch(s *side, batch []change) {
	w.children, w.parents, w.offers = w.children[:0], w.parents[:0], w.offers[:0]
	for _, c := range batch {
		w.children = append(w.children, c.position())
	}
	for i, c := range w.fetch(s.quiet.Table, w.children) {
		if c == batch[i].cell() { // or else it has changed again, and is listed for that
			w.listParents(s, w.children[i], s.backedUp[c])
		}
	}
	cells := w.fetch(s.own, w.parents)
	w.doubts = w.doubts[:0]
	for _, i := range w.affected(cells) {
		p := w.parents[i]
		if w.offers[i] < cell.Draw {
			w.improve(s.own, p, w.offers[i])
			continue
		}
		quiet, closing := w.generator.Slides(p.Mover, p.Opponent)
		if s.passes && quiet|closing == 0 {
			quiet = pass
		} else if !w.takesFrom(p.Opponent) {
			quiet |= closing
		}
		w.doubts = append(w.doubts, doubt{p, quiet, cells[i], cell.Lost})
	}
	w.reconsider(s)
}

// affected numbers the parents that their offers may change. A move that now wins matters to one that had
// no win as quick. A move that now loses matters to one that was drawn, or lost more slowly than it does by this move.
func (w *worker) affected(cells []byte) []uint32 {
	open, offers, kept := resize(&w.open, len(cells)), w.offers[:len(cells)], 0
	for i, c := range cells {
		offer := offers[i]
		open[kept] = uint32(i)
		kept += oneIf(offer < c)&oneIf(offer < cell.Draw) | oneIf(c < offer)&oneIf(c >= cell.Draw)
	}
	return open[:kept]
}

// resize gives a list a length, with arbitrary contents.
func resize[T any](list *[]T, n int) []T {
	*list = slices.Grow((*list)[:0], n)[:n]
	return *list
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// listParents lists the positions from which a quiet move leads to a child, each with the cell that this move offers it.
func (w *worker) listParents(s *side, child position, offer byte) {
	opponent, moved, quiet := child.Mover, child.Opponent, child.Opponent
	if w.takesFrom(opponent) {
		quiet &^= w.rules.Board.InMills(moved)
	}
	shifts := w.rules.Board.AppendShifts(w.shifts[:0], quiet, engine.AllPoints&^(moved|opponent), s.flies)
	if s.passes && w.blocked(moved, opponent) {
		shifts = append(shifts, 0)
	}
	parents, offers := w.parents, w.offers
	for _, shift := range shifts {
		parents, offers = append(parents, positionOf(moved^shift, opponent)), append(offers, offer)
	}
	w.shifts, w.parents, w.offers = shifts, parents, offers
}

// takesFrom reports whether closing a mill takes one of these men, and so is no quiet move.
func (w *worker) takesFrom(men engine.Set) bool {
	return w.alwaysTakes || w.rules.Takeable(men) != 0
}

// reconsider works the doubts out afresh. Most still have a move that is as good as their current cell, and two or three tries find it.
func (w *worker) reconsider(s *side) {
	open, cells := resize(&w.open, len(w.doubts)), resize(&w.cells, len(w.doubts))
	for i := range open {
		open[i], cells[i] = uint32(i), cell.NoMove
	}
	for children := resize(&w.children, len(open)); len(cells) > 0; {
		cells = w.fetch(s.quiet.Table, children[:tryNext(w.doubts, open, children, cells, &s.backedUp)])
	}
	lost, positions := w.doubts[:0], w.parents[:0]
	for _, d := range w.doubts {
		if d.best > d.current && s.flies {
			d.best = s.backedUp[w.bestQuietChild(s, d.position)]
		}
		if d.best > d.current {
			lost, positions = append(lost, d), append(positions, d.position)
		}
	}
	for i, exit := range w.fetch(s.exits, positions) {
		if best := min(lost[i].best, s.backedUp[exit]); best > lost[i].current {
			w.improve(s.own, positions[i], best)
		}
	}
}

// tryNext is given the cell of the last child of each open doubt. It keeps those that are still open, each with its next child, and counts them.
func tryNext(doubts []doubt, open []uint32, children []position, cells []byte, backedUp *[256]byte) (kept int) {
	open, children = open[:len(cells)], children[:len(cells)]
	for i, c := range cells {
		d := &doubts[open[i]]
		untried, best := d.untried, min(uint32(d.best), uint32(backedUp[c]))
		d.untried, d.best = untried&(untried-1), byte(best)
		open[kept], children[kept] = open[i], positionOf(d.Opponent, d.Mover^pathEnds[bits.TrailingZeros64(untried|pass)&63])
		kept += oneIf(byte(best) > d.current) & oneIf(untried != 0)
	}
	return kept
}

// bestQuietChild returns the greatest child among the shifts that take no man.
func (w *worker) bestQuietChild(s *side, p position) byte {
	w.children = w.children[:0]
	for _, landing := range w.generator.Landings(s.own.Sector, engine.Edge{}, p.Mover, p.Opponent) {
		if landing.Due == 0 || !w.takesFrom(p.Opponent) {
			w.children = append(w.children, positionOf(p.Opponent, landing.Men))
		}
	}
	if len(w.children) == 0 {
		return cell.NoMove
	}
	return slices.Max(w.fetch(s.quiet.Table, w.children))
}

// fetch returns the cells of some positions. They hold until the next call.
func (w *worker) fetch(t *table.Table, positions []position) []byte {
	indexes, cells := resize(&w.indexes, len(positions)), resize(&w.cells, len(positions))
	w.kernels.Locate(t.Layout, indexes, positions, t.Cells)
	t.Load(cells, indexes)
	return cells
}

// improve gives every copy of a position a cell that is further from the draw, and lists the change.
func (w *worker) improve(t *table.Table, p position, c byte) {
	at, only := t.Layout.Locate(p.Mover, p.Opponent)
	if !t.MoveOutward(at, c) {
		return
	}
	if w.found = append(w.found, newChange(p.Mover, p.Opponent, c)); !only {
		w.copies = t.Layout.AppendCopies(w.copies[:0], p.Mover, p.Opponent)
		for _, at := range w.copies {
			t.MoveOutward(at, c)
		}
	}
}
