package solver

import (
	"encoding/binary"
	"sync/atomic"
	"unsafe"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/solving/kernel"
)

// A table is a sector's cells in memory.
type table struct {
	sector engine.Sector
	layout *index.Layout
	cells  []byte // followed by kernel.Slack bytes
	longs  []cell.Long

	// These belong to the pool.
	memory []byte
	users  int
	kept   bool
}

func (t *table) matrix(slab *index.Slab, rows, columns ring.Shape) kernel.Matrix {
	return kernel.Matrix{Cells: t.cells[t.layout.Start(slab, rows):], Stride: columns.Width()}
}

func (t *table) score(scale cell.Scale, at int) cell.Score {
	c := t.cells[at]
	if scale.IsLong(c) {
		i, _ := cell.FindLong(t.longs, at)
		return t.longs[i].Score(c)
	}
	return scale.Score(c)
}

// word returns the aligned four bytes around a cell, since Go has no atomic bytes.
func (t *table) word(at int) *uint32 { return (*uint32)(unsafe.Pointer(&t.cells[at&^3])) }

// byteShifts gives the place of each byte within a word.
var byteShifts = func() (shifts [4]byte) {
	binary.NativeEndian.PutUint32(shifts[:], 24<<24|16<<16|8<<8)
	return shifts
}()

// load reads a cell that other workers may be changing.
func (t *table) load(at int) byte {
	return byte(atomic.LoadUint32(t.word(at)) >> (byteShifts[at&3] & 31))
}

// moveOutward stores a win or a loss, unless the cell is as far from the draw already.
func (t *table) moveOutward(at int, after byte) (before byte, moved bool) {
	word, shift := t.word(at), byteShifts[at&3]
	for {
		old := atomic.LoadUint32(word)
		if before = byte(old >> shift); before == after || (after < before) != (after < cell.Draw) {
			return before, false
		}
		if atomic.CompareAndSwapUint32(word, old, old^uint32(before^after)<<shift) {
			return before, true
		}
	}
}
