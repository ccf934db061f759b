package index

import (
	"math/rand/v2"
	"slices"
	"testing"

	"morris/engine"
)

// least is the obvious way to tell whether two positions are images of each other.
func least(mover, opponent engine.Set) uint64 {
	key := ^uint64(0)
	for y := range engine.Symmetry(engine.Symmetries) {
		key = min(key, uint64(y.Apply(mover))<<32|uint64(y.Apply(opponent)))
	}
	return key
}

func TestEveryImageFindsACellOfItsClass(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		s := engine.Sector{Mover: rng.IntN(engine.MaxMen + 1), Opponent: rng.IntN(engine.MaxMen + 1)}
		var men [2]engine.Set
		for i, p := range rng.Perm(engine.Points)[:s.Mover+s.Opponent] {
			if i < s.Mover {
				men[0] |= 1 << p
			} else {
				men[1] |= 1 << p
			}
		}
		l := For(s)
		copies := l.AppendCopies(nil, men[0], men[1])
		for y := range engine.Symmetry(engine.Symmetries) {
			if at := l.Index(y.Apply(men[0]), y.Apply(men[1])); !slices.Contains(copies, at) {
				t.Fatalf("%v: image %d has cell %d, which is not among %v", men, y, at, copies)
			}
		}
		if at, only := l.Locate(men[0], men[1]); !slices.Contains(copies, at) || only && len(copies) > 1 {
			t.Fatalf("%v: Locate gives %d and %t, for the cells %v", men, at, only, copies)
		}
		for _, at := range copies {
			if at >= l.Size || least(l.Position(at)) != least(men[0], men[1]) {
				t.Fatalf("%v: cell %d holds another position", men, at)
			}
		}
	}
}

func TestClassesOfThreeAgainstThree(t *testing.T) {
	l, seen := For(engine.Sector{Mover: 3, Opponent: 3}), map[uint64]bool{}
	cells := 0
	for class := range l.Classes() {
		if seen[least(class.Mover, class.Opponent)] || l.Index(class.Mover, class.Opponent) != class.Index && len(l.AppendCopies(nil, class.Mover, class.Opponent)) == 1 {
			t.Fatalf("%+v is listed twice, or at another's cell", class)
		}
		seen[least(class.Mover, class.Opponent)] = true
		cells += len(l.AppendCopies(nil, class.Mover, class.Opponent))
	}
	// Gasser gives 140,621 won, 269 drawn and 28,736 lost.
	if len(seen) != 169_626 || cells != l.Size {
		t.Errorf("%d classes in %d cells, want 169626 in %d", len(seen), cells, l.Size)
	}
}

func TestWeightsCountEveryArrangement(t *testing.T) {
	choose := func(n, k int) int {
		ways := 1
		for i := range k {
			ways = ways * (n - i) / (i + 1)
		}
		return ways
	}
	for _, s := range []engine.Sector{{}, {Mover: 1}, {Mover: 4, Opponent: 4}, {Mover: 9, Opponent: 8}, {Mover: 12, Opponent: 12}} {
		total := 0
		for _, m := range For(s).Matrices() {
			for _, row := range m.Rows() {
				total += m.Weight(row) * m.ColumnShape.Width()
			}
		}
		if want := choose(engine.Points, s.Mover) * choose(engine.Points-s.Mover, s.Opponent); total != want {
			t.Errorf("%v: %d arrangements, want %d", s, total, want)
		}
	}
}
