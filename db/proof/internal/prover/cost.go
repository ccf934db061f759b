package prover

import (
	"math"

	"morris/engine"
)

// A cost guesses how much an entry will make the list grow. Costs only choose
// among answers that are all sound, and their weights come from experiment.
//
// Two things keep the list small. Our men make for the same few formations
// whenever they safely can, so that sooner or later no question there is new.
// And an entry is cheap if few of its questions are new already.
type cost int32

const (
	captureCost  cost = -600 // each man that we take, as small sectors have few positions
	openLineCost cost = 200  // each line without a man of ours, on which the opponent may close a mill
	openPathCost cost = 100  // each path without one, along which it may slide

	// millWeight is the new questions that a move counts for if it closes a mill.
	millWeight = 2
)

// pointCosts draws our men to the crossings of the middle ring, where they are hard to block. It goes by ring: a corner, and a midpoint.
var pointCosts = [3][2]cost{{300, 100}, {200, 0}, {300, 100}}

// formationCost returns the cost of any entry in which our men stand on these points.
func formationCost(lines [][3]engine.Point, ours engine.Set) cost {
	var sum cost = math.MaxInt32
	for y := range engine.Symmetry(engine.Symmetries) {
		var image cost
		for p := range y.Apply(ours).All() {
			if c := pointCosts[p/8][p%2]; c > 0 {
				image += c + cost(p) // ties would spread our men over many formations
			}
		}
		sum = min(sum, image)
	}
	for _, l := range lines {
		if ours.Has(l[1]) {
			continue
		}
		switch (ours & (l[0].Set() | l[2].Set())).Len() {
		case 0:
			sum += openLineCost + 2*openPathCost
		case 1:
			sum += openPathCost
		}
	}
	return sum
}

// questionCost returns the cost of each new question after an answer into a sector.
// On a crowded board the way to a better formation is often barred, and it pays to stay put.
func (p *prover) questionCost(s engine.Sector) cost {
	const least, roomy, eachManMore = 30, 10, 20
	if !p.rules.Shifts(s) {
		return least
	}
	return least + eachManMore*cost(max(0, s.Mover+s.Opponent-roomy))
}
