package compare

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/index"
)

// A tally is what one thread has counted. It meets its runs in order.
type tally struct {
	layout  *index.Layout
	cells   [2][]byte
	start   int // the index of the first of them
	changes Table
	first   [db.Win + 1][db.Win + 1]int // the index of an early cell with each change
}

// addRun counts each class once, in the first of its cells.
func (t *tally) addRun() {
	end, matrices := t.start+len(t.cells[0]), t.layout.Matrices()
	for i := t.layout.MatrixAt(t.start); i < len(matrices) && matrices[i].Start < end; i++ {
		m := &matrices[i]
		if !m.Symmetric() && m.RowShape != m.ColumnShape {
			t.addSpan(m.Start, m.End(), nil)
			continue
		}
		width := m.ColumnShape.Width()
		for number, row := range m.Rows() {
			switch start := m.Start + number*width; {
			case !m.Symmetric(): // the matrix is its own transpose
				t.addSpan(start+number, start+width, nil)
			case m.HasCopies(row):
				t.addSpan(start, start+width, m)
			default:
				t.addSpan(start, start+width, nil)
			}
		}
	}
}

// chunk is the number of cells that are counted at once, with a bit for each.
const chunk = 64

// addSpan counts those cells of a range that lie in the run. It is given their matrix if they may have copies.
func (t *tally) addSpan(start, end int, copies *index.Matrix) {
	var tails [2][chunk]byte
	end = min(end, t.start+len(t.cells[0]))
	for at := max(start, t.start); at < end; at += chunk {
		a, b := t.cells[0][at-t.start:], t.cells[1][at-t.start:]
		if n := end - at; n < chunk {
			copy(tails[0][:n], a)
			copy(tails[1][:n], b)
			a, b = tails[0][:], tails[1][:]
		}
		wonA, lostA := masks((*[chunk]byte)(a))
		wonB, lostB := masks((*[chunk]byte)(b))
		changed := (wonA ^ wonB) | (lostA ^ lostB)
		if copies != nil {
			changed = t.withoutCopies(changed, at, copies)
		}
		if changed != 0 {
			drawnA, drawnB := changed&^(wonA|lostA), changed&^(wonB|lostB)
			t.count(db.Win, db.Draw, wonA&drawnB, at)
			t.count(db.Win, db.Loss, wonA&lostB&changed, at)
			t.count(db.Draw, db.Win, drawnA&wonB, at)
			t.count(db.Draw, db.Loss, drawnA&lostB, at)
			t.count(db.Loss, db.Win, lostA&wonB&changed, at)
			t.count(db.Loss, db.Draw, lostA&drawnB, at)
		}
	}
}

// masks returns the cells of a chunk that are won and that are lost, with their bits as [cellOf] numbers them.
// It takes eight at a time: a cell's top bit is 0 in a win, and stands alone in a draw.
func masks(cells *[chunk]byte) (won, lost uint64) {
	const tops, others = 0x8080808080808080, 0x7F7F7F7F7F7F7F7F
	var top, rest uint64
	for i := 0; i < chunk; i += 16 {
		x, y := binary.LittleEndian.Uint64(cells[i:]), binary.LittleEndian.Uint64(cells[i+8:])
		top = top>>2 | x&tops>>1 | y&tops
		rest = rest>>2 | (x&others+others)&tops>>1 | (y&others+others)&tops
	}
	return ^top, top & rest
}

// cellOf returns the cell of a mask's lowest bit.
func cellOf(mask uint64) int {
	bit := bits.TrailingZeros64(mask)
	return bit%8*8 + bit/8
}

// withoutCopies clears the bits of those cells whose class has an earlier one.
func (t *tally) withoutCopies(mask uint64, at int, m *index.Matrix) uint64 {
	var room [engine.Symmetries]int
	for rest := mask; rest != 0; rest &= rest - 1 {
		if mover, opponent := m.Position(at + cellOf(rest)); slices.Min(t.layout.AppendCopies(room[:0], mover, opponent)) < at+cellOf(rest) {
			mask &^= rest & -rest
		}
	}
	return mask
}

// count adds the cells of a mask to one change.
func (t *tally) count(from, to db.Result, mask uint64, at int) {
	if t.changes[from][to] == 0 {
		t.first[from][to] = at + cellOf(mask)
	}
	t.changes[from][to] += int64(bits.OnesCount64(mask))
}
