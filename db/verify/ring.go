package verify

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"sync"

	"morris/db"
	"morris/engine"
)

// Numbering the positions of a sector one by one takes a loop over the men. But a
// board is three rings, and a ring can be filled in only 6,561 ways, so small tables
// can number the fillings. A position is then a middle ring, a row and a column.

// A kind is all the ways to fill one ring with given numbers of men.
type kind struct {
	number          int // in the order of their sizes
	mover, opponent int
	rings           []db.Ring                // in the order of their keys
	swapped         []db.Ring                // the same, seen by the other side
	images          [ringSymmetries][]uint16 // the rank of each ring's image
}

// A middle is a filling of the middle ring that has the least key among its images.
type middle struct {
	db.Ring
	number int
	fixing []int // the symmetries that leave it as it is
}

// A numbering gives each filling of a ring its kind, its rank in that kind and its middle.
type numbering struct {
	kinds   []*kind
	kindOf  [9][9]*kind
	middles []*middle
	places  [1 << 16]struct { // by key
		rank, middle uint16
		symmetry     uint8 // the one that leads to the middle
	}
}

func key(r db.Ring) int { return int(r.Mover)<<8 | int(r.Opponent) }

func ringImage(r db.Ring, y int) db.Ring {
	return db.Ring{Mover: uint8(symmetries[y].of(engine.Set(r.Mover))), Opponent: uint8(symmetries[y].of(engine.Set(r.Opponent)))}
}

// swapped returns a ring as the other side sees it.
func swapped(r db.Ring) db.Ring { return db.Ring{Mover: r.Opponent, Opponent: r.Mover} }

// ringNumbering builds the numbering when it is first needed.
var ringNumbering = sync.OnceValue(func() *numbering {
	a := new(numbering)
	for mover := range 9 {
		for opponent := range 9 - mover {
			a.kindOf[mover][opponent] = &kind{mover: mover, opponent: opponent}
			a.kinds = append(a.kinds, a.kindOf[mover][opponent])
		}
	}
	for k := range 1 << 16 {
		if r := (db.Ring{Mover: uint8(k >> 8), Opponent: uint8(k)}); r.Mover&r.Opponent == 0 {
			a.add(r)
		}
	}
	slices.SortStableFunc(a.kinds, func(k, l *kind) int { return cmp.Compare(len(k.rings), len(l.rings)) })
	for i, k := range a.kinds {
		k.number = i
		for y := range ringSymmetries {
			for _, r := range k.rings {
				k.images[y] = append(k.images[y], a.places[key(ringImage(r, y))].rank)
			}
		}
	}
	return a
})

// add numbers a filling. All those with lesser keys must have been added.
func (a *numbering) add(r db.Ring) {
	k, place := a.kind(r), &a.places[key(r)]
	place.rank = uint16(len(k.rings))
	k.rings, k.swapped = append(k.rings, r), append(k.swapped, swapped(r))
	least, fixing := r, []int(nil)
	for y := range ringSymmetries {
		if image := ringImage(r, y); key(image) < key(least) {
			least, place.symmetry = image, uint8(y)
		} else if image == r {
			fixing = append(fixing, y)
		}
	}
	if least != r {
		place.middle = a.places[key(least)].middle
		return
	}
	place.middle = uint16(len(a.middles))
	a.middles = append(a.middles, &middle{r, len(a.middles), fixing})
}

func (a *numbering) kind(r db.Ring) *kind {
	return a.kindOf[bits.OnesCount8(r.Mover)][bits.OnesCount8(r.Opponent)]
}

// A block is the positions with one middle ring, and one kind for each of the
// other two. It has a row for each outer ring and a column for each inner one.
type block struct {
	middle       *middle
	outer, inner *kind
}

// maxWidth is the size of the largest kind.
const maxWidth = 560

// blocks yields the blocks with one middle ring and so many men in all, but for
// those whose outer kind comes after the inner. Some symmetry maps any position
// with these men into a block of some middle.
func (a *numbering) blocks(m *middle, mover, opponent int) iter.Seq[block] {
	return func(yield func(block) bool) {
		between := a.kind(m.Ring)
		for _, outer := range a.kinds {
			ours, theirs := mover-between.mover-outer.mover, opponent-between.opponent-outer.opponent
			if ours < 0 || theirs < 0 || ours+theirs > 8 {
				continue
			}
			if inner := a.kindOf[ours][theirs]; outer.number <= inner.number && !yield(block{m, outer, inner}) {
				return
			}
		}
	}
}

// cells returns the size of all the blocks with so many men.
func (a *numbering) cells(mover, opponent int) (cells int) {
	for _, m := range a.middles {
		for b := range a.blocks(m, mover, opponent) {
			cells += b.size()
		}
	}
	return cells
}

func (b block) width() int { return len(b.inner.rings) }

func (b block) size() int { return len(b.outer.rings) * b.width() }

// weight returns the number of arrangements of the men that each cell stands for.
func (b block) weight() int64 {
	weight := int64(ringSymmetries / len(b.middle.fixing))
	if b.outer != b.inner {
		weight *= 2
	}
	return weight
}

// arrangements returns the number that the whole block stands for.
func (b block) arrangements() float64 { return float64(int64(b.size()) * b.weight()) }

// rings returns the rings of the position in a cell.
func (b block) rings(cell int) (outer, middle, inner db.Ring) {
	return b.outer.rings[cell/b.width()], b.middle.Ring, b.inner.rings[cell%b.width()]
}

// men returns the men of the position in a cell.
func (b block) men(cell int) (mover, opponent engine.Set) {
	outer, middle, inner := b.rings(cell)
	return engine.Set(outer.Mover) | engine.Set(middle.Mover)<<8 | engine.Set(inner.Mover)<<16,
		engine.Set(outer.Opponent) | engine.Set(middle.Opponent)<<8 | engine.Set(inner.Opponent)<<16
}

func (b block) position(s engine.Sector, cell int) engine.Position {
	mover, opponent := b.men(cell)
	return positionIn(s, mover, opponent)
}

// ringOf returns the men on the outer ring (0), the middle one (1) or the inner one (2).
func ringOf(mover, opponent engine.Set, ring int) db.Ring {
	return db.Ring{Mover: uint8(mover >> (8 * ring)), Opponent: uint8(opponent >> (8 * ring))}
}
