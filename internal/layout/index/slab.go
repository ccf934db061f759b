package index

import (
	"math/bits"

	"morris/internal/layout/ring"
)

// Slabs is the number of states of the middle ring, up to the square's symmetries.
const Slabs = 954

// A Slab holds the positions with one state of the middle ring: the least among its images.
type Slab struct {
	Number int
	Middle ring.State
	// kind is the same for slabs whose matrices have the same sizes: those of one shape and one group.
	kind uint8
	*Group
}

// A Group is the set of symmetries that leave a slab's middle ring as it is. They map
// the slab's rows onto each other, and only the least row of each set is stored.
type Group struct {
	// Number tells the groups apart. The group of the identity alone has 0.
	Number int

	symmetries uint8 // a bit for each
	places     [ring.States]place
	rows       [ring.Shapes][]ring.State
	fixing     [ring.States]uint8 // those of the symmetries that leave a state as it is
}

// Groups is the number of subgroups of the square's symmetries, which bounds [Group.Number].
const Groups = 10

// A place is a number, and the symmetry that brings a state to the one so numbered.
type place struct {
	number   uint16
	symmetry ring.Symmetry
}

var (
	groups     [Groups]Group
	slabs      [Slabs]Slab
	slabPlaces [ring.States]place
)

func init() {
	const identity, everySymmetry = 1, 0xFF
	bySymmetries := map[uint8]*Group{identity: newGroup(0, identity)}
	kinds, count := map[[2]uint8]uint8{}, 0
	for middle := range ring.State(ring.States) {
		least, symmetry, fixing := leastImage(middle, everySymmetry)
		if least != middle {
			slabPlaces[middle] = place{slabPlaces[least].number, symmetry}
			continue
		}
		if bySymmetries[fixing] == nil {
			bySymmetries[fixing] = newGroup(len(bySymmetries), fixing)
		}
		kind := [2]uint8{uint8(middle.Shape()), fixing}
		if _, known := kinds[kind]; !known {
			kinds[kind] = uint8(len(kinds))
		}
		slabs[count], slabPlaces[middle] = Slab{count, middle, kinds[kind], bySymmetries[fixing]}, place{number: uint16(count)}
		count++
	}
	foldTables()
}

// leastImage returns the least image of s under some symmetries, the first symmetry that
// gives it, and those that leave s as it is.
func leastImage(s ring.State, symmetries uint8) (least ring.State, symmetry ring.Symmetry, fixing uint8) {
	least = s
	for rest := symmetries; rest != 0; rest &= rest - 1 {
		t := ring.Symmetry(bits.TrailingZeros8(rest))
		if image := s.Image(t); image < least {
			least, symmetry = image, t
		} else if image == s {
			fixing |= 1 << t
		}
	}
	return least, symmetry, fixing
}

func newGroup(number int, symmetries uint8) *Group {
	g := &groups[number]
	g.Number, g.symmetries = number, symmetries
	for s := range ring.State(ring.States) {
		least, symmetry, fixing := leastImage(s, symmetries)
		g.fixing[s] = fixing
		if rows := &g.rows[s.Shape()]; least == s {
			g.places[s].number = uint16(len(*rows))
			*rows = append(*rows, s)
		} else {
			g.places[s] = place{g.places[least].number, symmetry}
		}
	}
	return g
}

// SlabOf returns the slab for a state of the middle ring, and the symmetry that brings a position into it.
func SlabOf(middle ring.State) (*Slab, ring.Symmetry) {
	p := slabPlaces[middle]
	return &slabs[p.number], p.symmetry
}

// Symmetric reports whether the group has any symmetry but the identity.
func (g *Group) Symmetric() bool { return g.Number != 0 }

// Size returns the number of symmetries in the group.
func (g *Group) Size() int { return bits.OnesCount8(g.symmetries) }

// Has reports whether one of the square's symmetries is in the group.
func (g *Group) Has(t ring.Symmetry) bool { return g.symmetries>>t&1 != 0 }

// Rows returns the states of a shape that have a stored row, in order. The caller must not change them.
func (g *Group) Rows(shape ring.Shape) []ring.State { return g.rows[shape] }

// RowOf returns the stored row that stands for a state, and the symmetry that brings a position into it.
func (g *Group) RowOf(s ring.State) (int, ring.Symmetry) {
	p := g.places[s]
	return int(p.number), p.symmetry
}
