package folder

import (
	"bytes"
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"sync"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/solving/table"
	"morris/internal/storage/sectorfile"
)

// A tally counts a table's values for its summary. Its add methods are safe for concurrent use.
//
// Classes come from Burnside's lemma: they number the mean, over the 16
// symmetries, of the positions that each leaves as they are. The identity
// leaves all, and the other 15 so few that they can be visited one by one.
type tally struct {
	*table.Table
	scale cell.Scale

	mu        sync.Mutex
	positions [256]uint64
	firstRun  [256]int
	symmetric map[cell.Score]uint64
}

func newTally(t *table.Table, rules engine.Rules) *tally {
	return &tally{Table: t, scale: cell.ScaleOf(rules), symmetric: map[cell.Score]uint64{}}
}

// A histogram counts cells in several lanes, since equal neighbours would wait for each other in one.
type histogram [8][256]uint32

func (h *histogram) add(cells []byte) {
	for ; len(cells) >= 8; cells = cells[8:] {
		h[0][cells[0]]++
		h[1][cells[1]]++
		h[2][cells[2]]++
		h[3][cells[3]]++
		h[4][cells[4]]++
		h[5][cells[5]]++
		h[6][cells[6]]++
		h[7][cells[7]]++
	}
	for _, c := range cells {
		h[0][c]++
	}
}

// addRun counts the positions of one run of cells.
func (t *tally) addRun(run int) {
	var byWeight [5]histogram // for 1, 2, 4, 8 and 16
	start, end := run*sectorfile.RunCells, min((run+1)*sectorfile.RunCells, len(t.Cells))
	for _, m := range t.Layout.Matrices()[t.Layout.MatrixAt(start) : t.Layout.MatrixAt(end-1)+1] {
		rows, span := m.Rows(), m.ColumnShape.Width()
		if !m.Symmetric() {
			rows, span = rows[:1], m.End()-m.Start // all rows weigh the same
		}
		for i, row := range rows {
			if from, to := max(start, m.Start+i*span), min(end, m.Start+(i+1)*span); from < to {
				byWeight[bits.TrailingZeros(uint(m.Weight(row)))].add(t.Cells[from:to])
			}
		}
	}
	var positions [256]uint64
	for shift := range byWeight {
		for lane := range byWeight[shift] {
			for c, n := range &byWeight[shift][lane] {
				positions[c] += uint64(n) << shift
			}
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for c, n := range &positions {
		if n > 0 && (t.positions[c] == 0 || run < t.firstRun[c]) {
			t.firstRun[c] = run
		}
		t.positions[c] += n
	}
}

func (t *tally) hasLongs() bool {
	return t.scale.IsLong(cell.LongWin) && t.positions[cell.LongWin]+t.positions[cell.LongLoss] > 0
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
func (t *tally) addSymmetric(m index.Matrix) {
	if !m.Symmetric() && m.RowShape != m.ColumnShape {
		return
	}
	var (
		short      [256]uint64
		long       []cell.Score
		symmetries uint64
	)
	count := func(row, column ring.State) {
		if at := t.Layout.Cell(m.Slab, row, column); t.scale.IsLong(t.Cells[at]) {
			long = append(long, t.Score(t.scale, at))
		} else {
			short[t.Cells[at]]++
		}
	}
	for symmetry := range ring.Symmetry(8) {
		if !m.Has(symmetry) {
			continue
		}
		symmetries++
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
	weight := 8 / symmetries // the middle ring's images
	if m.RowShape != m.ColumnShape {
		weight *= 2
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for c, n := range &short {
		if n > 0 {
			t.symmetric[t.scale.Score(byte(c))] += n * weight
		}
	}
	for _, score := range long {
		t.symmetric[score] += weight
	}
}

func (t *tally) summary() []sectorfile.Count {
	positions := map[cell.Score]uint64{}
	for c, n := range &t.positions {
		if n > 0 && !t.scale.IsLong(byte(c)) {
			positions[t.scale.Score(byte(c))] = n
		}
	}
	for _, l := range t.Longs {
		m, at := t.Layout.Matrices()[t.Layout.MatrixAt(int(l.Index))], int(l.Index)
		positions[l.Score(t.Cells[at])] += uint64(m.Weight(m.Rows()[(at-m.Start)/m.ColumnShape.Width()]))
	}
	scores := slices.SortedFunc(maps.Keys(positions), func(a, b cell.Score) int { return cmp.Compare(b, a) })
	counts := make([]sectorfile.Count, len(scores))
	for i, score := range scores {
		counts[i] = sectorfile.Count{Score: score, Positions: positions[score], Classes: (positions[score] + t.symmetric[score]) / engine.Symmetries}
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
	return uint32(t.firstRun[c]*sectorfile.RunCells + bytes.IndexByte(sectorfile.Run(t.Cells, t.firstRun[c]), c))
}
