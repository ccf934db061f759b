package web

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/index"
)

type positionReply struct {
	Position string `json:"position"`
}

// The bounds of the search for a puzzle, which probes at random and never scans.
const (
	maxPuzzlePlies = 99
	puzzleSectors  = 150 // that are tried
	puzzleProbes   = 30  // in each, so that the endings rich in short wins do not supply every puzzle
	puzzleRunUp    = 12  // plies by which a longer win is played down to the length wanted
)

func (a *api) puzzle(ctx context.Context, r request) (any, error) {
	plies, err := r.number("plies", 5, 1, maxPuzzlePlies)
	if err != nil {
		return nil, err
	}
	if plies%2 == 0 {
		return nil, badRequest(fmt.Errorf("plies is %d: a puzzle ends with the winner's move, so give an odd number", plies))
	}
	random, err := r.random()
	if err != nil {
		return nil, err
	}
	sectors, err := a.DB.Sectors()
	if err != nil {
		return nil, err
	}
	sectors = slices.DeleteFunc(sectors, func(s engine.Sector) bool {
		return !isContest(s) || !isEnding(s) && a.DB.Kind() == db.Play // which has no distances there
	})
	var fallback any
	for try := 0; try < puzzleSectors && len(sectors) > 0; try++ {
		p, moves, err := a.findWin(ctx, sectors[random.IntN(len(sectors))], plies, random)
		switch {
		case err != nil:
			return nil, err
		case len(moves) == 0:
		case isSharp(moves):
			return positionReply{p.String()}, nil
		default:
			fallback = positionReply{p.String()}
		}
	}
	if fallback == nil {
		return nil, notFound("no win in %d plies turned up in this database: try again, or try another length", plies)
	}
	return fallback, nil
}

// isContest reports whether a sector is late in the game, with the sides about even.
func isContest(s engine.Sector) bool {
	lead := s.Mover + s.MoverHand - s.Opponent - s.OpponentHand
	return max(s.MoverHand, s.OpponentHand) <= 2 && max(lead, -lead) <= 2
}

// isSharp reports whether just one placement or shift is the best, and it is not an obvious capture.
func isSharp(moves []db.Move) bool {
	best := moves[0]
	rival := slices.ContainsFunc(moves, func(m db.Move) bool {
		return m.Value == best.Value && (m.Move.From != best.Move.From || m.Move.To != best.Move.To)
	})
	return !rival && moves[len(moves)-1].Value != best.Value && (best.Move.Takes == 0 || best.Value.Plies == 1)
}

// findWin looks in a sector for a win in so many plies, or for any win if there
// are no distances. It returns no moves if it finds none.
func (a *api) findWin(ctx context.Context, s engine.Sector, plies int, random *rand.Rand) (engine.Position, []db.Move, error) {
	positions := make([]engine.Position, puzzleProbes)
	for i := range positions {
		positions[i] = index.RandomPosition(random, s)
	}
	values, err := a.DB.ProbeAllContext(ctx, positions, db.BatchOptions{Threads: 1}) // so that the waits for a server overlap
	for i, v := range values {
		runUp := v.Plies - plies
		if v.Distance == db.NoDistance {
			runUp = 0
		}
		if v.Result == db.Win && runUp >= 0 && runUp <= puzzleRunUp && runUp%2 == 0 {
			return a.playDown(ctx, positions[i], runUp)
		}
	}
	return engine.Position{}, nil, err
}

// playDown makes so many perfect moves, and returns the position and its moves.
func (a *api) playDown(ctx context.Context, p engine.Position, plies int) (engine.Position, []db.Move, error) {
	moves, err := a.moves(ctx, p)
	for ; err == nil && plies > 0 && len(moves) > 0; plies-- {
		p = a.rules.Apply(p, moves[0].Move)
		p.Counter = 0
		moves, err = a.moves(ctx, p)
	}
	return p, moves, err
}

// ending returns a position of a sector at random, or its mover's longest win, or that of either side.
func (a *api) ending(_ context.Context, r request) (any, error) {
	s, err := engine.ParseSector(r.text("sector"))
	if err == nil {
		err = a.rules.CheckSector(s)
	}
	if err != nil {
		return nil, badRequest(err)
	}
	switch pick := r.text("pick"); pick {
	case "", "random":
		random, err := r.random()
		return positionReply{index.RandomPosition(random, s).String()}, err
	case "longest":
		stats, err := a.stats(s)
		if err == nil && stats.LongestWin == nil {
			err = notFound("the side to move has no win with %d men against %d", s.Mover, s.Opponent)
		}
		if err != nil {
			return nil, err
		}
		return positionReply{stats.LongestWin.Position.String()}, nil
	case "longest-either":
		p, err := a.longestForEither(s)
		return positionReply{p.String()}, err
	default:
		return nil, badRequest(fmt.Errorf("pick is %.20q: give random, longest or longest-either", pick))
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
		stats, err := a.stats(sector)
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

func (a *api) stats(s engine.Sector) (db.Stats, error) {
	stats, err := a.DB.Stats(s)
	if errors.Is(err, db.ErrNotSolved) {
		err = notFound("%w", err)
	}
	return stats, err
}
