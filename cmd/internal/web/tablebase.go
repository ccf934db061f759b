package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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
	Stalemate bool `json:"stalemate"` // the board is full
}

// categories run from the worst for the side to move to the best.
var categories = []string{"loss", "unknown", "blessed-loss", "draw", "cursed-win", "win"}

func (a *api) verdict(ctx context.Context, p engine.Position) (verdict, error) {
	v, err := a.probe(ctx, p)
	category, status := v.Result.String(), a.rules.Status(p)
	if v.Result == db.Draw && p.Counter > 0 && a.rules.DrawLimit > 0 {
		p.Counter = 0
		switch v, err = a.probe(ctx, p); v.Result {
		case db.Win:
			category = "cursed-win"
		case db.Loss:
			category = "blessed-loss"
		default:
		}
	}
	return verdict{category, distancesOf(v), status.Lost(), status == engine.BoardFull}, err
}

type notation struct {
	UCI string `json:"uci"` // as the engine protocol has it: "b6 xf2"
	SAN string `json:"san"` // as records have it: "b6xf2"
}

func (a *api) notation(p engine.Position, m engine.Move) notation {
	return notation{strings.Join(texts(a.rules.Steps(p, m)), " "), m.String()}
}

type tablebaseReply struct {
	verdict
	Handicap bool            `json:"handicap,omitempty"`
	Moves    []tablebaseMove `json:"moves"`
}

// A tablebaseMove describes the position after it, and so from the opponent's side.
type tablebaseMove struct {
	notation
	verdict
	Zeroing bool `json:"zeroing"`
}

func (a *api) tablebase(ctx context.Context, r request) (any, error) {
	p, err := r.position()
	if err != nil {
		return nil, err
	}
	moves, err := a.moves(ctx, p)
	if err != nil {
		return nil, err
	}
	reply := tablebaseReply{Handicap: a.rules.Handicap(p), Moves: make([]tablebaseMove, len(moves))}
	for i, m := range moves {
		after, err := a.verdict(ctx, a.rules.Apply(p, m.Move))
		if err != nil {
			return nil, err
		}
		reply.Moves[i] = tablebaseMove{a.notation(p, m.Move), after, m.Move.Takes != 0}
	}
	slices.SortStableFunc(reply.Moves, func(m, n tablebaseMove) int {
		return cmp.Compare(slices.Index(categories, m.Category), slices.Index(categories, n.Category))
	})
	reply.verdict, err = a.verdict(ctx, p)
	return reply, err
}

type mainlineReply struct {
	distances
	Handicap bool           `json:"handicap,omitempty"`
	Mainline []mainlineMove `json:"mainline"`
	Winner   *string        `json:"winner"`
}

type mainlineMove struct {
	notation
	distances
}

func (a *api) mainline(ctx context.Context, r request) (any, error) {
	p, err := r.position()
	if err != nil {
		return nil, err
	}
	v, err := a.probe(ctx, p)
	reply := mainlineReply{distances: distancesOf(v), Handicap: a.rules.Handicap(p), Mainline: []mainlineMove{}}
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
	// This is [db.DB.Line], with a look at the client before each move.
	for a.rules.Status(p) == engine.InPlay {
		moves, err := a.moves(ctx, p)
		switch {
		case err != nil:
			return nil, err
		case a.DB.Kind() == db.Results:
			return nil, notFound("%w, and cannot play a game out: serve a pack of the kind play or exact", db.ErrNoDistances)
		case len(reply.Mainline) == maxPlies:
			return nil, fmt.Errorf(`%w: perfect play from %v does not end; "morris verify" finds the wrong values`, db.ErrCorrupt, p)
		}
		written := a.notation(p, moves[0].Move)
		p = a.rules.Apply(p, moves[0].Move)
		if v, err = a.probe(ctx, p); err != nil {
			return nil, err
		}
		reply.Mainline = append(reply.Mainline, mainlineMove{written, distancesOf(v)})
	}
	return reply, nil
}
