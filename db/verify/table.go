package verify

import (
	"morris/db"
	"morris/engine"
)

// A table holds a grade for each board with given numbers of men, block after block.
type table struct {
	*numbering
	mover, opponent int
	grades          []grade
	starts          []int32 // by the middle and then the outer kind
}

// reset lays the table out for other numbers of men. Its grades are left undefined.
func (t *table) reset(mover, opponent int) {
	t.mover, t.opponent = mover, opponent
	if t.starts == nil {
		t.starts = make([]int32, len(t.middles)*len(t.kinds))
	}
	size := 0
	for _, m := range t.middles {
		for b := range t.blocks(m, mover, opponent) {
			t.starts[m.number*len(t.kinds)+b.outer.number] = int32(size)
			size += b.size()
		}
	}
	if size+len(window{}) > cap(t.grades) {
		t.grades = newGrades(size)
	}
	t.grades = t.grades[:size]
}

func (t *table) block(b block) []grade {
	return t.grades[t.starts[b.middle.number*len(t.kinds)+b.outer.number]:][:b.size()]
}

// A view finds the boards with any one middle ring and two kinds in a table. The
// grade for rings of the ranks o and i is at outer.offset(o) + inner.offset(i).
type view struct {
	grades       []grade
	outer, inner axis
}

type axis struct {
	images []uint16
	stride int
}

func (a axis) offset(rank uint16) int { return int(a.images[rank]) * a.stride }

// view applies the symmetry that brings such boards into a block.
func (t *table) view(outer *kind, middle db.Ring, inner *kind) view {
	place := t.places[key(middle)]
	m, o, i := t.middles[place.middle], outer.images[place.symmetry], inner.images[place.symmetry]
	if outer.number <= inner.number {
		return view{t.block(block{m, outer, inner}), axis{o, len(i)}, axis{i, 1}}
	}
	return view{t.block(block{m, inner, outer}), axis{o, 1}, axis{i, len(o)}}
}

// at returns the grade of one board.
func (t *table) at(mover, opponent engine.Set) grade {
	outer, inner := ringOf(mover, opponent, 0), ringOf(mover, opponent, 2)
	v := t.view(t.kind(outer), ringOf(mover, opponent, 1), t.kind(inner))
	return v.grades[v.outer.offset(t.places[key(outer)].rank)+v.inner.offset(t.places[key(inner)].rank)]
}
