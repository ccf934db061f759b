package db

import (
	"fmt"
	"math"
	"sync"

	"morris/engine"
	"morris/internal/layout/cell"
)

const (
	// moveRoom holds the moves of nearly any position, so that listing them allocates nothing.
	moveRoom = 128
	// maxDepth is more than a search of a sound database needs, even if every other ply captures.
	maxDepth = 8 * engine.MaxMen

	unbounded cell.Score = math.MaxInt16 / 16 * 15 // beyond every score, with room for a search to move it
)

// A search finds a score that the store leaves out from those of the positions
// that follow. Like the store, it takes the draw limit's counter for 0.
//
// The plain way is to value every move and keep the best. But once one move is
// known to draw, all that matters of the next is whether it does better, and one
// good reply shows that it does not. So each call carries the range, from low to
// high, in which the exact score still matters. This is alpha-beta search.
type search struct {
	*DB
	// distance is NoDistance if only the result is wanted. Scores are then -1, 0 and 1, which prune far more.
	distance Distance
	strategy
}

// A strategy is how a search spends its reads. It changes no score that matters. Those for packs are in rehearse.go.
type strategy interface {
	// read is [DB.score] for a search to which no score up to low matters.
	read(d *DB, sector engine.Sector, p engine.Position, low cell.Score) (cell.Score, presence, error)
	// among is [search.inTurn] in an order of the strategy's choosing.
	among(s search, p engine.Position, moves []engine.Move, best, low, high cell.Score, depth int) (cell.Score, error)
}

// direct reads whatever the search comes to, and tries the most promising move first.
type direct struct{}

func (direct) read(d *DB, sector engine.Sector, p engine.Position, _ cell.Score) (cell.Score, presence, error) {
	return d.score(sector, p)
}

func (direct) among(s search, p engine.Position, moves []engine.Move, best, low, high cell.Score, depth int) (cell.Score, error) {
	order(s.rules, p, moves)
	return s.inTurn(p, moves, best, low, high, depth)
}

// bound returns a score that no position can beat.
func bound(distance Distance) cell.Score {
	if distance == NoDistance {
		return 1
	}
	return unbounded
}

// score is exact if it lies between low and high. Otherwise the truth lies at least as far out.
func (s search) score(p engine.Position, low, high cell.Score, depth int) (cell.Score, error) {
	sector := p.Sector()
	if sector.Over() {
		return s.final(p), nil
	}
	score, presence, err := s.read(s.DB, sector, p, low)
	switch {
	case err != nil || presence == stored:
		return score, err
	case presence == absent:
		return 0, s.store.missing(sector)
	case presence == notLost && high <= 0:
		return 0, nil
	case depth == maxDepth:
		return 0, fmt.Errorf("%w: sector %v and those that it leads to all leave their values out; solve or pack the game again", ErrCorrupt, sector)
	}
	return s.best(p, presence, low, high, depth)
}

// final returns the score of a position that has no move.
func (s search) final(p engine.Position) cell.Score {
	if s.rules.Status(p).Lost() {
		return cell.Loss(0)
	}
	return 0
}

var moveBuffers = sync.Pool{New: func() any { return new([moveRoom]engine.Move) }}

// best is [search.score] for a position that the store leaves open.
func (s search) best(p engine.Position, known presence, low, high cell.Score, depth int) (cell.Score, error) {
	p.Counter = 0
	buffer := moveBuffers.Get().(*[moveRoom]engine.Move)
	defer moveBuffers.Put(buffer)
	moves := s.rules.AppendMoves(buffer[:0], p)
	if len(moves) == 0 {
		return s.final(p), nil
	}
	best := -unbounded
	if known == notLost {
		best = 0 // so the search asks only whether a move leads to a loss, which is what such sectors store
	}
	return s.among(s, p, moves, best, low, high, depth)
}

// inTurn is [search.best] for some of the moves, given the best score of the others.
func (s search) inTurn(p engine.Position, moves []engine.Move, best, low, high cell.Score, depth int) (cell.Score, error) {
	for _, m := range moves {
		score, err := s.try(p, m, max(low, best), high, depth)
		if best = max(best, score); err != nil || best >= high {
			return best, err
		}
	}
	return best, nil
}

// try is [search.score] for a move.
func (s search) try(p engine.Position, m engine.Move, low, high cell.Score, depth int) (cell.Score, error) {
	next := s.rules.Apply(p, m)
	switch {
	case s.distance == NoDistance:
		score, err := s.score(next, -high, -low, depth+1)
		return -sign(score), err
	case s.distance == ToCapture && m.Takes != 0:
		// Only the result counts after a capture. Where no loss could matter, a draw is as good as a win.
		score, err := s.score(next, -1, max(-sign(low), 0), depth+1)
		return -sign(score) * cell.Win(1), err
	}
	score, err := s.score(next, later(high), later(low), depth+1)
	if score = score.Earlier(); s.rules.DrawLimit > 0 && score.Plies() > s.rules.DrawLimit {
		score = 0
	}
	return score, err
}

// later is the inverse of [cell.Score.Earlier].
func later(score cell.Score) cell.Score { return -score - sign(score) }

func sign(score cell.Score) cell.Score { return min(max(score, -1), 1) }
