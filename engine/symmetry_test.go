package engine

import (
	"math/rand/v2"
	"testing"
)

func TestImagesPlayAlikeAndShareTheirCanonicalForm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range []Rules{{}, {Board: DiagonalBoard}, {Lasker: true}} {
		p := rules.Start()
		for range 100 {
			moves := rules.Moves(p)
			if len(moves) == 0 {
				break
			}
			m, isImage := moves[random.IntN(len(moves))], false
			for y := range Symmetry(Symmetries) {
				after, err := rules.Play(y.Position(p), y.Move(m))
				if err != nil || after != y.Position(rules.Apply(p, m)) || y.Position(p).Canonical() != p.Canonical() {
					t.Fatalf("symmetry %d, %v from %v: %v, %v", y, m, p, after, err)
				}
				isImage = isImage || y.Position(p) == p.Canonical()
			}
			if !isImage {
				t.Fatalf("%v is no image of %v", p.Canonical(), p)
			}
			p = rules.Apply(p, m)
		}
	}
}
