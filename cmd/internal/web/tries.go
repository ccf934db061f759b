package web

import (
	"context"

	"morris/cmd/internal/wire"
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
	if g.Outcome().Over {
		return reply, nil
	}
	tries, err := play.Tries(ctx, a.DB, p)
	for _, t := range tries {
		if g.Occurrences(a.rules.Apply(p, t.Move)) < 2 { // or else it ends the game
			reply.Tries = append(reply.Tries, goodTry{t.Move.String(), wire.TryOf(t)})
		}
	}
	return reply, err
}
