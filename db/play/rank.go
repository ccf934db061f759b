package play

import (
	"cmp"
	"slices"

	"morris/db"
	"morris/engine"
)

// lookaheadProbes bounds the work of looking beyond the opponent's first reply.
// It is a count and not a time, so that a ranking is the same on every machine.
const lookaheadProbes = 600

// Rank is [db.DB.Moves] with the drawing moves in order of the chance that an
// opponent who moves at random goes wrong: in its reply, and as far as a fixed
// amount of work allows, in its reply after that. Other moves keep their order.
func Rank(d *db.DB, p engine.Position) ([]db.Move, error) {
	moves, err := d.Moves(p)
	if err != nil {
		return nil, err
	}
	return moves, rankDraws(d, p, drawsOf(moves))
}

// Best returns the first move of [Rank], and spares the ranking where a draw is not the best.
func Best(d *db.DB, p engine.Position) (engine.Move, error) {
	moves, err := d.Moves(p)
	switch {
	case err != nil:
		return engine.Move{}, err
	case len(moves) == 0:
		return engine.Move{}, ErrGameOver
	case moves[0].Value.Result == db.Draw:
		err = rankDraws(d, p, drawsOf(moves))
	}
	return moves[0].Move, err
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

// A trap is a drawing move, seen as a test for the opponent.
type trap struct {
	move    db.Move
	replies int
	safe    []engine.Position // after each reply that does not lose
	chance  float64           // that the opponent goes wrong
}

func rankDraws(d *db.DB, p engine.Position, draws []db.Move) error {
	if len(draws) < 2 {
		return nil
	}
	l := lookahead{db: d}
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
	return l.err
}

// A lookahead counts its probes and keeps its first error.
type lookahead struct {
	db     *db.DB
	probes int
	err    error
}

func (l *lookahead) moves(p engine.Position) (moves []db.Move) {
	if l.err == nil {
		moves, l.err = l.db.Moves(p)
		l.probes += len(moves)
	}
	return moves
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
