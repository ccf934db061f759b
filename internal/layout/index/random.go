package index

import (
	"math/rand/v2"

	"morris/engine"
)

// RandomPosition returns any position of a sector, each as likely as another. Users rely on the
// samples that a seed gives, so it must go on taking the same random numbers in the same order.
func RandomPosition(random *rand.Rand, s engine.Sector) engine.Position {
	var men [2]engine.Set
	for side, count := range [2]int{s.Mover, s.Opponent} {
		for men[side].Len() < count {
			men[side] |= engine.Point(random.IntN(engine.Points)).Set() &^ men[0]
		}
	}
	return s.Position(men[0], men[1])
}
