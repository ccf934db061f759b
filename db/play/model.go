package play

import (
	"cmp"
	"slices"

	"morris/db/internal/alphabeta"
	"morris/engine"
)

// The model of an opponent is a search of the rules, which mostly plays the move that scores best. But
// real opponents see more or less far and value other things, so any move that scores nearly as well has its chance.
var (
	// falloff is the weight of a move against one that scores a free slide more.
	falloff = 0.6
	// margin is how far below the best a move may score, and still have a weight.
	margin = 5
	// wariness is the weight of a losing move against a safe one that scores the same: a better player than the model senses more.
	wariness = 0.5
	weights  = alphabeta.Sharp
)

const maxModelDepth = 8

// A reply is a move of the opponent's in a drawn position.
type reply struct {
	move   engine.Move
	score  int     // for the opponent, by its search
	chance float64 // that it is played
	loses  bool
}

// replies returns the moves of a position, the best-looking first, and how many of them have a chance.
// The search goes two plies deeper at a time, for as long as it expects to stay within so many nodes.
func replies(s *alphabeta.Searcher, p engine.Position, moves []engine.Move, nodes int) (all []reply, likely int) {
	all = make([]reply, len(moves))
	for depth, before := 2, 1; len(moves) > 0; depth += 2 {
		start := s.Nodes
		for i, score := range s.Scores(p, moves, depth, margin) {
			all[i] = reply{move: moves[i], score: score}
		}
		slices.SortStableFunc(all, func(a, b reply) int { return cmp.Compare(b.score, a.score) })
		spent := s.Nodes - start
		if depth == maxModelDepth || spent*spent/before > nodes {
			break
		}
		for i, r := range all {
			moves[i] = r.move
		}
		before = spent
	}
	for likely < len(all) && all[likely].score >= all[0].score-margin {
		likely++
	}
	return all, likely
}

// weigh sets the chances of the likely replies, once it is known which lose, and returns the chance of a loss.
func weigh(likely []reply) (risk float64) {
	total := 0.0
	for i := range likely {
		r := &likely[i]
		if r.chance = 1; r.loses {
			r.chance = wariness
		}
		for range likely[0].score - r.score {
			r.chance *= falloff
		}
		total += r.chance
	}
	for i := range likely {
		if likely[i].chance /= total; likely[i].loses {
			risk += likely[i].chance
		}
	}
	return risk
}
