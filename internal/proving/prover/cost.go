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

var (
	distanceCost                 = cost(tune("DIST", 100)) // each slide that one of our men is from home
	captureCost                  = cost(tune("CAP", -600)) // each capture that we earn, as small sectors have few positions
	millWeight                   = tune("MILL", 4)         // the questions that a move counts for if it closes a mill
	qLeast, qRoomy, qPer, qPlace = cost(tune("QL", 30)), tune("QR", 10), cost(tune("QP", 20)), cost(tune("QPL", 30))
	noDraft                      = tune("NODRAFT", 0)
	batchDiv, gzLevel            = tune("BATCH", 256), tune("GZ", 5)
)

// questionCost returns the cost of each new question after an answer into a sector.
// On a crowded board the way home is often barred, and it is better to stay put.
func (p *prover) questionCost(s engine.Sector) cost {
	if !p.rules.Shifts(s) {
		return qPlace
	}
	return qLeast + qPer*cost(max(0, s.Mover+s.Opponent-qRoomy))
}

// home is the line around which our men gather, or any image of it: b6 d6 f6.
var home = engine.Set(tune("HOME", 0xAA00))

// A rater knows how far each point is from home.
type rater struct {
	points [engine.Points]cost
paths []engine.Set
	lines  []engine.Set
}

var wMC, wOM, wOC, wTie, wLine, wMill, wTwo, wIn = tune("MC", 200), tune("OM", 100), tune("OC", 200), tune("TIE", 1), tune("LINE", 100), tune("OURS", 100), tune("TWO", 50), tune("IN", 0)

var wPath = tune("PATH", 0)

func newRater(board engine.Board) *rater {
	r := new(rater)
	for p := range engine.Points {
		w := [][]int{{wOC, wOM}, {wMC, 0}, {wOC + wIn, wOM + wIn}}[p/8][p%2]
		if w > 0 {
			w += p * wTie
		}
		r.points[p] = cost(w)
	}
	for _, l := range board.Lines() {
r.paths = append(r.paths, l[0].Set()|l[1].Set(), l[1].Set()|l[2].Set())
		r.lines = append(r.lines, l[0].Set()|l[1].Set()|l[2].Set())
	}
	return r
}

// rate returns the cost of a formation.
func (r *rater) rate(ours engine.Set) cost {
	var least cost = math.MaxInt32
	for y := range images {
		var sum cost
		for p := range images[y].apply(ours).All() {
			sum += r.points[p]
		}
		least = min(least, sum)
	}
	for _, l := range r.lines {
		least += cost([]int{wLine, 0, wTwo, wMill}[(l & ours).Len()])
	}
	for _, l := range r.paths {
		if l&ours == 0 {
			least += cost(wPath)
		}
	}
	return least
}
