package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/engine"
)

// MaxPlies is the longest win that may be asked for.
const MaxPlies = 99

// The bounds of the search for a win of a given length.
const (
	winGames = 150 // that [WinIn] plays
	runUp    = 12  // plies by which a longer win is played down to the length wanted
)

// WinIn returns a position that wins in so many plies, or any win if the database has no distances.
// If it can, it finds one in which a single move is the quickest, and takes no man unless it wins at once.
func WinIn(ctx context.Context, d *db.DB, plies int, seed uint64) (engine.Position, error) {
	var found engine.Position
	s, err := newSource(ctx, d, engine.Position{}, seed)
	if err = cmp.Or(err, checkPlies(plies)); err != nil {
		return found, err
	}
	for range winGames {
		if p, moves := s.winIn(plies); len(moves) > 0 && isSharp(moves) {
			return p, nil
		} else if len(moves) > 0 {
			found = p
		}
	}
	if s.ok() && found == (engine.Position{}) {
		return found, fmt.Errorf("%w: no win in %d plies turned up in %d games", ErrScarce, plies, winGames)
	}
	return found, s.err
}

func checkPlies(plies int) error {
	if plies < 1 || plies > MaxPlies || plies%2 == 0 {
		return fmt.Errorf("%w: no puzzle is a win in %d plies: it ends with the winner's move, so give an odd number up to %d", fs.ErrInvalid, plies, MaxPlies)
	}
	return nil
}

// isSharp reports whether just one placement or shift is the best, and it is not an obvious capture.
func isSharp(moves []db.Move) bool {
	best := moves[0]
	rival := slices.ContainsFunc(moves, func(m db.Move) bool {
		return m.Value == best.Value && (m.Move.From != best.Move.From || m.Move.To != best.Move.To)
	})
	return !rival && moves[len(moves)-1].Value != best.Value && (best.Move.Takes == 0 || best.Value.Plies == 1)
}

// winIn plays a game, and looks near its end for a win in so many plies. It returns no moves if there is none.
func (s *source) winIn(plies int) (engine.Position, []db.Move) {
	positions := s.game()
	positions = slices.DeleteFunc(positions[max(0, len(positions)-2*plies-runUp):], func(p engine.Position) bool {
		return !s.isContest(p) || p.Hand != [2]uint8{} && (s.db.Kind() == db.Play || s.db.Kind() == db.Compact) // which have no distances there
	})
	nearest, least := -1, runUp+1
	for i, v := range s.probe(positions...) {
		extra := v.Plies - plies
		if v.Distance == db.NoDistance {
			extra = 0
		}
		if v.Result == db.Win && extra >= 0 && extra%2 == 0 && extra < least {
			nearest, least = i, extra
		}
	}
	if nearest < 0 {
		return engine.Position{}, nil
	}
	_, p := s.playOn(positions[nearest], least)
	p.Counter = 0
	return p, s.moves(p)
}

// isContest reports whether a position is late in the game, with the sides about as even as they began.
func (s *source) isContest(p engine.Position) bool {
	gap := func(p engine.Position) int {
		lead := p.Total(engine.White) - p.Total(engine.Black)
		return max(lead, -lead)
	}
	return max(p.Hand[engine.White], p.Hand[engine.Black]) <= 2 && gap(p) <= gap(s.start)+2
}
