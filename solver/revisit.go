package solver

import (
	"math"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/solver/internal/table"
)

// A parent is a position from which a quiet move leads to a changed one.
type parent struct {
	mover, opponent engine.Set
	at              uint32
	// was and is are the cells that the move gave it before the change, and gives it now.
	was, is byte
	current byte
	// only says that the position has no copies.
	only bool
	// children is how many of its children are being looked up.
	children uint8
}

// lookups is a worker's room for revisiting. The cells that a batch needs are
// listed first and then fetched in one loop, so that their cache misses overlap.
type lookups struct {
	parents  []parent
	doubtful []*parent
	indexes  []uint32
	// announced is how many of the indexes the processor has been told of.
	announced int
	cells     []byte
	moves     []engine.Set
	copies    []int
}

func (l *lookups) fetch(t *table.Table) []byte {
	cells := slices.Grow(l.cells[:0], len(l.indexes))[:len(l.indexes)]
	for i, at := range l.indexes {
		cells[i] = t.Load(int(at))
	}
	l.cells, l.indexes, l.announced = cells, l.indexes[:0], 0
	return cells
}

// announce lets memory work on the cells listed so far, while the next are worked out.
func (w *worker) announce(t *table.Table) {
	const worthACall = 8
	if len(w.indexes) >= w.announced+worthACall {
		w.kernels.Prefetch(t.Cells, w.indexes[w.announced:][:worthACall])
		w.announced += worthACall
	}
}

// revisit updates the parents of the pending changes.
func (j job) revisit(s *side, pending, changed *changes) {
	batches := pending.batches()
	j.each(len(batches), func(w *worker, i int) {
		for batch := range slices.Chunk(batches[i], 64) {
			w.revisitBatch(s, batch)
		}
		changed.collect(w)
	})
}

func (w *worker) revisitBatch(s *side, batch []change) {
	w.listParents(s, batch)
	doubtful := w.doubtful[:0]
	for i, current := range w.fetch(s.own) {
		switch p := &w.parents[i]; {
		case p.is < p.was && p.is < current:
			// The move now wins, and sooner than any other.
			w.improve(s.own, p, p.is)
		case p.was <= current && current < p.is:
			// The move may have been the best, and has become worse.
			p.current, p.is = current, cell.Lost
			doubtful = append(doubtful, p)
		}
	}
	w.doubtful = doubtful
	// Most have another move that is as good, and the first few tried are enough to find it.
	const few = 2
	doubtful = w.tryMoves(s, doubtful, 0, few)
	doubtful = w.tryMoves(s, doubtful, few, math.MaxInt)
	for _, p := range doubtful {
		w.indexes = append(w.indexes, p.at)
	}
	for i, exit := range w.fetch(s.exits) {
		if after := min(doubtful[i].is, s.backUp.Apply(exit)); after > doubtful[i].current {
			w.improve(s.own, doubtful[i], after)
		}
	}
}

func (w *worker) listParents(s *side, batch []change) {
	w.parents = w.parents[:0]
	for _, child := range batch {
		opponent, moved, before, after := child.unpack()
		was, is := s.backUp.Apply(before), s.backUp.Apply(after)
		if was == is {
			continue
		}
		for _, move := range w.movesOf(s, moved&^w.capturing(moved, opponent), moved|opponent) {
			at, only := s.own.Layout.Locate(moved^move, opponent)
			w.parents, w.indexes = append(w.parents, parent{}), append(w.indexes, uint32(at))
			p := &w.parents[len(w.parents)-1] // a struct that is filled and then copied stalls the processor
			p.mover, p.opponent, p.at, p.was, p.is, p.only = moved^move, opponent, uint32(at), was, is, only
		}
		w.announce(s.own)
	}
}

// tryMoves lowers each parent's "is" to what a range of its moves gives, and returns those still in doubt.
func (w *worker) tryMoves(s *side, parents []*parent, from, to int) []*parent {
	for _, p := range parents {
		p.children = uint8(w.listQuietChildren(s, p.mover, p.opponent, from, to))
		w.announce(s.quiet.Table)
	}
	cells, doubtful := w.fetch(s.quiet.Table), parents[:0]
	for _, p := range parents {
		if p.children > 0 {
			p.is, cells = min(p.is, s.backUp.Apply(slices.Max(cells[:p.children]))), cells[p.children:]
		}
		if p.is > p.current {
			doubtful = append(doubtful, p)
		}
	}
	return doubtful
}

// movesOf returns the two ends of each shift of some men. The list holds until the next call.
func (w *worker) movesOf(s *side, men, occupied engine.Set) []engine.Set {
	w.moves = w.rules.Board.AppendShifts(w.moves[:0], men, engine.AllPoints&^occupied, s.flies)
	return w.moves
}

// listQuietChildren lists the cells of those among a range of the moves that take no man, and returns their number.
func (w *worker) listQuietChildren(s *side, mover, opponent engine.Set, from, to int) (count int) {
	moves := w.movesOf(s, mover, mover|opponent)
	for _, move := range moves[min(from, len(moves)):min(to, len(moves))] {
		if moved := mover ^ move; w.capturing(moved, opponent)&move == 0 {
			at, _ := s.quiet.Layout.Locate(opponent, moved)
			w.indexes = append(w.indexes, uint32(at))
			count++
		}
	}
	return count
}

// bestQuietChild returns the greatest child among the moves that take no man.
func (w *worker) bestQuietChild(s *side, mover, opponent engine.Set) byte {
	if w.listQuietChildren(s, mover, opponent, 0, math.MaxInt) == 0 {
		return cell.NoMove
	}
	return slices.Max(w.fetch(s.quiet.Table))
}

// capturing returns those of the men that would have taken one by landing where they stand.
func (w *worker) capturing(men, opponent engine.Set) engine.Set {
	if !w.rules.AlwaysTakes() && w.rules.Board.InMills(opponent) == opponent {
		return 0
	}
	return w.rules.Board.InMills(men)
}

// improve gives every copy of a position a cell that is further from the draw, and lists the change.
func (w *worker) improve(t *table.Table, p *parent, after byte) {
	if w.copies = append(w.copies[:0], int(p.at)); !p.only {
		w.copies = t.Layout.AppendCopies(w.copies[:0], p.mover, p.opponent)
	}
	// Workers may race for a position. Its first cell decides who lists what.
	first := slices.Min(w.copies)
	for _, at := range w.copies {
		if before, moved := t.MoveOutward(at, after); moved && at == first {
			w.found = append(w.found, newChange(p.mover, p.opponent, before, after))
		}
	}
}
