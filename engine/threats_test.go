package engine_test

import (
	"math/rand/v2"
	"testing"

	"morris/engine"
)

func TestThreatsMatchTheLegalMoves(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range []engine.Rules{{}, {NoFlying: true}, {Board: engine.DiagonalBoard}} {
		for range 2000 {
			points, count, hand := random.Perm(engine.Points), 3+random.IntN(6), uint8(random.IntN(2))
			p := engine.Position{Hand: [2]uint8{hand, hand}}
			for i := range count {
				p.Men[0], p.Men[1] = p.Men[0]|1<<points[2*i], p.Men[1]|1<<points[2*i+1]
			}
			var want engine.Set
			for _, m := range rules.Moves(p) {
				if m.Takes != 0 {
					want |= m.To.Set()
				}
			}
			g := rules.Generator()
			if got := g.Threats(p.Men[0], int(hand)) & p.Empty(); got != want {
				t.Fatalf("%v under %v: the threats are %v, want %v", p, rules, got, want)
			}
		}
	}
}
