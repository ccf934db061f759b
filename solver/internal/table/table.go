// Package table holds sectors' cells in memory while they are solved, and owns that memory.
package table

import (
	"encoding/binary"
	"sync/atomic"
	"unsafe"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
)

// A Table is a sector's cells in memory.
type Table struct {
	Sector engine.Sector
	Layout *index.Layout
	// Cells is followed by the slack that the kernels may read.
	Cells []byte
	Longs []cell.Long
	// Derived marks a table that is not its sector's own, but has been made from that.
	Derived bool

	// These belong to the pool.
	memory []byte
	users  int
	kept   bool
}

// Score returns the exact value of a cell.
func (t *Table) Score(scale cell.Scale, at int) cell.Score {
	c := t.Cells[at]
	if scale.IsLong(c) {
		i, _ := cell.FindLong(t.Longs, at)
		return t.Longs[i].Score(c)
	}
	return scale.Score(c)
}

// word returns the aligned four bytes around a cell, since Go has no atomic bytes.
func (t *Table) word(at int) *uint32 { return (*uint32)(unsafe.Pointer(&t.Cells[at&^3])) }

// byteShifts gives the place of each byte within a word.
var byteShifts = func() (shifts [4]byte) {
	binary.NativeEndian.PutUint32(shifts[:], 24<<24|16<<16|8<<8)
	return shifts
}()

// Load reads some cells that other threads may be changing.
func (t *Table) Load(cells []byte, indexes []uint32) {
	words, shifts := unsafe.Slice(t.word(0), (len(t.Cells)+3)/4), byteShifts
	for i, at := range indexes[:len(cells)] {
		cells[i] = byte(atomic.LoadUint32(&words[at/4]) >> (shifts[at%4] & 31))
	}
}

// MoveOutward stores a win or a loss, unless the cell is as far from the draw
// already. Several threads may try at once, and the furthest value stays.
func (t *Table) MoveOutward(at int, after byte) (moved bool) {
	word, shift := t.word(at), byteShifts[at&3]
	for {
		old := atomic.LoadUint32(word)
		before := byte(old >> shift)
		if before == after || (after < before) != (after < cell.Draw) {
			return false
		}
		if atomic.CompareAndSwapUint32(word, old, old^uint32(before^after)<<shift) {
			return true
		}
	}
}
