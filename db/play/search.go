package play

import (
	"context"
	"math/rand/v2"

	"morris/db"
	"morris/engine"
)

// search returns the one of p's moves that looks best so many plies ahead, by the
// count of men and then of free slides. It uses no database, and it shuffles the
// moves, so that at depth 0 any one may come out.
func search(ctx context.Context, rules engine.Rules, p engine.Position, moves []db.Move, depth int, random *rand.Rand) (db.Move, error) {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	best, bestScore := moves[0], -unbounded
	for _, m := range moves {
		if depth == 0 || ctx.Err() != nil {
			break
		}
		if score := -negamax(rules, rules.Apply(p, m.Move), depth-1, -unbounded, -bestScore); score > bestScore {
			best, bestScore = m, score
		}
	}
	return best, ctx.Err()
}

// Scores count a free slide as 1.
const (
	manScore  = 20
	winScore  = 1000
	unbounded = 2 * winScore
)

// negamax scores a position for its mover. The plain way tries every move and
// takes the best of the opponent's scores, negated. Here alpha is a score that the
// mover is already sure of, and beta one that the opponent can hold it to by an
// earlier choice: once alpha reaches beta, the other moves cannot matter.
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
