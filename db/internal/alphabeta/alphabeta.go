// Package alphabeta searches the rules to a fixed depth, as a program or a person does that has no database.
package alphabeta

import (
	"math/bits"

	"morris/engine"
	"morris/internal/storage/threat"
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
	// Nodes counts the positions that it has looked at.
	Nodes int

	rules   engine.Rules
	weights Weights
	spokes  engine.Set
	moves   []engine.Move   // of all the positions on the way to the current one
	killers [16]engine.Move // by depth, the last move that refuted another
}

// New returns a searcher.
func New(rules engine.Rules, w Weights) *Searcher {
	return &Searcher{rules: rules, weights: w, spokes: rules.Board.Spokes()}
}

// Score returns what a position is worth to its mover, so many plies ahead.
func (s *Searcher) Score(p engine.Position, depth int) int {
	return s.search(p, depth, -unbounded, unbounded)
}

// Scores returns what each of some moves is worth to the side that plays it, at a depth that counts the move.
// A score within the margin of the best is exact. Of any other it is known only that it is not within the margin.
// The search is quickest with the best move first.
func (s *Searcher) Scores(p engine.Position, moves []engine.Move, depth, margin int) []int {
	scores, best := make([]int, len(moves)), -unbounded
	for i, m := range moves {
		scores[i] = -s.search(s.rules.Apply(p, m), depth-1, -unbounded, margin+1-best)
		best = max(best, scores[i])
	}
	return scores
}

// search scores a position for its mover. The plain way tries every move and takes the best
// of the opponent's scores, negated. Here low is a score that the mover is already sure of, and high
// one that the opponent can hold it to by an earlier choice: once low reaches high, the other moves cannot matter.
func (s *Searcher) search(p engine.Position, depth, low, high int) int {
	s.Nodes++
	if depth <= 0 {
		return s.evaluate(&p)
	}
	first := len(s.moves)
	s.moves = s.rules.AppendMoves(s.moves, p)
	moves, killer := s.moves[first:], &s.killers[depth%len(s.killers)]
	if len(moves) == 0 {
		return s.final(p, depth)
	}
	s.order(p, moves, *killer, depth)
	for _, m := range moves {
		if low = max(low, -s.search(s.rules.Apply(p, m), depth-1, -high, -low)); low >= high {
			*killer = m
			break
		}
	}
	s.moves = s.moves[:first]
	return low
}

// final scores a finished game. The winner hurries.
func (s *Searcher) final(p engine.Position, depth int) int {
	if s.rules.Status(p).Lost() {
		return -Won - depth
	}
	return 0
}

// order puts the likeliest refutations first: captures, moves that stop a mill, and the last that refuted a move.
// Further from the horizon it pays to evaluate each move.
func (s *Searcher) order(p engine.Position, moves []engine.Move, killer engine.Move, depth int) {
	var ratings [64]int
	stops := s.threats(&p, p.Turn.Other())
	for i, m := range moves[:min(len(moves), len(ratings))] {
		rating := 0
		switch {
		case m.Takes != 0:
			rating = 3 * Won
		case stops.Has(m.To):
			rating = 2 * Won
		}
		if m == killer {
			rating += Won / 2
		}
		if depth > 2 {
			after := s.rules.Apply(p, m)
			rating -= s.evaluate(&after)
		}
		for ; i > 0 && ratings[i-1] < rating; i-- {
			moves[i], ratings[i] = moves[i-1], ratings[i-1]
		}
		moves[i], ratings[i] = m, rating
	}
}

func (s *Searcher) evaluate(p *engine.Position) int {
	us, them := p.Turn&1, p.Turn.Other()
	empty := engine.AllPoints &^ (p.Men[us] | p.Men[them])
	men, slides := p.Men[us].Len()+int(p.Hand[us]), s.slides(p.Men[us], empty)
	if (men < engine.MinMen || slides == 0 || s.rules.DrawLimit > 0) && s.rules.Status(*p) != engine.InPlay { // the first tests are much quicker
		return s.final(*p, 0)
	}
	score := s.weights.Man*(men-p.Men[them].Len()-int(p.Hand[them])) + s.weights.Slide*(slides-s.slides(p.Men[them], empty))
	switch {
	case s.weights.Threat == 0:
	case s.threats(p, us) != 0:
		score += s.weights.Threat
	case s.threats(p, them).Len() > 1:
		score -= s.weights.Threat
	}
	return score
}

// slides counts the paths from a man to an empty point, in each of the four directions at once.
func (s *Searcher) slides(men, empty engine.Set) int {
	return bits.OnesCount64(uint64(men.Clockwise()&empty)<<32|uint64(men.Anticlockwise()&empty)) +
		bits.OnesCount64(uint64(men<<8&empty&s.spokes)<<32|uint64(men>>8&empty&s.spokes))
}

// threats returns the points on which a side could close a mill.
func (s *Searcher) threats(p *engine.Position, side engine.Color) engine.Set {
	men := p.Men[side&1]
	reach := threat.ReachOf(s.rules, men.Len(), int(p.Hand[side&1]))
	return (reach.Along(men) | reach.Across(men)) & engine.AllPoints &^ (p.Men[0] | p.Men[1])
}
