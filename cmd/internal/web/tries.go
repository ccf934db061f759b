package web

import (
	"cmp"
	"context"
	"slices"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
)

type triesReply struct {
	Tries []goodTry `json:"tries"`
}

type goodTry struct {
	Move string `json:"move"`
	*wire.Try
}

// tries lists the good tries of a drawn position, the likeliest to be answered wrongly first.
// They take many more probes than the values do, so the page asks for them afterwards.
func (a *api) tries(ctx context.Context, _ request, g *engine.Game) (any, error) {
	reply, p := triesReply{[]goodTry{}}, g.Position()
	moves, err := a.DB.Moves(p)
	if err != nil || g.Outcome().Over || moves[0].Value.Result != db.Draw {
		return reply, err
	}
	moves = slices.DeleteFunc(moves, func(m db.Move) bool { return g.Occurrences(a.rules.Apply(p, m.Move)) > 1 }) // those end the game
	tries, err := play.Tries(ctx, a.DB, p, moves)
	slices.SortStableFunc(tries, func(s, t play.Try) int { return cmp.Compare(t.Chance, s.Chance) })
	for _, t := range tries {
		if t.Good() {
			reply.Tries = append(reply.Tries, goodTry{t.Move.String(), wire.TryOf(t)})
		}
	}
	return reply, err
}
