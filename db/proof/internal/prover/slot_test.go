package prover

import (
	"math/rand/v2"
	"testing"

	"morris/engine"
	"morris/internal/layout/subset"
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

func TestSlotsNumberEachWayOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, s := range []engine.Sector{{Mover: 3}, {Opponent: 3}, {Mover: 4, Opponent: 3}, {Mover: 7, Opponent: 9}, {Mover: 11, Opponent: 12}} {
		ours := randomMen(random, s.Opponent)[0]
		g, slots, sets := gridOf(ours), newRanks(s.Mover), subset.All(engine.Points-s.Opponent, s.Mover)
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
