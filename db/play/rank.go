package play

import (
	"cmp"
	"context"
	"slices"

	"morris/db"
	"morris/engine"
)

// To a database all drawing moves are alike, but to a person they are not: after
// one of them every reply holds the draw, and after another only one in ten does.
// So each is rated by the share of the replies that lose. Most rate alike, often
// at 0, and a look at the reply after the next tells those apart. That costs some
// hundred times as much, so only the most promising moves get it.

// lookaheadProbes bounds the work of that second look.
// It is a count and not a time, so that a ranking is the same on every machine.
const lookaheadProbes = 600

// Rank is [db.DB.Moves] with the drawing moves in order of the chance that an
// opponent who moves at random goes wrong: in its reply, and as far as a fixed
// amount of work allows, in its reply after that. Other moves keep their order.
func Rank(ctx context.Context, d *db.DB, p engine.Position) ([]db.Move, error) {
	if d == nil {
		return nil, errMissing
	}
	l := lookahead{ctx: ctx, db: d}
	moves := l.moves(p)
	l.rank(p, drawsOf(moves))
	return moves, l.err
}

// drawsOf returns the part of a sorted list that draws.
func drawsOf(moves []db.Move) []db.Move {
	for len(moves) > 0 && moves[0].Value.Result != db.Draw {
		moves = moves[1:]
	}
	for len(moves) > 0 && moves[len(moves)-1].Value.Result != db.Draw {
		moves = moves[:len(moves)-1]
	}
	return moves
}

// A lookahead probes for one call, and counts its probes. After its first error,
// or the end of the context, it finds no moves, so that every search unwinds.
type lookahead struct {
	ctx    context.Context
	db     *db.DB
	probes int
	err    error
}

func (l *lookahead) moves(p engine.Position) (moves []db.Move) {
	if l.err = cmp.Or(l.err, l.ctx.Err()); l.err == nil {
		moves, l.err = l.db.Moves(p)
		l.probes += len(moves)
	}
	return moves
}

// A trap is a drawing move, seen as a test for the opponent.
type trap struct {
	move    db.Move
	replies int
	safe    []engine.Position // after each reply that does not lose
	chance  float64           // that the opponent goes wrong
}

// rank sorts drawing moves, the likeliest to be answered wrongly first.
func (l *lookahead) rank(p engine.Position, draws []db.Move) {
	if len(draws) < 2 {
		return
	}
	traps := make([]trap, len(draws))
	for i, m := range draws {
		traps[i] = l.trap(p, m)
	}
	byChance := func(a, b trap) int { return cmp.Compare(b.chance, a.chance) }
	slices.SortStableFunc(traps, byChance)
	// A deeper look only raises a chance, so the moves that it does not reach stay behind.
	l.probes = 0
	for i := range traps {
		if !l.deepen(&traps[i]) {
			break
		}
	}
	slices.SortStableFunc(traps, byChance)
	for i, t := range traps {
		draws[i] = t.move
	}
}

func (l *lookahead) trap(p engine.Position, m db.Move) trap {
	rules := l.db.Rules()
	p = rules.Apply(p, m.Move)
	replies := l.moves(p)
	t := trap{move: m, replies: len(replies)}
	for _, reply := range replies {
		if reply.Value.Result != db.Loss {
			t.safe = append(t.safe, rules.Apply(p, reply.Move))
		}
	}
	t.chance = float64(t.replies-len(t.safe)) / float64(max(t.replies, 1))
	return t
}

// deepen adds the chance that the opponent finds a safe reply and falls into the
// best trap after it. It reports false, and adds nothing, if the work runs out.
func (l *lookahead) deepen(t *trap) bool {
	later := 0.0
	for _, p := range t.safe {
		best := 0.0
		for _, m := range drawsOf(l.moves(p)) {
			if l.probes > lookaheadProbes {
				return false
			}
			best = max(best, l.trap(p, m).chance)
		}
		later += best
	}
	t.chance += later / float64(max(t.replies, 1))
	return true
}
