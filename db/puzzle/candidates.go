package puzzle

import (
	"context"

	"morris/db"
	"morris/engine"
)

const (
	// fewestMoves keeps out the positions in which a guess would do.
	fewestMoves = 3
	// A line has linePlies, or the whole of a win that takes at most wholePlies.
	linePlies, wholePlies = 9, 15
)

// candidates plays a game and returns its puzzles, which lack their depth. With plies they are wins in so many.
func (s *source) candidates(ctx context.Context, plies int) ([]Puzzle, error) {
	var (
		entries []db.Entry
		err     error
	)
	if plies > 0 {
		entries, err = s.quickestWin(ctx, plies)
	} else {
		entries, err = s.onlyMoves(ctx)
	}
	puzzles := make([]Puzzle, len(entries))
	for i := 0; err == nil && i < len(entries); i++ {
		p := Puzzle{Rules: s.rules, Entry: entries[i], Quickest: plies > 0}
		if p.Line, err = s.line(ctx, p.Entry); err == nil {
			p.Themes, err = themesOf(s.db, p)
		}
		puzzles[i] = p
	}
	return puzzles, err
}

func (s *source) quickestWin(ctx context.Context, plies int) ([]db.Entry, error) {
	p, moves, err := s.winIn(ctx, plies)
	if len(moves) < fewestMoves || !isSharp(moves) || moves[1].Value == moves[0].Value {
		return nil, err
	}
	return []db.Entry{{Position: p, Value: moves[0].Value}}, nil
}

func (s *source) onlyMoves(ctx context.Context) (entries []db.Entry, err error) {
	positions, err := s.game(ctx)
	if err != nil {
		return nil, err
	}
	values, err := s.probe(ctx, positions)
	for i := 0; err == nil && i < len(values); i++ {
		var only bool
		e := db.Entry{Position: positions[i], Value: values[i]}
		if only, err = s.hasOnlyMove(e); only {
			entries = append(entries, e)
		}
	}
	return entries, err
}

// hasOnlyMove reports whether just one move keeps a win or a draw. Most positions have
// many that do, so stopping at the second is much quicker than [db.DB.Moves].
func (s *source) hasOnlyMove(e db.Entry) (bool, error) {
	moves, good := s.rules.Moves(e.Position), 0
	if e.Value.Result < db.Draw || len(moves) < fewestMoves {
		return false, nil
	}
	for _, m := range moves {
		v, err := s.db.Probe(s.rules.Apply(e.Position, m))
		if v.Result.Opposite() == e.Value.Result {
			good++
		}
		if err != nil || good > 1 {
			return false, err
		}
	}
	return true, nil
}

// line returns [Puzzle.Line].
func (s *source) line(ctx context.Context, e db.Entry) (line []engine.Move, err error) {
	length := linePlies
	if e.Value.Distance == db.NoDistance {
		length = 1
	} else if e.Value.Plies <= wholePlies {
		length = max(length, e.Value.Plies)
	}
	for p := e.Position; len(line) < length && ctx.Err() == nil; {
		moves, err := s.db.Moves(p)
		if len(moves) == 0 {
			return line, err
		}
		line, p = append(line, moves[0].Move), s.rules.Apply(p, moves[0].Move)
	}
	return line, ctx.Err()
}
