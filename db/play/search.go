package play

import (
	"context"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/db/internal/alphabeta"
	"morris/engine"
	"morris/internal/system/lists"
)

// search returns the one of p's moves that looks best so many plies ahead, by the
// count of men and then of free slides. It uses no database, and it shuffles the
// moves, so that at depth 0 any one may come out.
func search(ctx context.Context, rules engine.Rules, p engine.Position, moves []db.Move, depth int, random *rand.Rand) (db.Move, error) {
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	if depth == 0 {
		return moves[0], ctx.Err()
	}
	plain := lists.Map(moves, func(m db.Move) engine.Move { return m.Move })
	scores := alphabeta.New(rules, alphabeta.Plain).Scores(ctx, p, plain, depth, 0)
	return moves[slices.Index(scores, slices.Max(scores))], ctx.Err()
}
