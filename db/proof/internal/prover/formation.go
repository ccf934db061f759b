package prover

import (
	"cmp"
	"math/bits"
	"slices"

	"morris/engine"
	"morris/internal/layout/subset"
)

// A formation is the points on which our men stand, in the least of its images.
type formation struct {
	ours       engine.Set
	cost       cost
	symmetries uint16 // a bit for each, beside the identity, that leaves it as it is
}

// A catalog numbers the formations of so many men, from the dearest to the cheapest.
type catalog struct {
	formations []formation
	ranks      *ranks
	places     []uint32 // by the rank of a set: its formation's number, above the symmetry that leads there
}

func newCatalog(board engine.Board, men int) *catalog {
	sets, lines := subset.All(engine.Points, men), board.Lines()
	c := &catalog{ranks: newRanks(men), places: make([]uint32, len(sets))}
	for _, ours := range sets {
		if f, least := formationOf(ours); least {
			f.cost = formationCost(lines, ours)
			c.formations = append(c.formations, f)
		}
	}
	slices.SortStableFunc(c.formations, func(a, b formation) int { return cmp.Compare(b.cost, a.cost) })
	for number, f := range c.formations {
		for y := range engine.Symmetry(engine.Symmetries) {
			c.places[c.ranks.of(inverse(y).Apply(f.ours))] = uint32(number)<<4 | uint32(y)
		}
	}
	return c
}

func formationOf(ours engine.Set) (f formation, least bool) {
	for y := engine.Symmetry(1); y < engine.Symmetries; y++ {
		if image := y.Apply(ours); image < ours {
			return f, false
		} else if image == ours {
			f.symmetries |= 1 << y
		}
	}
	f.ours = ours
	return f, true
}

// A view maps the positions with the same men of ours into their formation.
type view struct {
	formation
	number int
	turn   engine.Symmetry
}

func (c *catalog) viewOf(ours engine.Set) view {
	place := c.places[c.ranks.of(ours)]
	return view{c.formations[place>>4], int(place >> 4), engine.Symmetry(place & 15)}
}

// least returns the least of the images of the opponent's men that have ours in the formation.
func (f *formation) least(theirs engine.Set) engine.Set {
	least := theirs
	for rest := f.symmetries; rest != 0; rest &= rest - 1 {
		least = min(least, engine.Symmetry(bits.TrailingZeros16(rest)).Apply(theirs))
	}
	return least
}

// inverse returns the symmetry that undoes y. A reflection undoes itself.
func inverse(y engine.Symmetry) engine.Symmetry {
	if y&4 != 0 {
		return y
	}
	return y&8 | -y&3
}
