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
	distanceCost cost = 100  // each slide that one of our men is from home
	captureCost  cost = -600 // each capture that we earn, as small sectors have few positions
	millWeight        = 4    // the questions that a move counts for if it closes a mill
)

// questionCost returns the cost of each new question after an answer into a sector.
// On a crowded board the way home is often barred, and it is better to stay put.
func (p *prover) questionCost(s engine.Sector) cost {
	const least, roomyMen, perMan = 30, 10, 20
	if !p.rules.Shifts(s) {
		return least
	}
	return least + perMan*cost(max(0, s.Mover+s.Opponent-roomyMen))
}

// home is the line around which our men gather, or any image of it: b6 d6 f6.
const home engine.Set = 0b111 << 8

// A rater knows the costs of formations.
type rater struct {
	distances [engine.Points]cost       // from home
	known     [engine.MaxMen + 1][]cost // by men and number; zero until it is needed
}

func newRater(board engine.Board) *rater {
	r := new(rater)
	for near, slides := home, cost(1); near != engine.AllPoints; slides++ {
		nearer := near
		for p := range nearer.All() {
			near |= board.Neighbours(p)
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
	return *c
}

// questionsCost returns the cost of a candidate's new questions, and whether it poses none at all.
func (p *prover) questionsCost(c *candidate) (total cost, blocked bool) {
	f, fresh := p.formation(c), 0
	questions := p.landings(c.target.Sector, c.least(c.theirs), c.ours)
	for _, q := range questions {
		switch {
		case q.due > 0:
			fresh += millWeight
		case f == nil:
			fresh++
		default:
			fresh += 1 - f.asked[q.men.Len()-c.target.Mover].bit(f.slot(f.least(q.men)))
		}
	}
	return cost(fresh) * p.questionCost(c.target.Sector), len(questions) == 0
}
