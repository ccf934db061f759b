package db

import (
	"cmp"
	"slices"

	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/layout/cell"
)

// strategy returns the one for a single search. Where reads wait for a server, each that is saved is worth a rehearsal.
func (d *DB) strategy() strategy {
	if own, ok := d.store.(*pack); ok && d.threads > 1 {
		return thrifty{own.file.Load()}
	}
	return direct{}
}

// thrifty rehearses each move before it reads anything for it.
//
// Mostly any of several moves would refute the one before. Where much is cached, as in a
// batch, trying them all costs less than decoding one tile, and often finds one that needs none.
type thrifty struct{ file *packfile.Reader }

// A rehearsal reads only what is in a pack's cache, and hopes for the best of the rest.
type rehearsal struct {
	thrifty
	hopeful engine.Color
	misses  int
}

// peek is read without a wait. It reports whether it knows enough.
func (t thrifty) peek(sector engine.Sector, p engine.Position, low cell.Score) (cell.Score, presence, bool) {
	part := t.file.Part(sector)
	if presence := presenceOf(part); presence != stored {
		return 0, presence, true
	}
	if score, cached := part.Cached(p.Men[p.Turn], p.Men[p.Turn.Other()]); cached {
		return score, presenceIn(part, score), true
	}
	return 0, notLost, part.Holding == packfile.Losses && low >= 0 // a loss is then no worse than a draw
}

func (t thrifty) read(d *DB, sector engine.Sector, p engine.Position, low cell.Score) (cell.Score, presence, error) {
	if score, presence, known := t.peek(sector, p, low); known {
		return score, presence, nil
	}
	return d.score(sector, p)
}

func (r *rehearsal) read(_ *DB, sector engine.Sector, p engine.Position, low cell.Score) (cell.Score, presence, error) {
	if score, presence, known := r.peek(sector, p, low); known {
		return score, presence, nil
	}
	if r.misses++; p.Turn == r.hopeful {
		return cell.Win(1), stored, nil
	}
	return cell.Loss(0), stored, nil
}

func (*rehearsal) among(s search, p engine.Position, moves []engine.Move, best, low, high cell.Score, depth int) (cell.Score, error) {
	capturesFirst(moves) // a better order would cost more than the cached reads that it saves
	return s.inTurn(p, moves, best, low, high, depth)
}

// A trial is a move that a rehearsal has left open.
type trial struct {
	move engine.Move
	// hope is the most that it can score, within the range that matters.
	hope cell.Score
	// cost says which of the moves of equal hope to try first.
	cost int32
}

func (t thrifty) among(s search, p engine.Position, moves []engine.Move, best, low, high cell.Score, depth int) (cell.Score, error) {
	order(s.rules, p, moves)
	if depth == 0 && s.threads <= 1 { // at the top every move has to be searched anyway, and a rehearsal only finds those that wait
		return s.inTurn(p, moves, best, low, high, depth)
	}
	var buffer [moveRoom / 4]trial
	trials, trying := buffer[:0], &rehearsal{thrifty: t, hopeful: p.Turn}
	for _, m := range moves {
		trying.misses = 0
		hope, err := search{s.DB, s.distance, trying}.try(p, m, max(low, best), high, depth)
		switch {
		case err != nil:
			return 0, err
		case trying.misses == 0 || hope <= max(low, best):
			if best = max(best, hope); best >= high {
				return best, nil
			}
		case hope >= high: // one such move may be enough, and the later it is in the order, the less likely
			trials = append(trials, trial{m, high, int32(trying.misses * (len(trials) + 2))})
		default:
			trials = append(trials, trial{m, hope, 0})
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Or(cmp.Compare(b.hope, a.hope), cmp.Compare(a.cost, b.cost)) })
	return s.byHope(p, trials, best, low, high, depth)
}

// byHope is [search.inTurn] for trials, the most hopeful first.
func (s search) byHope(p engine.Position, trials []trial, best, low, high cell.Score, depth int) (cell.Score, error) {
	for i, t := range trials {
		if t.hope <= max(low, best) { // and so are the rest
			return max(best, t.hope), nil
		}
		// The side that moves at the top seldom has a move that ends the search, if its first does not.
		if rest := int64(len(trials) - i); i > 0 && depth%2 == 0 && rest > 1 && s.threads > 1 && s.helpers.TryAcquire(rest) {
			defer s.helpers.Release(rest)
			return s.together(p, slices.Clone(trials[i:]), best, low, high, depth)
		}
		score, err := s.try(p, t.move, max(low, best), high, depth)
		if best = max(best, score); err != nil || best >= high {
			return best, err
		}
	}
	return best, nil
}

// together tries moves side by side, so that their waits for a server overlap.
func (s search) together(p engine.Position, trials []trial, best, low, high cell.Score, depth int) (cell.Score, error) {
	err := s.each(len(trials), func(i int) (err error) {
		if t := &trials[i]; t.hope > max(low, best) {
			t.hope, err = s.try(p, t.move, max(low, best), high, depth)
		}
		return err
	})
	for _, t := range trials {
		best = max(best, t.hope)
	}
	return best, err
}
