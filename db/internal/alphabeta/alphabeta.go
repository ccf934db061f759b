// Package alphabeta searches the rules to a fixed depth, as a program or a person does that has no database.
package alphabeta

import (
	"context"
	"math/bits"
	"slices"

	"morris/engine"
)

// Weights say what a searcher values, for itself and against itself alike.
type Weights struct {
	Man    int // on the board or in hand
	Slide  int // that is free
	Threat int // a mill that the mover can close, or two that the opponent can: only one of those can be stopped
}

var (
	// Plain counts men, and then free slides.
	Plain = Weights{Man: 20, Slide: 1}
	// Sharp also sees open mills, and so a ply or two further.
	Sharp = Weights{Man: 8, Slide: 1, Threat: 5}
)

const (
	// Won is the least score of a game that the search has seen won. Each ply that was left of its depth adds 1.
	Won       = 1000
	unbounded = 2 * Won
)

// A Searcher scores positions. The scores depend on nothing that it has searched before. It is not safe for concurrent use.
type Searcher struct {
	rules     engine.Rules
	generator engine.Generator
	weights   Weights
	spokes    engine.Set
	steps     []engine.Change   // of all the positions on the way to the current one
	killers   [16]engine.Change // by depth, the last move that refuted another
	table     table
}

// New returns a searcher.
func New(rules engine.Rules, w Weights) *Searcher {
	return &Searcher{rules: rules, generator: rules.Generator(), weights: w, spokes: rules.Board.Spokes()}
}

// Score returns what a position with no capture owed is worth to its mover, so many plies ahead.
func (s *Searcher) Score(p engine.Position, depth int) int {
	s.table.fit(depth)
	return s.search(stateOf(p), depth, -unbounded, unbounded)
}

// Scores returns what each of some moves is worth to the side that plays it, at a depth that counts the move.
// A score within the margin of the best is exact. Of any other it is known only that it is not within the margin.
// The search is quickest with the best move first. It stops at the end of the context, and the scores then mean nothing.
func (s *Searcher) Scores(ctx context.Context, p engine.Position, moves []engine.Move, depth, margin int) []int {
	s.table.fit(depth)
	scores, best := make([]int, len(moves)), -unbounded
	for i, m := range moves {
		if ctx.Err() != nil {
			break
		}
		scores[i] = s.try(stateOf(s.rules.Apply(p, m)), depth, best-margin-1, unbounded, i > 0)
		best = max(best, scores[i])
	}
	return scores
}

// search scores a position for its mover. The plain way tries every move and takes the best
// of the opponent's scores, negated. Here low is a score that the mover is already sure of, and high
// one that the opponent can hold it to by an earlier choice: once a move reaches high, the others cannot matter.
// So a score is exact only between the two. Otherwise the truth lies at least as far out.
func (s *Searcher) search(p state, depth, low, high int) int {
	if depth <= 0 {
		return s.evaluate(p)
	}
	if s.mayBeOver(p, s.slides(p.us, p.empty())) {
		if score, over := s.final(p, depth); over {
			return score
		}
	}
	if depth == 1 {
		return s.last(p, high)
	}
	slot := s.table.slot(p)
	if slot.state != p && depth > 3 {
		s.search(p, depth-2, low, high) // which leaves a good first move in the slot
	}
	known := slot.of(p, depth)
	switch {
	case int(known.low) >= high || known.low == known.high:
		return int(known.low)
	case int(known.high) <= low:
		return int(known.high)
	}
	best, score := s.best(p, known.best, depth, low, high)
	if score > low {
		known.best, known.low = best, int16(score)
	}
	if score < high {
		known.high = int16(score)
	}
	*slot = known
	return score
}

// last is the search of one ply, where most of the time goes.
func (s *Searcher) last(p state, high int) int {
	first, score := len(s.steps), -unbounded
	s.steps = s.generator.AppendChanges(s.steps, p.us, p.them, p.hand())
	steps := s.steps[first:]
	s.steps = s.steps[:first]
	if i := slices.Index(steps, s.killers[1]); i > 0 && steps[0].Theirs == 0 {
		steps[0], steps[i] = steps[i], steps[0]
	}
	for _, m := range steps {
		if score = max(score, -s.evaluate(s.apply(p, m))); score >= high {
			s.killers[1] = m
			break
		}
	}
	return score
}

// best goes through the moves of a position, beginning with a favourite if it is one of them.
func (s *Searcher) best(p state, favourite engine.Change, depth, low, high int) (best engine.Change, score int) {
	first := len(s.steps)
	s.steps = s.generator.AppendChanges(s.steps, p.us, p.them, p.hand())
	steps, killer := s.steps[first:], &s.killers[depth%len(s.killers)]
	s.order(p, steps, favourite, *killer, depth)
	score = -unbounded
	for i, m := range steps {
		if got := s.try(s.apply(p, m), depth, max(low, score), high, i > 0); got > score {
			if best, score = m, got; score >= high {
				*killer = m
				break
			}
		}
	}
	s.steps = s.steps[:first]
	return best, score
}

// try scores the move that has led to a position. Of a doubtful move it first
// asks only whether it beats low, since the narrowest range is the quickest to search.
func (s *Searcher) try(after state, depth, low, high int, doubtful bool) int {
	if doubtful && depth > 2 && high > low+1 {
		if score := -s.search(after, depth-1, -low-1, -low); score <= low || score >= high {
			return score
		}
	}
	return -s.search(after, depth-1, -high, -low)
}

// mayBeOver is a much quicker test than asking the rules, given the mover's free slides.
func (s *Searcher) mayBeOver(p state, slides int) bool {
	return slides == 0 || p.total() < engine.MinMen || s.rules.DrawLimit > 0
}

// final scores a game that is over. The winner hurries.
func (s *Searcher) final(p state, depth int) (score int, over bool) {
	status := s.rules.Status(p.position())
	if status.Lost() {
		return -Won - depth, true
	}
	return 0, status != engine.InPlay
}

// order puts the likeliest refutations first: the favourite, captures, moves that stop a mill, and the last that refuted a move.
// Further from the horizon it pays to evaluate each move.
func (s *Searcher) order(p state, moves []engine.Change, favourite, killer engine.Change, depth int) {
	var ratings [64]int
	stops := s.threats(p.passed())
	for i, m := range moves[:min(len(moves), len(ratings))] {
		rating := 0
		switch {
		case m == favourite:
			rating = 6 * Won
		case m.Theirs != 0:
			rating = 3 * Won
		case m.Ours&stops != 0:
			rating = 2 * Won
		}
		if m == killer {
			rating += Won / 2
		}
		if depth > 2 {
			rating -= s.evaluate(s.apply(p, m))
		}
		for ; i > 0 && ratings[i-1] < rating; i-- {
			moves[i], ratings[i] = moves[i-1], ratings[i-1]
		}
		moves[i], ratings[i] = m, rating
	}
}

func (s *Searcher) evaluate(p state) int {
	empty := p.empty()
	slides := s.slides(p.us, empty)
	if s.mayBeOver(p, slides) {
		if score, over := s.final(p, 0); over {
			return score
		}
	}
	score := s.weights.Man*(p.total()-p.passed().total()) + s.weights.Slide*(slides-s.slides(p.them, empty))
	switch {
	case s.weights.Threat == 0:
	case s.threats(p) != 0:
		score += s.weights.Threat
	case s.threats(p.passed()).Len() > 1:
		score -= s.weights.Threat
	}
	return score
}

// slides counts the paths from a man to an empty point, in each of the four directions at once.
func (s *Searcher) slides(men, empty engine.Set) int {
	return bits.OnesCount64(uint64(men.Clockwise()&empty)<<32|uint64(men.Anticlockwise()&empty)) +
		bits.OnesCount64(uint64(men<<8&empty&s.spokes)<<32|uint64(men>>8&empty&s.spokes))
}
