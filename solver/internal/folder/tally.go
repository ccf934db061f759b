package folder

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"
	"sync"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/storage/sectorfile"
	"morris/solver/internal/table"
)

// A tally counts a table's values for its summary. Each thread counts apart.
//
// Classes come from Burnside's lemma: they number the mean, over the 16
// symmetries, of the positions that each leaves as they are. The identity
// leaves all, and the other 15 so few that they can be visited one by one.
type tally struct {
	*table.Table
	scale cell.Scale

	shares []share // by thread
	// symmetricLongs is to the table's long cells what a share's symmetric is to the others.
	symmetricLongs []uint64
}

// A share is what one thread has counted.
type share struct {
	// positions, symmetric and firstRun are by cell.
	positions, symmetric [256]uint64
	firstRun             [256]int
}

// A counter counts the cells of a block in several lanes, since equal neighbours would wait for each other in one.
// Counts of 16 bits would be enough, but take nearly twice as long.
type counter struct {
	lanes [4][256 + 16]uint32 // padded, so that the lanes do not compete for the same places in the cache
	used  bool
}

func (h *counter) add(cells []byte) {
	h.used = true
	i := 0
	for ; i+8 <= len(cells); i += 8 {
		eight := cells[i : i+8 : i+8]
		h.lanes[0][eight[0]]++
		h.lanes[1][eight[1]]++
		h.lanes[2][eight[2]]++
		h.lanes[3][eight[3]]++
		h.lanes[0][eight[4]]++
		h.lanes[1][eight[5]]++
		h.lanes[2][eight[6]]++
		h.lanes[3][eight[7]]++
	}
	for _, c := range cells[i:] {
		h.lanes[0][c]++
	}
}

// addRun counts the positions of one run, and fills in the histogram of each of its blocks.
func (t *tally) addRun(thread, run int, blocks *[sectorfile.RunBlocks]sectorfile.Histogram) {
	var byWeight [5]counter // for 1, 2, 4, 8 and 16
	share, start := &t.shares[thread], run*sectorfile.RunCells
	for block := 0; block < len(blocks) && start < len(t.Cells); block, start = block+1, start+sectorfile.BlockCells {
		t.eachSpan(start, min(start+sectorfile.BlockCells, len(t.Cells)), func(cells []byte, weight int) {
			byWeight[bits.TrailingZeros(uint(weight))].add(cells)
		})
		for shift := range byWeight {
			h := &byWeight[shift]
			if !h.used {
				continue
			}
			for c := range 256 {
				if n := h.lanes[0][c] + h.lanes[1][c] + h.lanes[2][c] + h.lanes[3][c]; n > 0 {
					if share.positions[c] == 0 {
						share.firstRun[c] = run // a thread meets its runs in order
					}
					blocks[block][c] += n
					share.positions[c] += uint64(n) << shift
				}
			}
			*h = counter{}
		}
	}
}

// eachSpan splits a range of cells into spans, in which all stand for the same number of positions.
func (t *tally) eachSpan(start, end int, visit func(cells []byte, weight int)) {
	for i := t.Layout.MatrixAt(start); start < end; i++ {
		m := &t.Layout.Matrices()[i]
		for width := m.ColumnShape.Width(); start < min(end, m.End()); {
			row, stop := (start-m.Start)/width, min(end, m.End())
			if m.Symmetric() {
				stop = min(end, m.Start+(row+1)*width)
			}
			visit(t.Cells[start:stop], m.Weight(m.Rows()[row]))
			start = stop
		}
	}
}

// unmoved lists the states of each shape that a symmetry leaves as they are.
var unmoved = sync.OnceValue(func() *[8][ring.Shapes][]ring.State {
	var lists [8][ring.Shapes][]ring.State
	for symmetry := range ring.Symmetry(8) {
		for s := range ring.State(ring.States) {
			if s.Image(symmetry) == s {
				lists[symmetry][s.Shape()] = append(lists[symmetry][s.Shape()], s)
			}
		}
	}
	return &lists
})

// addSymmetric counts the positions of a matrix once for each symmetry, the identity aside, that leaves them as they are.
func (t *tally) addSymmetric(thread int, m index.Matrix) {
	if !m.Symmetric() && m.RowShape != m.ColumnShape {
		return
	}
	share, weight := &t.shares[thread], uint64(8/m.Size()) // the middle ring's images
	if m.RowShape != m.ColumnShape {
		weight *= 2
	}
	count := func(row, column ring.State) {
		if at := t.Layout.Cell(m.Slab, row, column); t.scale.IsLong(t.Cells[at]) {
			i, _ := cell.FindLong(t.Longs, at)
			t.symmetricLongs[i] += weight
		} else {
			share.symmetric[t.Cells[at]] += weight
		}
	}
	for symmetry := range ring.Symmetry(8) {
		if !m.Has(symmetry) {
			continue
		}
		for _, row := range unmoved()[symmetry][m.RowShape] {
			for i, columns := 0, unmoved()[symmetry][m.ColumnShape]; symmetry != 0 && i < len(columns); i++ {
				count(row, columns[i])
			}
		}
		if m.RowShape == m.ColumnShape { // the symmetry together with the exchange of the rings
			for _, row := range unmoved()[symmetry.Then(symmetry)][m.RowShape] {
				count(row, row.Image(symmetry))
			}
		}
	}
}

func (t *tally) summary() []sectorfile.Count {
	positions, symmetric := map[cell.Score]uint64{}, map[cell.Score]uint64{}
	for i := range t.shares {
		share := &t.shares[i]
		for c, n := range &share.positions {
			if n+share.symmetric[c] > 0 && !t.scale.IsLong(byte(c)) {
				positions[t.scale.Score(byte(c))] += n
				symmetric[t.scale.Score(byte(c))] += share.symmetric[c]
			}
		}
	}
	for i, l := range t.Longs {
		symmetric[l.Score(t.Cells[l.Index])] += t.symmetricLongs[i]
		m, at := t.Layout.Matrices()[t.Layout.MatrixAt(int(l.Index))], int(l.Index)
		positions[l.Score(t.Cells[at])] += uint64(m.Weight(m.Rows()[(at-m.Start)/m.ColumnShape.Width()]))
	}
	scores := slices.SortedFunc(maps.Keys(positions), func(a, b cell.Score) int { return cmp.Compare(b, a) })
	counts := make([]sectorfile.Count, len(scores))
	for i, score := range scores {
		counts[i] = sectorfile.Count{Score: score, Positions: positions[score], Classes: (positions[score] + symmetric[score]) / engine.Symmetries}
		longestWin, longestLoss := score > 0 && (i == len(scores)-1 || scores[i+1] <= 0), score < 0 && (i == 0 || scores[i-1] >= 0)
		if longestWin || longestLoss {
			counts[i].Example = t.firstWith(score)
		}
	}
	return counts
}

func (t *tally) firstWith(score cell.Score) uint32 {
	c := t.scale.Cell(score)
	if t.scale.IsLong(c) {
		return t.Longs[slices.IndexFunc(t.Longs, func(l cell.Long) bool { return l.Score(t.Cells[l.Index]) == score })].Index
	}
	first := math.MaxInt
	for i := range t.shares {
		if t.shares[i].positions[c] > 0 {
			first = min(first, t.shares[i].firstRun[c])
		}
	}
	return uint32(first*sectorfile.RunCells + bytes.IndexByte(sectorfile.Run(t.Cells, first), c))
}
