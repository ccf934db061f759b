package index

import (
	"math/rand/v2"

	"morris/engine"
)

// RandomPosition returns any position of a sector, each as likely as another.
func RandomPosition(random *rand.Rand, s engine.Sector) engine.Position {
	var men [2]engine.Set
	for i, point := range random.Perm(engine.Points)[:s.Mover+s.Opponent] {
		if i < s.Mover {
			men[0] |= 1 << point
		} else {
			men[1] |= 1 << point
		}
	}
	return s.Position(men[0], men[1])
}
