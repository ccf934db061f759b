package web

import (
	"context"
	"errors"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
)

type explanationReply struct {
	Explanation *wire.Explanation `json:"explanation"` // nil if the move was no mistake
}

// explanation says why the last move was a mistake. That takes a search, so the page asks for one at a time.
func (a *api) explanation(ctx context.Context, _ request, g *engine.Game) (any, error) {
	if g.Plies() == 0 {
		return nil, badRequest(errors.New("there is no move to explain: add &moves= and a game that ends with it"))
	}
	e, err := play.Explain(ctx, a.DB, g, g.Plies()-1)
	return explanationReply{wire.ExplanationOf(e)}, err
}

type solutionReply struct {
	Line    []string `json:"line"`
	Outcome *outcome `json:"outcome,omitempty"`
}

// solution plays a won or lost game to its end. Without any distances there is no sure way there, and it gives one move.
func (a *api) solution(ctx context.Context, _ request, g *engine.Game) (any, error) {
	line := []string{}
	for !g.Outcome().Over && (len(line) == 0 || a.DB.Kind() != db.Results) {
		moves, err := play.Player{DB: a.DB, Unranked: true}.Moves(ctx, g)
		if err != nil {
			return nil, err
		}
		if result := moves[0].Value.Result; result != db.Win && result != db.Loss {
			break
		}
		_ = g.Play(moves[0].Move) // the rules have listed it
		line = append(line, moves[0].Move.String())
	}
	return solutionReply{line, outcomeOf(g)}, nil
}
