package prover

import (
	"math"

	"morris/engine"
)

// A cost guesses how much an entry will make the list grow. Costs only choose
// among answers that are all sound, and their weights come from experiment.
//
// Two things keep the list small. An entry is cheap if few of its questions are
// new. And our men make for the same few formations whenever they safely can:
// in those, sooner or later, no question is new.
type cost int32

const (
	questionCost cost = 150  // each turn of the opponent's that poses a new question
	millCost     cost = 600  // each that closes a mill, and so poses several
	captureCost  cost = -600 // each capture that we earn, as small sectors have few positions
	distanceCost cost = 100  // each slide that one of our men is from home
	freedomCost  cost = -30  // each path that our men leave open to each other
)

// home is the line around which our men gather, or any image of it: b6 d6 f6.
const home engine.Set = 0b111 << 8

// A rater knows the costs of formations.
type rater struct {
	neighbours *[32]engine.Set
	distances  [engine.Points]cost       // from home
	known      [engine.MaxMen + 1][]cost // by men and number; zero until it is needed
}

func newRater(s *shifter) *rater {
	r := &rater{neighbours: &s.neighbours}
	for near, slides := home, cost(1); near != engine.AllPoints; slides++ {
		nearer := near
		for p := range nearer.All() {
			near |= s.neighbours[p]
		}
		for p := range (near &^ nearer).All() {
			r.distances[p] = slides*distanceCost + cost(p) // ties would leave many formations to rest in
		}
	}
	return r
}

// rate returns the cost of the formation with this number.
func (r *rater) rate(ours engine.Set, number int) cost {
	men := ours.Len()
	if r.known[men] == nil {
		r.known[men] = make([]cost, formations(men))
	}
	c := &r.known[men][number]
	if *c != 0 {
		return *c
	}
	*c = math.MaxInt32
	for y := range images {
		var sum cost
		for p := range images[y].apply(ours).All() {
			sum += r.distances[p]
		}
		*c = min(*c, sum)
	}
	for p := range ours.All() {
		*c += freedomCost * cost((r.neighbours[p] &^ ours).Len())
	}
	return *c
}

// questionsCost returns the cost of a candidate's new questions, and whether it poses none at all.
func (p *prover) questionsCost(c *candidate) (total cost, blocked bool) {
	f := p.formation(c)
	p.shifts = p.shifter.appendShifts(p.shifts[:0], c.least(c.theirs), c.ours, c.target.Placing())
	for _, q := range p.shifts {
		switch {
		case q.due > 0:
			total += millCost
		case f == nil:
			total += questionCost
		default:
			total += questionCost * cost(1-f.asked.bit(f.slot(f.least(q.men))))
		}
	}
	return total, len(p.shifts) == 0
}
