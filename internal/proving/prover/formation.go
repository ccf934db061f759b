package prover

import (
	"math/bits"

	"morris/engine"
	"morris/internal/layout/index"
)

// A sector holds the entries with the same counts of men. The mover is the opponent.
type sector struct {
	engine.Sector
	formations []*formation // by number; nil until the first entry
	edges      []engine.Edge
	waiting    [maxEdges][]*formation // those with new entries, for each edge
}

// maxEdges allows for placements and shifts that take up to two men each.
const maxEdges = 6

// A formation holds a sector's entries that have our men on the same points.
type formation struct {
	view    // of itself
	cost    cost
	entries []engine.Set    // the opponent's men
	plies   []uint16        // for each entry: it is held with at least so many left if it must lose, else at most
	timed   bool            // some entry is not firm
	done    [maxEdges]int32 // entries whose questions are answered, for each edge

	// Bitmaps by slot, which exist only while a sector's questions need them.
	listed   bitmap
	asked    [2]bitmap // questions from moves that close no mill, by the men that they place
	answered bitmap    // those of them in the sector in hand
}

// A view maps positions with the same men of ours to the one image that is listed.
type view struct {
	ours       engine.Set // the least image
	symmetries uint16     // a bit for each that gives it
}

func viewOf(ours engine.Set) view {
	var all [engine.Symmetries]engine.Set
	v := view{ours: ours}
	for y := range all {
		all[y] = images[y].apply(ours)
		v.ours = min(v.ours, all[y])
	}
	for y, image := range &all {
		v.symmetries |= uint16(((image^v.ours)-1)>>31) << y // without a branch, which would often be mispredicted
	}
	return v
}

// least returns the image of the opponent's men.
func (v view) least(theirs engine.Set) engine.Set {
	least := engine.AllPoints
	for rest := v.symmetries; rest != 0; rest &= rest - 1 {
		least = min(least, images[bits.TrailingZeros16(rest)].apply(theirs))
	}
	return least
}

// number tells apart the formations of as many men.
func (v view) number() int { return index.For(engine.Sector{Mover: v.ours.Len()}).Index(v.ours, 0) }

// formations bounds the numbers of those with so many men.
func formations(men int) int { return index.For(engine.Sector{Mover: men}).Size }

// slot ranks the image of the opponent's men among all ways to stand as many on
// the points that ours leave. A bitmap indexed by the set itself would take 2 MB for
// each formation, nearly all of it unused. So number only the free points, and sum
// C(point, i) over the i-th man, which counts the lesser sets of as many men.
// Tables do both for a ring at a time.
func (v view) slot(theirs engine.Set) int {
	outer, middle, inner := uint8(v.ours), uint8(v.ours>>8), uint8(v.ours>>16)
	packed := uint32(closedUp[inner][uint8(theirs>>16)])
	packed = packed<<bits.OnesCount8(^middle) | uint32(closedUp[middle][uint8(theirs>>8)])
	packed = packed<<bits.OnesCount8(^outer) | uint32(closedUp[outer][uint8(theirs)])
	return int(ranks[0][0][uint8(packed)] +
		ranks[1][bits.OnesCount8(uint8(packed))][uint8(packed>>8)] +
		ranks[2][bits.OnesCount16(uint16(packed))][uint8(packed>>16)])
}

var (
	binomial [engine.Points + 1][engine.Points + 1]int
	closedUp [256][256]uint8    // the second byte without the bits that are set in the first
	ranks    [3][17][256]uint32 // a byte's share of a slot, by its place and the men before it
	images   = newImages(func(s engine.Set) engine.Set { return s })
)

func init() {
	for n := range binomial {
		binomial[n][0] = 1
		for k := 1; k <= n; k++ {
			binomial[n][k] = binomial[n-1][k-1] + binomial[n-1][k]
		}
	}
	for gaps := range 256 {
		for men := 1; men < 256; men++ {
			first := men & -men
			closedUp[gaps][men] = closedUp[gaps][men^first] | 1<<bits.OnesCount(uint((first-1)&^gaps))
		}
	}
	for place := range ranks {
		for before := range ranks[place] {
			for men := 1; men < 256; men++ {
				last := bits.Len(uint(men)) - 1
				ranks[place][before][men] = ranks[place][before][men^1<<last] + uint32(binomial[8*place+last][before+bits.OnesCount(uint(men))])
			}
		}
	}
}

// A mapping moves points. It holds the image of each set of each ring's points.
type mapping [3][256]engine.Set

func (m *mapping) apply(s engine.Set) engine.Set {
	return m[0][uint8(s)] | m[1][uint8(s>>8)] | m[2][uint8(s>>16)]
}

// newImages tabulates each symmetry, followed by a renumbering of the points.
func newImages(renumber func(engine.Set) engine.Set) *[engine.Symmetries]mapping {
	table := new([engine.Symmetries]mapping)
	for y := range table {
		for ring := range table[y] {
			for points := range table[y][ring] {
				table[y][ring][points] = renumber(engine.Symmetry(y).Apply(engine.Set(points) << (8 * ring)))
			}
		}
	}
	return table
}

type bitmap []uint64

func newBitmap(slots int) bitmap { return make(bitmap, slots/64+1) }

func (b bitmap) bit(slot int) int { return int(b[slot>>6] >> (slot & 63) & 1) }

// add sets a bit, and reports whether it was clear.
func (b bitmap) add(slot int) bool {
	was := b.bit(slot)
	b[slot>>6] |= 1 << (slot & 63)
	return was == 0
}

// index gives a formation its bitmaps, unless it has them.
func (p *prover) index(s *sector, f *formation) {
	if f.listed != nil {
		return
	}
	ways := binomial[engine.Points-s.Opponent]
	f.listed = newBitmap(ways[s.Mover])
	for _, edge := range s.edges {
		if edge.Taken == 0 {
			f.asked[edge.To.Opponent-s.Mover] = newBitmap(ways[edge.To.Opponent])
		}
	}
	p.indexed = append(p.indexed, f)
	for _, theirs := range f.entries {
		p.mark(s, f, theirs)
	}
}

func (p *prover) mark(s *sector, f *formation, theirs engine.Set) {
	f.listed.add(f.slot(theirs))
	for _, q := range p.landings(s.Sector, theirs, f.ours) {
		if q.due == 0 {
			f.asked[q.men.Len()-s.Mover].add(f.slot(f.least(q.men)))
		}
	}
}

// list makes a candidate an entry, and sees to it that its questions will be answered.
func (p *prover) list(c *candidate, plies int) {
	s := c.target
	if s.formations == nil {
		s.formations = make([]*formation, formations(s.Opponent))
		for i, edge := range s.edges {
			p.sources[edge.To] = append(p.sources[edge.To], source{s, i})
		}
	}
	f := s.formations[c.number]
	if f == nil {
		f = &formation{view: viewOf(c.ours), cost: p.rater.rate(c.ours, c.number)}
		s.formations[c.number] = f
	}
	for edge := range s.edges {
		if int(f.done[edge]) == len(f.entries) {
			s.waiting[edge] = append(s.waiting[edge], f)
		}
	}
	theirs := c.least(c.theirs)
	p.index(s, f)
	p.mark(s, f, theirs)
	f.entries, f.plies, f.timed = append(f.entries, theirs), append(f.plies, uint16(plies)), f.timed || !p.firm(plies)
	p.size++
}
