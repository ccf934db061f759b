package play

import (
	"cmp"
	"context"
	"math"
	"slices"

	"morris/db/internal/alphabeta"
	"morris/engine"
)

// The model of an opponent is a search of the rules, which mostly plays the move that scores best. But
// real opponents see more or less far and value other things, so any move that scores nearly as well has its chance.
const (
	// falloff is the weight of a move against one that scores a free slide more.
	falloff = 0.5
	// margin is how far below the best a move may score, and still have a weight.
	margin = 4
	// wariness is the weight of a losing move against a safe one that scores the same: a better player than the model senses more.
	wariness = 0.5
	// lateLoss is the distance in plies below which a loss is the easier to sense the sooner it comes.
	lateLoss = 40
	// lapse is the weight of all moves together as oversights. It decides where the model never errs, as weaker players do.
	lapse = 0.01

	maxModelDepth = 8
)

// A model guesses how an opponent moves. It is not safe for concurrent use.
type model struct {
	rules    engine.Rules
	searcher *alphabeta.Searcher
}

func newModel(rules engine.Rules) model { return model{rules, alphabeta.New(rules, alphabeta.Sharp)} }

// A reply is a move of the opponent's in a drawn position.
type reply struct {
	move   engine.Move
	score  int     // for the opponent, by its search
	chance float64 // that it is played
	loses  bool
	plies  int // from the position after it to the end, if it loses and that is known
}

// replies returns the moves of a position, the best-looking first.
// Like an opponent with a clock, it looks as far as a search with about so many leaves allows.
func (m model) replies(ctx context.Context, p engine.Position, leaves int) []reply {
	moves := m.rules.Moves(p)
	all, deepest := make([]reply, len(moves)), m.depth(p, len(moves), leaves)
	for depth := max(2, deepest-2); depth <= deepest; depth += 2 { // the shallower search orders the moves for the deeper
		for i, score := range m.searcher.Scores(ctx, p, moves, depth, margin) {
			all[i] = reply{move: moves[i], score: score}
		}
		slices.SortStableFunc(all, func(a, b reply) int { return cmp.Compare(b.score, a.score) })
		for i, r := range all {
			moves[i] = r.move
		}
	}
	return all
}

// likelyOf returns those of the sorted replies that are within the margin.
func likelyOf(replies []reply) []reply {
	for len(replies) > 0 && replies[len(replies)-1].score < replies[0].score-margin {
		replies = replies[:len(replies)-1]
	}
	return replies
}

// depth returns the even depth, 2 at least, at which a search of a position with so many moves has at most about so many leaves.
// At best, alpha-beta tries all of one side's moves and one of the other's, so two plies multiply the leaves only once.
func (m model) depth(p engine.Position, moves, leaves int) int {
	passed := p
	passed.Turn = p.Turn.Other()
	depth := 2
	if m.rules.FliesIn(p.Sector()) || m.rules.FliesIn(passed.Sector()) { // flights are many and score alike, so few are cut short
		return depth
	}
	growth := max(math.Sqrt(float64(moves*len(m.rules.Moves(passed)))), 4) // blocked men soon get free
	for size := growth * growth; depth < maxModelDepth && size <= float64(leaves); size *= growth {
		depth += 2
	}
	return depth
}

// weigh sets the chances of the sorted replies, once it is known which lose, and returns the chance of a loss.
func weigh(replies []reply) (risk float64) {
	likely, total := likelyOf(replies), 0.0
	for i := range likely {
		r := &likely[i]
		r.chance = math.Pow(falloff, float64(likely[0].score-r.score))
		if r.loses {
			r.chance *= wariness
		}
		if r.plies > 0 && r.plies < lateLoss {
			r.chance *= float64(r.plies*r.plies) / (lateLoss * lateLoss)
		}
		total += r.chance
	}
	oversight := lapse * total / float64(len(replies))
	for i := len(likely); i < len(replies); i++ {
		if replies[i].loses {
			replies[i].chance, total = oversight, total+oversight
		}
	}
	for i := range replies {
		if replies[i].chance /= total; replies[i].loses {
			risk += replies[i].chance
		}
	}
	return risk
}
