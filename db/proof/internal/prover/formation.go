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
		for y := range images {
			c.places[c.ranks.of(inverses[y].apply(f.ours))] = uint32(number<<4 | y)
		}
	}
	return c
}

func formationOf(ours engine.Set) (f formation, least bool) {
	for y := 1; y < len(images); y++ {
		if image := images[y].apply(ours); image < ours {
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
	turn   *mapping
}

func (c *catalog) viewOf(ours engine.Set) view {
	place := c.places[c.ranks.of(ours)]
	return view{c.formations[place>>4], int(place >> 4), &images[place&15]}
}

// least returns the least of the images of the opponent's men that have ours in the formation.
func (f *formation) least(theirs engine.Set) engine.Set {
	least := theirs
	for rest := f.symmetries; rest != 0; rest &= rest - 1 {
		least = min(least, images[bits.TrailingZeros16(rest)&15].apply(theirs))
	}
	return least
}

// A mapping moves points. It holds the image of each set of each ring's points.
type mapping [3][256]engine.Set

func (m *mapping) apply(s engine.Set) engine.Set {
	return m[0][uint8(s)] | m[1][uint8(s>>8)] | m[2][uint8(s>>16)]
}

// images tabulates each symmetry, and inverses what undoes it.
var images, inverses = func() (images, inverses [engine.Symmetries]mapping) {
	for y := range images {
		for ring := range images[y] {
			for points := range images[y][ring] {
				set := engine.Set(points) << (8 * ring)
				image := engine.Symmetry(y).Apply(set)
				to := bits.TrailingZeros32(uint32(image|1<<16)) / 8 // the ring of the image
				images[y][ring][points], inverses[y][to][image>>(8*to)] = image, set
			}
		}
	}
	return images, inverses
}()
