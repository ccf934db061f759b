package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/engine"
)

// This file follows the convention of lila-tablebase, the server of chess endings.

// distances are plies, negative for the loser, and null where the database does not keep them.
type distances struct {
	DTM *int `json:"dtm"` // to the end
	DTZ *int `json:"dtz"` // to the next move that resets the draw counter, or the end
	DTC *int `json:"dtc"` // to the next change of material, which in this game is the same
}

func distancesOf(v db.Value) distances {
	plies := v.Plies
	if v.Result == db.Loss {
		plies = -plies
	}
	switch v.Distance {
	case db.ToEnd:
		return distances{DTM: &plies}
	case db.ToCapture:
		return distances{DTZ: &plies, DTC: &plies}
	default:
		return distances{}
	}
}

// A verdict describes a position for its side to move.
type verdict struct {
	Category string `json:"category"`
	distances
	Checkmate bool `json:"checkmate"` // the game is lost
	Stalemate bool `json:"stalemate"` // the side to move has no move, and that draws
}

// categories run from the worst for the side to move to the best.
var categories = []string{"loss", "unknown", "blessed-loss", "draw", "cursed-win", "win"}

func (a *api) verdict(p engine.Position) (verdict, error) {
	v, err := a.DB.Probe(p)
	category, status := v.Result.String(), a.rules.Status(p)
	if v.Result == db.Draw && p.Counter > 0 && a.rules.DrawLimit > 0 {
		p.Counter = 0
		switch v, err = a.DB.Probe(p); v.Result {
		case db.Win:
			category = "cursed-win"
		case db.Loss:
			category = "blessed-loss"
		default:
		}
	}
	return verdict{category, distancesOf(v), status.Lost(), status == engine.BoardFull || status == engine.BlockedDraw}, err
}

type notation struct {
	UCI string `json:"uci"` // as the engine protocol has it: "b6 xf2"
	SAN string `json:"san"` // as records have it: "b6xf2"
}

func (a *api) notation(p engine.Position, m engine.Move) notation {
	return notation{strings.Join(wire.Texts(a.rules.Steps(p, m)), " "), m.String()}
}

type tablebaseReply struct {
	verdict
	cautions
	Moves []tablebaseMove `json:"moves"`
}

// A tablebaseMove describes the position after it, and so from the opponent's side.
type tablebaseMove struct {
	notation
	verdict
	Zeroing bool `json:"zeroing"`
}

func (a *api) tablebase(ctx context.Context, _ request, g *engine.Game) (any, error) {
	p := g.Position()
	moves, err := a.DB.Moves(p)
	if err != nil {
		return nil, err
	}
	reply := tablebaseReply{cautions: cautionsOf(a.rules, p), Moves: make([]tablebaseMove, len(moves))}
	for i, m := range moves {
		after, err := a.verdict(a.rules.Apply(p, m.Move))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		reply.Moves[i] = tablebaseMove{a.notation(p, m.Move), after, m.Move.Takes != 0}
	}
	slices.SortStableFunc(reply.Moves, func(m, n tablebaseMove) int {
		return cmp.Compare(slices.Index(categories, m.Category), slices.Index(categories, n.Category))
	})
	reply.verdict, err = a.verdict(p)
	return reply, err
}

type mainlineReply struct {
	distances
	cautions
	Mainline []mainlineMove `json:"mainline"`
	Winner   *string        `json:"winner"`
}

type mainlineMove struct {
	notation
	distances
}

func (a *api) mainline(ctx context.Context, _ request, g *engine.Game) (any, error) {
	p := g.Position()
	line, err := a.DB.LineContext(ctx, p)
	if err != nil {
		return nil, err
	}
	v, err := a.DB.Probe(p)
	reply := mainlineReply{distances: distancesOf(v), cautions: cautionsOf(a.rules, p), Mainline: make([]mainlineMove, len(line))}
	switch {
	case err != nil || v.Result == db.Draw:
		return reply, err
	case v.Result == db.Unknown:
		return nil, notFound(`the database does not hold the position: "morris solve --position" adds it`)
	case v.Result == db.Win:
		reply.Winner = new(letter(p.Turn))
	default:
		reply.Winner = new(letter(p.Turn.Other()))
	}
	for i, m := range line {
		after := a.rules.Apply(p, m.Move)
		if v, err = a.DB.Probe(after); err != nil {
			return nil, err
		}
		reply.Mainline[i], p = mainlineMove{a.notation(p, m.Move), distancesOf(v)}, after
	}
	return reply, nil
}
