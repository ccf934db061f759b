package play

import (
	"math/rand/v2"

	"morris/engine"
)

// Search returns the one of p's moves that looks best so many plies ahead, by the
// count of men and then of free moves. It uses no database, and it shuffles the
// moves, so that at depth 0 any one may come out.
func Search(rules engine.Rules, p engine.Position, moves []engine.Move, depth int, random *rand.Rand) engine.Move {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, bestScore := moves[0], -unbounded
	if depth == 0 {
		return best
	}
	for _, m := range moves {
		if score := -negamax(rules, rules.Apply(p, m), depth-1, -unbounded, -bestScore); score > bestScore {
			best, bestScore = m, score
		}
	}
	return best
}

// Scores count a free move as 1.
const (
	manScore  = 20
	winScore  = 1000
	unbounded = 2 * winScore
)

func negamax(rules engine.Rules, p engine.Position, depth, alpha, beta int) int {
	switch status := rules.Status(p); {
	case status.Lost():
		return -winScore - depth // so that the winner hurries
	case status != engine.InPlay:
		return 0
	case depth == 0:
		return strength(rules, p, p.Turn) - strength(rules, p, p.Turn.Other())
	}
	var buffer [64]engine.Move
	for _, m := range rules.AppendMoves(buffer[:0], p) {
		if alpha = max(alpha, -negamax(rules, rules.Apply(p, m), depth-1, -beta, -alpha)); alpha >= beta {
			break
		}
	}
	return alpha
}

func strength(rules engine.Rules, p engine.Position, side engine.Color) int {
	score := manScore * p.Total(side)
	for man := range p.Men[side].All() {
		score += (rules.Board.Neighbours(man) & p.Empty()).Len()
	}
	return score
}
