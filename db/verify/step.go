package verify

import (
	"math/bits"
	"slices"

	"morris/db"
	"morris/engine"
)

// The plain way to find a best move costs an index computation and a cache miss
// for each move of each position. This file turns the loops inside out. It takes
// one step, such as "a man from a7 to d7", and makes it in all the positions of a
// block at once. What the step demands of each ring, and does to it, is
// independent of the other rings. So the positions that allow it are some rows by
// some columns, and they lead to some rows by some columns of one other block.

// A step is a placement, a slide, a flight or the removal of one man, as a change to each ring.
type step [3]change

// A change is what a step does to one ring.
type change struct {
	removal    bool // it concerns the opponent's men, not the mover's
	lift, drop uint8
	// partners has, for each line through the point that the man lands on or is
	// removed from, its other points on this ring. lines has a bit for each line.
	partners [3]uint8
	lines    uint8
}

func (g *game) step(lift, drop engine.Set) (s step) {
	point := drop
	if drop == 0 {
		point = lift
	}
	for ring := range s {
		c := change{removal: drop == 0, lift: uint8(lift >> (8 * ring)), drop: uint8(drop >> (8 * ring))}
		for line, pair := range g.partners[number(point)] {
			c.partners[line] = uint8(pair >> (8 * ring))
			c.lines |= 1 << line
		}
		s[ring] = c
	}
	return s
}

// moves returns the steps with which a move from a sector can begin in one way.
func (g *game) moves(s engine.Sector, w way) (steps []step) {
	for point := range each(wholeBoard) {
		if w == placing {
			steps = append(steps, g.step(0, point))
			continue
		}
		for to := range each(g.reach(point, s.Mover+s.MoverHand)) {
			steps = append(steps, g.step(point, to))
		}
	}
	return steps
}

func (g *game) removals() (steps []step) {
	for point := range each(wholeBoard) {
		steps = append(steps, g.step(point, 0))
	}
	return steps
}

// apply returns the ring after the change, if it allows it, and the lines that
// are mills as far as this ring can tell.
func (c change) apply(r db.Ring) (next db.Ring, mills uint8, ok bool) {
	if c.removal {
		r = swapped(r)
	}
	ok = r.Mover&c.lift == c.lift && (r.Mover|r.Opponent)&c.drop == 0
	r.Mover = r.Mover&^c.lift | c.drop
	for line, pair := range c.partners {
		if r.Mover&pair == pair {
			mills |= 1 << line
		}
	}
	if c.removal {
		r = swapped(r)
	}
	return r, mills & c.lines, ok
}

// A group is those rings of a kind that allow a change and agree on its mills.
type group struct {
	mills uint8
	kind  *kind // after the change
	ranks []rankPair
}

type rankPair struct{ before, after uint16 }

// A stepper makes steps in blocks. It is not safe for concurrent use.
type stepper struct {
	*numbering
	groups  map[groupKey][]group
	columns [maxWidth]column
}

type groupKey struct {
	change
	kind uint8
}

// groupsOf sorts out the rings of a kind, with regard to some of the change's lines.
func (s *stepper) groupsOf(k *kind, c change, lines uint8) []group {
	c.lines = lines
	groups, known := s.groups[groupKey{c, uint8(k.number)}]
	if known {
		return groups
	}
	for rank, r := range k.rings {
		next, mills, ok := c.apply(r)
		if !ok {
			continue
		}
		i := slices.IndexFunc(groups, func(g group) bool { return g.mills == mills })
		if i < 0 {
			i, groups = len(groups), append(groups, group{mills: mills, kind: s.kind(next)})
		}
		groups[i].ranks = append(groups[i].ranks, rankPair{uint16(rank), s.places[key(next)].rank})
	}
	s.groups[groupKey{c, uint8(k.number)}] = groups
	return groups
}

// improve raises each grade of a block to the best that one of the steps leads to.
// If the step's man stands in n mills, the grade is in byMills[n]. If that is nil, the step is illegal.
func (s *stepper) improve(best []grade, b block, steps []step, byMills []*table) {
	for i := range steps {
		middle, lines, ok := steps[i][1].apply(b.middle.Ring)
		if !ok {
			continue
		}
		for _, rows := range s.groupsOf(b.outer, steps[i][0], lines) {
			for _, columns := range s.groupsOf(b.inner, steps[i][2], rows.mills) {
				if t := byMills[bits.OnesCount8(rows.mills&columns.mills)]; t != nil {
					s.raise(best, b.width(), t.view(rows.kind, middle, columns.kind), rows.ranks, columns.ranks)
				}
			}
		}
	}
}
