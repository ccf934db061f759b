package play

import (
	"cmp"
	"context"
	"math/rand/v2"

	"morris/db"
	"morris/engine"
)

// A lookahead probes for one call, and counts its probes. After its first error,
// or the end of the context, it finds no moves, so that every search unwinds.
type lookahead struct {
	ctx    context.Context
	db     *db.DB
	random *rand.Rand // or nil
	probes int
	err    error
}

func (l *lookahead) stopped() bool {
	l.err = cmp.Or(l.err, l.ctx.Err())
	return l.err != nil
}

func (l *lookahead) moves(p engine.Position) (moves []db.Move) {
	if !l.stopped() {
		moves, l.err = l.db.Moves(p)
		l.probes += len(moves)
	}
	return moves
}

func (l *lookahead) probe(p engine.Position) (v db.Value) {
	if !l.stopped() {
		v, l.err = l.db.Probe(p)
		l.probes++
	}
	return v
}

// keepsWin reports whether a move leads to a position that the opponent loses.
func (l *lookahead) keepsWin(p engine.Position, m engine.Move) bool {
	return l.probe(l.db.Rules().Apply(p, m)).Result == db.Loss
}

// pliesLeft returns the distance to the end of a won position that has been probed, or 0. In a pack that would take a further search.
func (l *lookahead) pliesLeft(p engine.Position) int {
	if !l.db.Packed() && l.db.Rules().DrawLimit == 0 {
		return l.probe(p).Plies
	}
	return 0
}

// markLosses sets which of the replies to each of some drawn positions lose.
func (l *lookahead) markLosses(positions []engine.Position, replies [][]reply) {
	var (
		rules = l.db.Rules()
		after []engine.Position
	)
	for i, p := range positions {
		for _, r := range replies[i] {
			after = append(after, rules.Apply(p, r.move))
		}
	}
	wins := l.wins(after)
	for _, list := range replies {
		for i := range list {
			list[i].loses, wins = wins[0], wins[1:]
		}
	}
}

// wins reports which positions the side to move wins. It takes many at once, so that their waits for a server overlap.
func (l *lookahead) wins(positions []engine.Position) (wins []bool) {
	if l.err == nil {
		wins, l.err = l.db.Wins(l.ctx, positions)
		l.probes += len(positions)
	}
	if l.err != nil {
		return make([]bool, len(positions))
	}
	return wins
}
