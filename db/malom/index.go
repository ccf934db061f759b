package malom

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/subset"
)

// This file is the order of a sector's slots. As in Malom, "white" is the mover and "black" the opponent.

// A mask is a set of points in Malom's numbering, where each ring begins one point before Morris's.
type mask uint32

func maskOf(s engine.Set) mask { return mask(s.Clockwise()) }
func (m mask) set() engine.Set { return engine.Set(m).Anticlockwise() }

// identity is the last of Malom's 16 symmetries.
const identity = 15

// ringImages holds each set of a ring's points under the square's four rotations and four reflections.
var ringImages = func() (images [8][256]uint8) {
	for points := range 256 {
		for k := range 8 {
			for turn, place := range [8]int{k, k + 2, k + 4, k + 6, 4 - k, -k, 2 - k, 6 - k} {
				images[turn][points] |= uint8(points>>k&1) << (place & 7)
			}
		}
	}
	return images
}()

// image applies one of Malom's symmetries.
func (m mask) image(symmetry int) mask {
	images := &ringImages[(symmetry+1)%8]
	outer, middle, inner := images[uint8(m)], images[uint8(m>>8)], images[uint8(m>>16)]
	if (symmetry+1)&8 != 0 {
		outer, inner = inner, outer
	}
	return mask(outer) | mask(middle)<<8 | mask(inner)<<16
}

// leastImage returns the least image of m under some symmetries, and the first that gives it.
// That is the identity if none makes m less.
func (m mask) leastImage(symmetries []int) (least mask, by int) {
	least, by = m, identity
	for _, symmetry := range symmetries {
		if image := m.image(symmetry); image < least {
			least, by = image, symmetry
		}
	}
	return least, by
}

// fixing lists the symmetries other than the identity that leave m as it is.
func (m mask) fixing() (symmetries []int) {
	for symmetry := range identity {
		if m.image(symmetry) == m {
			symmetries = append(symmetries, symmetry)
		}
	}
	return symmetries
}

func (m mask) isLeader() bool {
	for symmetry := range identity {
		if m.image(symmetry) < m {
			return false
		}
	}
	return true
}

// leaders lists, for each number of men, the white masks that no symmetry makes less, in rising order.
// A sector's file has a block of slots for each, with a slot for each black mask.
var leaders = func() (lists [engine.MaxMen + 1]func() []mask) {
	for men := range lists {
		lists[men] = sync.OnceValue(func() (list []mask) {
			for _, points := range subset.All(engine.Points, men) {
				if m := mask(points); m.isLeader() {
					list = append(list, m)
				}
			}
			return list
		})
	}
	return lists
}()

func blockSlots(s engine.Sector) int { return subset.Count[engine.Points-s.Mover][s.Opponent] }
func slotsIn(s engine.Sector) int    { return len(leaders[s.Mover]()) * blockSlots(s) }

// rank returns the place of a black mask in its block. It is a sum with a term for each man, so
// it can be taken ring by ring, given the number of black men on the rings below.
func rank(white, black mask, below int) (sum int) {
	for ; black != 0; black &= black - 1 {
		below++
		sum += subset.Count[bits.OnesCount32(uint32((black&-black-1)&^white))][below]
	}
	return sum
}

// slotOf returns the slot that holds a position's value.
func slotOf(p engine.Position) int {
	s, white, black := p.Sector(), maskOf(p.Men[p.Turn]), maskOf(p.Men[p.Turn.Other()])
	symmetry := 0
	for !white.image(symmetry).isLeader() {
		symmetry++
	}
	white = white.image(symmetry)
	black, _ = black.image(symmetry).leastImage(white.fixing())
	number, _ := slices.BinarySearch(leaders[s.Mover](), white)
	return number*blockSlots(s) + rank(white, black, 0)
}

// ringOf and blackOf convert one ring from Malom's numbering, and back.
func ringOf(white, black uint8) db.Ring {
	return db.Ring{Mover: bits.RotateLeft8(white, -1), Opponent: bits.RotateLeft8(black, -1)}
}

func blackOf(r db.Ring) mask { return mask(bits.RotateLeft8(r.Opponent, 1)) }

// fillings lists the rings with given white men and a given number of black ones, by rising black mask.
var fillings = sync.OnceValue(func() *[256][9][]db.Ring {
	lists := new([256][9][]db.Ring)
	for both := range 1 << 16 {
		if white, black := uint8(both>>8), uint8(both); white&black == 0 {
			list := &lists[white][bits.OnesCount8(black)]
			*list = append(*list, ringOf(white, black))
		}
	}
	return lists
})

// A family is the leaders whose middle rings are images of one another.
type family struct {
	middle  uint8 // the least of those images
	members []member
}

type member struct {
	white  mask
	number int // among all leaders
	turn   int // the row of ringImages that takes the family's middle ring to this one's
}

// familiesOf divides the leaders with so many men, the largest family first.
func familiesOf(men int) []family {
	families := make([]family, 256)
	for number, white := range leaders[men]() {
		middle, least, turn := uint8(white>>8), uint8(white>>8), 0
		for i := range ringImages {
			least = min(least, ringImages[i][middle])
		}
		for ringImages[turn][least] != middle {
			turn++
		}
		families[least] = family{least, append(families[least].members, member{white, number, turn})}
	}
	slices.SortFunc(families, func(a, b family) int { return cmp.Compare(len(b.members), len(a.members)) })
	return slices.DeleteFunc(families, func(f family) bool { return f.members == nil })
}
