// Package tile cuts a sector into tiles of similar positions, and compresses
// each so that it can be decoded alone.
//
// A matrix of the index has a row for each filling of one ring and a column for
// each of another. Here both are sorted so that like fillings lie together, and
// cut into bands; a band of rows and a band of columns make a tile. Each cell is
// forecast from those already seen that differ from it least, and coded with
// frequencies that a [Model] has learnt for the whole sector.
//
// docs/reference/pack-format.md specifies all of this in full.
package tile

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
)

const (
	// maxBand bounds the sides of a tile. Twice as much would save 2% and make probes four times as slow.
	maxBand = 70
	// MaxCells is the most cells that a tile has.
	MaxCells = maxBand * maxBand
	// neighbours is the number of earlier rows, and of earlier columns, that forecast a cell.
	neighbours = 4

	sides, corners = 0xAA, 0x55 // the points of a ring
)

// A line is a row or a column of a tile.
type line struct {
	state ring.State
	// number is its place in the index's matrix.
	number uint16
	// like holds the most similar earlier lines of the band, counted from 1. The first line has zeros.
	like [neighbours]uint8
}

// An axis is the rows or the columns of a matrix, in bands.
type axis struct {
	bands  [][]line
	places []place // by number
}

type place struct{ band, line uint8 }

var axes [index.Groups][ring.Shapes]atomic.Pointer[axis]

// plainGroup is the group under which every state has a row, as every state has a column.
var plainGroup = func() *index.Group {
	slab, _ := index.SlabOf(ring.Of(0b011, 0b1000))
	return slab.Group
}()

func axisOf(group *index.Group, shape ring.Shape) *axis {
	slot := &axes[group.Number][shape]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, newAxis(group.Rows(shape)))
	}
	return slot.Load()
}

func newAxis(states []ring.State) *axis {
	lines := make([]line, len(states))
	for number, state := range states {
		lines[number] = line{state: state, number: uint16(number)}
	}
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(sortKey(a.state), sortKey(b.state)) })
	a := &axis{bands: make([][]line, bandsFor(len(lines))), places: make([]place, len(lines))}
	for b := range a.bands {
		band := lines[b*len(lines)/len(a.bands) : (b+1)*len(lines)/len(a.bands)]
		for i := range band {
			band[i].like = mostLike(band[i].state, band[:i])
			a.places[band[i].number] = place{uint8(b), uint8(i)}
		}
		a.bands[b] = band
	}
	return a
}

func bandsFor(lines int) int { return (lines + maxBand - 1) / maxBand }

// sortKey puts the middles of the sides first, as they touch the other rings.
func sortKey(s ring.State) (key int) {
	for _, point := range [...]int{1, 3, 5, 7, 0, 2, 4, 6} {
		key = 3*key + int(s.Mover()>>point&1) + 2*int(s.Opponent()>>point&1)
	}
	return key
}

// mostLike prefers the later of equally similar lines, and starts again if there are too few.
func mostLike(s ring.State, earlier []line) (like [neighbours]uint8) {
	weigh := func(points uint8) int { return bits.OnesCount8(points&corners) + 2*bits.OnesCount8(points&sides) }
	keys := make([]int, len(earlier), maxBand)
	for i, l := range earlier {
		keys[i] = (weigh(s.Mover()^l.state.Mover())+weigh(s.Opponent()^l.state.Opponent()))*maxBand + len(earlier) - 1 - i
	}
	slices.Sort(keys)
	for i := 0; i < neighbours && len(keys) > 0; i++ {
		like[i] = uint8(len(earlier) - keys[i%len(keys)]%maxBand)
	}
	return like
}

// A Tile is a band of a matrix's rows crossed with a band of its columns. Its cells go row by row.
type Tile struct {
	middle        ring.State
	rows, columns []line
}

// Cells returns the number of cells in the tile.
func (t Tile) Cells() int { return len(t.rows) * len(t.columns) }

// Width returns the number of cells in a row.
func (t Tile) Width() int { return len(t.columns) }

// Position returns a position of a cell.
func (t Tile) Position(cell int) (mover, opponent engine.Set) {
	return index.Join(t.rows[cell/t.Width()].state, t.middle, t.columns[cell%t.Width()].state)
}

// Index returns the place of a cell in the tile's matrix.
func (t Tile) Index(cell int) int {
	column := t.columns[cell%t.Width()]
	return int(t.rows[cell/t.Width()].number)*column.state.Shape().Width() + int(column.number)
}

// Gather fills symbols with those that a table gives for the tile's cells in its matrix.
func (t Tile) Gather(symbols []Symbol, matrix []byte, table *[256]Symbol) {
	for y := range t.rows {
		from, to := matrix[t.Index(y*t.Width())-int(t.columns[0].number):], symbols[y*t.Width():][:t.Width()]
		for x, column := range t.columns {
			to[x] = table[from[column.number]]
		}
	}
}

// An Address names a tile within any sector that has it.
type Address struct {
	slab                  *index.Slab
	rowShape, columnShape ring.Shape
	rowBand, columnBand   uint8
}

// Locate returns the tile of a position, and its cell there.
func Locate(mover, opponent engine.Set) (a Address, cell int) {
	slab, symmetry := index.SlabOf(ring.Of(uint8(mover>>8), uint8(opponent>>8)))
	outer, inner := ring.Of(uint8(mover), uint8(opponent)), ring.Of(uint8(mover>>16), uint8(opponent>>16))
	row, column := min(outer, inner).Image(symmetry), max(outer, inner).Image(symmetry)
	number, symmetry := slab.RowOf(row)
	a = Address{slab: slab, rowShape: row.Shape(), columnShape: column.Shape()}
	columns := axisOf(plainGroup, a.columnShape)
	y, x := axisOf(slab.Group, a.rowShape).places[number], columns.places[column.Image(symmetry).Rank()]
	if a.mirrored() && y.band < x.band {
		y, x = x, y
	}
	a.rowBand, a.columnBand = y.band, x.band
	return a, int(y.line)*len(columns.bands[x.band]) + int(x.line)
}

// mirrored reports whether the matrix equals its transpose, so that the tiles above the diagonal are left out.
func (a Address) mirrored() bool { return a.rowShape == a.columnShape && !a.slab.Symmetric() }

// Key tells the tiles of one sector apart. Within a matrix it rises in their order.
func (a Address) Key() uint32 {
	return uint32(a.slab.Number)<<14 | uint32(a.rowShape)<<8 | uint32(a.rowBand)<<4 | uint32(a.columnBand)
}

// Tile returns the tile so named.
func (a Address) Tile() Tile {
	return Tile{a.slab.Middle, axisOf(a.slab.Group, a.rowShape).bands[a.rowBand], axisOf(plainGroup, a.columnShape).bands[a.columnBand]}
}

// before returns the number of the matrix's tiles that come before this one.
func (a Address) before() int {
	y, x := int(a.rowBand), int(a.columnBand)
	if a.mirrored() {
		return y*(y+1)/2 + x
	}
	return y*bandsFor(a.columnShape.Width()) + x
}

// end returns the address after the last tile of a's matrix.
func (a Address) end() Address {
	a.rowBand, a.columnBand = uint8(bandsFor(len(a.slab.Rows(a.rowShape)))), 0
	return a
}

// In yields the tiles of a matrix in order.
func In(m index.Matrix) iter.Seq[Address] {
	return func(yield func(Address) bool) {
		a := Address{slab: m.Slab, rowShape: m.RowShape, columnShape: m.ColumnShape}
		for rowBands := a.end().rowBand; a.rowBand < rowBands; a.rowBand++ {
			columnBands := uint8(bandsFor(m.ColumnShape.Width()))
			if a.mirrored() {
				columnBands = a.rowBand + 1
			}
			for a.columnBand = 0; a.columnBand < columnBands; a.columnBand++ {
				if !yield(a) {
					return
				}
			}
		}
	}
}

// A Grid numbers the tiles for given numbers of men on the board, matrix by matrix.
type Grid struct {
	mover, opponent int
	starts          [index.Slabs + 1]int32
}

var grids [engine.MaxMen + 1][engine.MaxMen + 1]atomic.Pointer[Grid]

// GridOf returns the grid of a sector.
func GridOf(s engine.Sector) *Grid {
	slot := &grids[s.Mover][s.Opponent]
	if slot.Load() == nil {
		g := &Grid{mover: s.Mover, opponent: s.Opponent}
		for middle := range ring.State(ring.States) {
			if slab, _ := index.SlabOf(middle); slab.Middle == middle {
				g.starts[slab.Number+1] = g.starts[slab.Number] + int32(g.tilesBelow(slab, ring.Shapes))
			}
		}
		slot.CompareAndSwap(nil, g)
	}
	return slot.Load()
}

// tilesBelow counts the tiles in those of a slab's matrices whose rows have a lesser shape.
func (g *Grid) tilesBelow(slab *index.Slab, shape ring.Shape) (tiles int) {
	middleMover, middleOpponent := slab.Middle.Shape().Men()
	for rows := range shape {
		mover, opponent := rows.Men()
		if columns := ring.ShapeOf(g.mover-middleMover-mover, g.opponent-middleOpponent-opponent); columns != ring.NoShape && columns >= rows {
			tiles += Address{slab: slab, rowShape: rows, columnShape: columns}.end().before()
		}
	}
	return tiles
}

// Tiles returns the number of tiles.
func (g *Grid) Tiles() int { return int(g.starts[index.Slabs]) }

// Number returns a tile's place among all.
func (g *Grid) Number(a Address) int {
	return int(g.starts[a.slab.Number]) + g.tilesBelow(a.slab, a.rowShape) + a.before()
}
