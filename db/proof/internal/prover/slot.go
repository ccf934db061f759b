package prover

import (
	"math/bits"

	"morris/engine"
	"morris/internal/layout/subset"
)

// A formation's positions are numbered by slots. A bitmap indexed by the set of the opponent's men
// would take 2 MB for each formation, nearly all of it unused. So the set is first closed up, by numbering
// only the points that ours leave free. Its slot is then its rank: the count of lesser sets of as many men.

// ranks holds each half's share in the rank of a set of so many men. A rank is the sum of C(point, i) over the i-th man.
type ranks [2][1 << halfPoints]uint32

const halfPoints = engine.Points / 2

func newRanks(men int) *ranks {
	r := new(ranks)
	for half := 1; half < len(r[0]); half++ {
		count, first, last := bits.OnesCount(uint(half)), bits.TrailingZeros(uint(half)), bits.Len(uint(half))-1
		if count <= men {
			r[0][half] = r[0][half^1<<last] + uint32(subset.Count[last][count])
			r[1][half] = r[1][half^1<<first] + uint32(subset.Count[halfPoints+first][men-count+1])
		}
	}
	return r
}

func (r *ranks) of(s engine.Set) uint32 {
	const half = 1<<halfPoints - 1
	return r[0][s&half] + r[1][s>>halfPoints&half]
}

// A grid closes up the points that a formation leaves free, a ring at a time.
type grid struct {
	closing, opening [3]*[256]uint8
	middle, inner    uint8 // the free points before each of these rings
}

func gridOf(ours engine.Set) (g grid) {
	for ring := range 3 {
		g.closing[ring], g.opening[ring] = &closedUp[uint8(ours>>(8*ring))], &openedUp[uint8(ours>>(8*ring))]
	}
	g.middle, g.inner = uint8(bits.OnesCount8(^uint8(ours))), uint8(bits.OnesCount16(^uint16(ours)))
	return g
}

func (g *grid) close(s engine.Set) engine.Set {
	return engine.Set(g.closing[0][uint8(s)]) | engine.Set(g.closing[1][uint8(s>>8)])<<(g.middle&31) | engine.Set(g.closing[2][uint8(s>>16)])<<(g.inner&31)
}

func (g *grid) open(s engine.Set) engine.Set {
	return engine.Set(g.opening[0][uint8(s)]) | engine.Set(g.opening[1][uint8(s>>(g.middle&31))])<<8 | engine.Set(g.opening[2][uint8(s>>(g.inner&31))])<<16
}

var (
	closedUp [256][256]uint8 // the second byte without the bits that are set in the first
	openedUp [256][256]uint8 // the second byte spread over the bits that are clear in the first, as far as they go
)

func init() {

	for gaps := range 256 {
		for men := 1; men < 256; men++ {
			first := men & -men
			closedUp[gaps][men] = closedUp[gaps][men^first] | 1<<bits.OnesCount(uint((first-1)&^gaps))
		}
		for men := 1; men < 256; men++ { // the subsets of the free points come round in rising order
			openedUp[gaps][men] = (openedUp[gaps][men-1] | uint8(gaps) + 1) &^ uint8(gaps)
		}
	}
}
