package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"morris/db"
	"morris/db/puzzle"
	"morris/engine"
	"morris/internal/layout/index"
)

type positionReply struct {
	Position string `json:"position"`
}

func (a *api) puzzle(ctx context.Context, r request) (any, error) {
	plies, err := r.number("plies", 5, 1, puzzle.MaxPlies)
	if err != nil {
		return nil, err
	}
	if plies%2 == 0 {
		return nil, badRequest(fmt.Errorf("plies is %d: a puzzle ends with the winner's move, so give an odd number", plies))
	}
	p, err := puzzle.WinIn(ctx, a.DB, plies, r.random.Uint64())
	if errors.Is(err, puzzle.ErrScarce) {
		err = notFound("no win in %d plies turned up in this database: try again, or try another length", plies)
	}
	return positionReply{p.String()}, err
}

func (a *api) ending(_ context.Context, r request) (any, error) {
	s, err := engine.ParseSector(r.text("sector"))
	if err = cmp.Or(err, a.rules.CheckSector(s)); err != nil {
		return nil, badRequest(err)
	}
	p, err := a.pick(r, s)
	if errors.Is(err, db.ErrNotSolved) {
		err = notFound("%w", err)
	}
	return positionReply{p.String()}, err
}

// pick returns a position of a sector at random, or its mover's longest win, or that of either side.
func (a *api) pick(r request, s engine.Sector) (engine.Position, error) {
	switch pick := r.text("pick"); pick {
	case "", "random":
		return index.RandomPosition(r.random, s), nil
	case "longest":
		stats, err := a.DB.Stats(s)
		if err != nil || stats.LongestWin == nil {
			return engine.Position{}, cmp.Or(err, notFound("the side to move has no win with %d men against %d", s.Mover, s.Opponent))
		}
		return stats.LongestWin.Position, nil
	case "longest-either":
		return a.longestForEither(s)
	default:
		return engine.Position{}, badRequest(fmt.Errorf("pick is %.20q: give random, longest or longest-either", pick))
	}
}

// longestForEither returns the longest win of an ending, whichever side moves and whichever wins.
// White has the men of the sector's mover.
func (a *api) longestForEither(s engine.Sector) (engine.Position, error) {
	if !isEnding(s) {
		return engine.Position{}, badRequest(fmt.Errorf("%v has men in hand: longest-either takes an ending, such as 7-8", s))
	}
	longest := db.Entry{Value: db.Value{Plies: -1}}
	for turn, sector := range []engine.Sector{engine.White: s, engine.Black: {Mover: s.Opponent, Opponent: s.Mover}} {
		stats, err := a.DB.Stats(sector)
		if err != nil {
			return engine.Position{}, err
		}
		for _, e := range []*db.Entry{stats.LongestWin, stats.LongestLoss} {
			if e == nil || e.Value.Plies <= longest.Value.Plies {
				continue
			}
			longest = *e
			if p := &longest.Position; p.Turn != engine.Color(turn) {
				p.Men, p.Turn = [2]engine.Set{p.Men[engine.Black], p.Men[engine.White]}, p.Turn.Other()
			}
		}
	}
	if longest.Value.Plies < 0 {
		return engine.Position{}, notFound("neither side has a win with %d men against %d", s.Mover, s.Opponent)
	}
	return longest.Position, nil
}
