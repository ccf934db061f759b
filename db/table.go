package db

import (
	"bytes"
	"math/bits"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/storage/sectorfile"
)

// A Ring is the men on one of the board's three rings: a byte of each side's [engine.Set].
type Ring struct{ Mover, Opponent uint8 }

func (r Ring) state() ring.State { return ring.Of(r.Mover, r.Opponent) }

func (r Ring) men() (mover, opponent int) {
	return bits.OnesCount8(r.Mover), bits.OnesCount8(r.Opponent)
}

// A Table reads the values of one sector in bulk, with the draw limit's counter
// at 0. It is for programs that go through whole sectors.
//
// Where a folder stores the sector, a table bypasses the cache and takes a few
// nanoseconds a value, as long as the calls with one middle ring come together.
// Anywhere else it is as slow as [DB.Probe]. Each goroutine needs its own.
type Table struct {
	db     *DB
	sector engine.Sector
	code   func(Value) byte
	file   *openFile // nil if the values have to be probed
	codes  [256]byte // by cell

	slab     *index.Slab // the one in use, which is among the loaded cells
	first    int         // the index of the first loaded cell
	cells    []byte
	hasLongs bool
	ranks    [8][]uint16 // of the columns of the current call, by symmetry
}

// Table returns a reader for a solved sector. The function says which byte is to
// stand for a value in [Table.Read].
func (d *DB) Table(s engine.Sector, code func(Value) byte) (*Table, error) {
	part, err := d.part(s)
	if err != nil {
		return nil, err
	}
	if code == nil {
		return nil, invalidf("a table needs a function that gives each value its code")
	}
	t := &Table{db: d, sector: s, code: code, file: storedFile(part)}
	if t.file != nil {
		for c := int(cell.NoMove) + 1; c < len(t.codes); c++ {
			t.codes[c] = code(valueOf(cell.ScaleOf(d.rules).Score(byte(c)), d.solvedDistance()))
		}
	}
	return t, nil
}

// Read fills dst with the codes of the positions that these rings make: a row for
// each outer ring, with a column for each inner one. All the rings of one list
// must have the same numbers of men.
func (t *Table) Read(dst []byte, outers []Ring, middle Ring, inners []Ring) error {
	if len(dst) != len(outers)*len(inners) {
		return invalidf("%d outer and %d inner rings do not make %d positions", len(outers), len(inners), len(dst))
	}
	if len(dst) == 0 {
		return nil
	}
	if err := t.check(outers, middle, inners); err != nil {
		return err
	}
	return t.twice(func() error { return t.read(dst, outers, middle, inners) })
}

// twice gives a read a second try, as [DB.again] allows, for which it starts the table afresh.
func (t *Table) twice(read func() error) error {
	err := read()
	if t.file != nil && t.db.again(t.sector, err) {
		if fresh, failure := t.db.Table(t.sector, t.code); failure == nil {
			*t = *fresh
			err = read()
		}
	}
	return t.db.explain(err)
}

func (t *Table) read(dst []byte, outers []Ring, middle Ring, inners []Ring) error {
	if t.file == nil {
		return t.readByProbes(dst, outers, middle, inners)
	}
	symmetry, err := t.load(middle)
	if err != nil {
		return err
	}
	rows, columns, rowStep, columnStep := outers, inners, len(inners), 1
	if outers[0].state().Shape() > inners[0].state().Shape() {
		rows, columns, rowStep, columnStep = inners, outers, 1, len(inners)
	}
	for i := range t.ranks {
		t.ranks[i] = t.ranks[i][:0]
	}
	for i, row := range rows {
		start, columnSymmetry := t.locate(row, symmetry, columns[0])
		gather(dst[i*rowStep:], columnStep, t.cells[start:], t.ranksOf(columns, columnSymmetry), &t.codes)
		if t.hasLongs {
			if err := t.recodeLongs(dst[i*rowStep:], columnStep, start, t.ranks[columnSymmetry]); err != nil {
				return err
			}
		}
	}
	return nil
}

// gather copies the cells of one row to dst, in the order of the caller's columns and as the caller's codes.
//
//go:noinline // so that the loops have the registers to themselves
func gather(dst []byte, step int, row []byte, ranks []uint16, codes *[256]byte) {
	_ = codes[0]
	if step == 1 {
		for ; len(ranks) >= 4 && len(dst) >= 4; dst, ranks = dst[4:], ranks[4:] {
			dst[0], dst[1], dst[2], dst[3] = codes[row[ranks[0]]], codes[row[ranks[1]]], codes[row[ranks[2]]], codes[row[ranks[3]]]
		}
	}
	at := 0
	for _, rank := range ranks {
		dst[at] = codes[row[rank]]
		at += step
	}
}

// recodeLongs follows gather for the cells that do not tell their distances by themselves.
func (t *Table) recodeLongs(dst []byte, step, start int, ranks []uint16) error {
	row := t.cells[start:]
	if !hasLongs(row[:min(len(row), ring.MaxWidth)]) {
		return nil
	}
	for i, rank := range ranks {
		if c := row[rank]; c == cell.LongWin || c == cell.LongLoss {
			v, err := t.valueAt(start + int(rank))
			if err != nil {
				return err
			}
			dst[i*step] = t.code(v)
		}
	}
	return nil
}

func hasLongs(cells []byte) bool {
	return bytes.IndexByte(cells, cell.LongWin) >= 0 || bytes.IndexByte(cells, cell.LongLoss) >= 0
}

// Value returns the value of one position. Where a symmetric position is stored
// more than once, it reads the same copy as [Table.Read].
func (t *Table) Value(outer, middle, inner Ring) (v Value, err error) {
	if err := t.check([]Ring{outer}, middle, []Ring{inner}); err != nil {
		return Value{}, err
	}
	err = t.twice(func() error { v, err = t.value(outer, middle, inner); return err })
	return v, err
}

func (t *Table) value(outer, middle, inner Ring) (Value, error) {
	if t.file == nil {
		return t.db.Probe(t.sector.Position(index.Join(outer.state(), middle.state(), inner.state())))
	}
	symmetry, err := t.load(middle)
	if err != nil {
		return Value{}, err
	}
	if outer.state().Shape() > inner.state().Shape() {
		outer, inner = inner, outer
	}
	start, symmetry := t.locate(outer, symmetry, inner)
	return t.valueAt(start + inner.state().Image(symmetry).Rank())
}

func (t *Table) check(outers []Ring, middle Ring, inners []Ring) error {
	if t == nil || !t.db.isOpen() {
		return ErrClosed
	}
	s := t.sector
	for _, list := range [][]Ring{outers, {middle}, inners} {
		mover, opponent := list[0].men()
		for _, r := range list {
			if m, o := r.men(); m != mover || o != opponent || r.Mover&r.Opponent != 0 {
				return invalidf("ring %v has two men on a point, or other numbers of men than the first of its list", r)
			}
		}
		s.Mover, s.Opponent = s.Mover-mover, s.Opponent-opponent
	}
	if s.Mover != 0 || s.Opponent != 0 {
		return invalidf("the rings do not hold the men of sector %v", t.sector)
	}
	return nil
}

func (t *Table) readByProbes(dst []byte, outers []Ring, middle Ring, inners []Ring) error {
	for i := range dst {
		v, err := t.Value(outers[i/len(inners)], middle, inners[i%len(inners)])
		if err != nil {
			return err
		}
		dst[i] = t.code(v)
	}
	return nil
}

// load makes sure that a middle ring's slab is loaded, and returns the symmetry that leads into it.
func (t *Table) load(middle Ring) (ring.Symmetry, error) {
	slab, symmetry := index.SlabOf(middle.state())
	if slab == t.slab {
		return symmetry, nil
	}
	start, end := 0, t.file.Cells() // a small sector is loaded whole, as its slabs share blocks
	if end > sectorfile.RunCells {
		matrices := t.file.layout.Matrices()
		bySlab := func(m index.Matrix, number int) int { return m.Number - number }
		from, _ := slices.BinarySearchFunc(matrices, slab.Number, bySlab)
		to, _ := slices.BinarySearchFunc(matrices, slab.Number+1, bySlab)
		start, end = matrices[from].Start, matrices[to-1].End()
	}
	if start < t.first || end > t.first+len(t.cells) {
		if err := t.loadCells(start, end); err != nil {
			t.slab, t.cells = nil, nil
			return 0, err
		}
	}
	t.slab = slab
	return symmetry, nil
}

func (t *Table) loadCells(start, end int) (err error) {
	if t.cells, t.first, err = t.file.ReadRange(t.cells, start, end); err != nil {
		return err
	}
	if at := bytes.IndexByte(t.cells, cell.NoMove); at >= 0 {
		_, err := t.valueAt(at)
		return err
	}
	t.hasLongs = hasLongs(t.cells)
	return nil
}

func (t *Table) valueAt(at int) (Value, error) {
	score, err := t.file.Score(t.first+at, t.cells[at])
	if err != nil {
		return Value{}, err
	}
	return valueOf(score, t.db.solvedDistance()), nil
}

// locate returns where a row starts among the loaded cells, and the symmetry that its columns need.
func (t *Table) locate(row Ring, symmetry ring.Symmetry, anyColumn Ring) (int, ring.Symmetry) {
	state := row.state().Image(symmetry)
	number, further := t.slab.RowOf(state)
	return t.file.layout.Start(t.slab, state.Shape()) + number*anyColumn.state().Shape().Width() - t.first, symmetry.Then(further)
}

func (t *Table) ranksOf(columns []Ring, symmetry ring.Symmetry) []uint16 {
	if len(t.ranks[symmetry]) == 0 {
		for _, column := range columns {
			t.ranks[symmetry] = append(t.ranks[symmetry], uint16(column.state().Image(symmetry).Rank()))
		}
	}
	return t.ranks[symmetry]
}
