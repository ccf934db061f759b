package db

import (
	"cmp"
	"slices"

	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/layout/cell"
)

// A rehearsal is a search that reads only what is in a pack's cache, and hopes for the best of the rest.
//
// Mostly any of several moves would refute the one before. Where much is cached, as in a
// batch, trying them all costs less than decoding one tile, and often finds one that needs none.
type rehearsal struct {
	running bool
	hopeful engine.Color
	misses  int
}

// A trial is a move that a rehearsal has left open.
type trial struct {
	move engine.Move
	// hope is the most that it can score, within the range that matters.
	hope cell.Score
	// cost says which of the moves of equal hope to try first.
	cost int32
}

// afterRehearsal is [search.among] for moves that are in the order of their promise.
func (s *search) afterRehearsal(p engine.Position, moves []engine.Move, best, low, high cell.Score, depth int) (cell.Score, error) {
	var buffer [moveRoom / 4]trial
	trials := buffer[:0]
	for _, m := range moves {
		trying := *s
		trying.rehearsal = rehearsal{running: true, hopeful: p.Turn}
		hope, err := trying.try(p, m, max(low, best), high, depth)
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

// read is [DB.score] for a search to which no score up to low matters.
func (s *search) read(sector engine.Sector, p engine.Position, low cell.Score) (cell.Score, presence, error) {
	if s.file == nil {
		return s.DB.score(sector, p)
	}
	part := s.file.Part(sector)
	switch {
	case part == nil:
		return 0, absent, nil
	case part.Holding == packfile.Nothing:
		return 0, derivable, nil
	}
	score, cached := part.Cached(p.Men[p.Turn], p.Men[p.Turn.Other()])
	switch {
	case cached:
		return score, presenceIn(part, score), nil
	case part.Holding == packfile.Losses && low >= 0: // a loss is then no worse than a draw
		return 0, notLost, nil
	case !s.running:
		return s.DB.score(sector, p)
	}
	if s.misses++; p.Turn == s.hopeful {
		return cell.Win(1), stored, nil
	}
	return cell.Loss(0), stored, nil
}
