package prover

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

// randomMen stands so many men for each side, at most 12.
func randomMen(random *rand.Rand, counts ...int) (men [2]engine.Set) {
	order := random.Perm(engine.Points)
	for side, count := range counts {
		for _, point := range order[12*side:][:count] {
			men[side] |= 1 << point
		}
	}
	return men
}

func TestLandingsAndCapturesMakeTheEnginesMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, name := range []string{"standard", "wmd", "standard+double-capture+no-flying", "morabaraba", "lasker", "lasker+wmd+no-flying"} {
		m := mover{rules: dbtest.Rules(t, name)}
		for range 2000 {
			p := engine.Position{Hand: [2]uint8{uint8(random.IntN(3)), uint8(random.IntN(3))}}
			p.Men = randomMen(random, 3+random.IntN(m.rules.Men()-2)-int(p.Hand[0]), 3+random.IntN(m.rules.Men()-2)-int(p.Hand[1]))
			got, want := map[[2]engine.Set]bool{}, map[[2]engine.Set]bool{}
			for _, edge := range m.rules.Edges(p.Sector()) {
				m.turnTo(p.Sector(), edge)
				for _, l := range m.landings(p.Men[0], p.Men[1]) {
					for _, survivors := range m.appendSurvivors(nil, p.Men[1], l.due, edge.Taken) {
						got[[2]engine.Set{l.men, survivors}] = true
					}
				}
			}
			for _, move := range m.rules.Moves(p) {
				want[m.rules.Apply(p, move).Men] = true
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%v, %v: the moves lead to %v, want %v", m.rules, p, got, want)
			}
		}
	}
}

func TestSlidesAreTheLandings(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for _, name := range []string{"standard", "morabaraba"} {
		m := mover{rules: dbtest.Rules(t, name)}
		for range 5000 {
			men := randomMen(random, 1+random.IntN(12), random.IntN(12))
			got, want := map[landing]bool{}, map[landing]bool{}
			quiet, closing := slides(m.rules.Board.Spokes(), men[0], men[1])
			for due, paths := range []uint64{quiet, closing} {
				for ; paths != 0; paths &= paths - 1 {
					got[landing{men[0] ^ pathEnds[bits.TrailingZeros64(paths)], int32(due)}] = true
				}
			}
			for _, l := range m.landings(men[0], men[1]) {
				want[l] = true
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%s, %v: the slides are %v, want %v", name, men, got, want)
			}
		}
	}
}

func TestSlotsNumberEachWayOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, s := range []engine.Sector{{Mover: 3}, {Opponent: 3}, {Mover: 4, Opponent: 3}, {Mover: 7, Opponent: 9}, {Mover: 11, Opponent: 12}} {
		ours := randomMen(random, s.Opponent)[0]
		g, slots, sets := gridOf(ours), newRanks(s.Mover), subsets(engine.Points-s.Opponent, s.Mover)
		// Slots rise with the sets themselves, so counting is the slow way to find them.
		free, want := engine.AllPoints&^ours, 0
		for theirs, more := engine.Set(0), true; more; theirs, more = (theirs-free)&free, theirs != free {
			if theirs.Len() != s.Mover {
				continue
			}
			if got := slots.of(g.close(theirs)); int(got) != want || g.open(sets[got]) != theirs {
				t.Fatalf("%v beside %v has slot %d, want %d", theirs, ours, got, want)
			}
			want++
		}
		if want != len(sets) {
			t.Errorf("sector %v has %d slots, want %d", s, len(sets), want)
		}
	}
}
