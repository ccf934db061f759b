package web

import (
	"context"

	"morris/cmd/internal/wire"
	"morris/db/play"
	"morris/engine"
)

type goodTry struct {
	Move string `json:"move"`
	*wire.Try
}

// tries lists the good tries of a drawn position, the likeliest to be answered wrongly first.
// They take many more probes than the values do, so the page asks for them afterwards.
func (a *api) tries(ctx context.Context, _ request, g *engine.Game) (any, error) {
	good, p := []goodTry{}, g.Position()
	tries, err := play.Tries(ctx, a.DB, p)
	for _, t := range tries {
		if !g.Outcome().Over && g.Occurrences(a.rules.Apply(p, t.Move)) < 2 { // a third occurrence ends the game
			good = append(good, goodTry{t.Move.String(), wire.TryOf(t)})
		}
	}
	return map[string][]goodTry{"tries": good}, err
}
