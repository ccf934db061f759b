package prover

import (
	"iter"
	"math/bits"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/subset"
)

// A table is a set of positions with the same counts of men: a bitmap of slots for each formation
// that has any. Many goroutines may add to it at once, or many may read it.
type table struct {
	*catalog
	slots   *ranks
	sets    []engine.Set // closed up, by slot
	bitmaps []atomic.Pointer[bitmap]
	grown   []atomic.Bool // set for a formation whenever it gains a position
	none    bitmap
}

// newTable returns an empty table for positions with so many men on the board.
func (p *prover) newTable(ours, theirs int) *table {
	if p.catalogs[ours] == nil {
		p.catalogs[ours] = newCatalog(p.rules.Board, ours)
	}
	n, sets := len(p.catalogs[ours].formations), subset.All(engine.Points-ours, theirs)
	return &table{p.catalogs[ours], newRanks(theirs), sets, make([]atomic.Pointer[bitmap], n), make([]atomic.Bool, n), make(bitmap, len(sets)/64+1)}
}

// bitmap returns a formation's slots, which the caller must not change.
func (t *table) bitmap(number int) bitmap {
	if b := t.bitmaps[number].Load(); b != nil {
		return *b
	}
	return t.none
}

// add puts some slots of a formation into the set.
func (t *table) add(number int, slots []uint32) {
	if len(slots) == 0 {
		return
	}
	if t.bitmaps[number].Load() == nil {
		fresh := make(bitmap, len(t.none))
		t.bitmaps[number].CompareAndSwap(nil, &fresh)
	}
	b, grown := t.bitmap(number), false
	for _, slot := range slots {
		if word, bit := &b[slot/64], uint64(1)<<(slot%64); atomic.LoadUint64(word)&bit == 0 {
			atomic.OrUint64(word, bit)
			grown = true
		}
	}
	if grown {
		t.grown[number].Store(true)
	}
}

// A page is the part of a table for one set of our men, with the means to find a position in it.
type page struct {
	view
	grid
	table *table
}

func (t *table) pageOf(ours engine.Set) page {
	v := t.viewOf(ours)
	return page{v, gridOf(v.ours), t}
}

// slot takes the opponent's men as they stand once ours are turned into the formation.
func (p *page) slot(theirs engine.Set) uint32 {
	if p.symmetries != 0 {
		theirs = p.least(theirs)
	}
	return p.table.slots.of(p.close(theirs))
}

// men is the inverse of slot.
func (p *page) men(slot uint32) engine.Set { return p.open(p.table.sets[slot]) }

type bitmap []uint64

func (b bitmap) bit(slot uint32) int { return int(b[slot/64] >> (slot % 64) & 1) }

func (b bitmap) set(slot uint32) { b[slot/64] |= 1 << (slot % 64) }

// without yields, in rising order, the slots that another bitmap lacks.
func (b bitmap) without(other bitmap) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range b {
			for word &^= other[i]; word != 0; word &= word - 1 {
				if !yield(uint32(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
