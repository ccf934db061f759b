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

// wins reports which positions the side to move wins. It takes many at once, so that their waits for a server overlap.
func (l *lookahead) wins(positions []engine.Position) (wins []bool) {
	if l.err == nil {
		wins, l.err = l.db.Wins(l.ctx, positions)
	}
	if l.err != nil {
		return make([]bool, len(positions))
	}
	return wins
}

// A fork is a drawn position. So each of its moves either holds the draw, or leads to a win for the other side.
type fork struct {
	moves int
	safe  []engine.Position // after each move that holds the draw
}

// risk is the chance that a random move loses.
func (f fork) risk() float64 { return float64(f.moves-len(f.safe)) / float64(max(f.moves, 1)) }

// forks probes every move of some drawn positions.
func (l *lookahead) forks(drawn []engine.Position) []fork {
	var (
		rules = l.db.Rules()
		forks = make([]fork, len(drawn))
		after []engine.Position
	)
	for i, p := range drawn {
		for _, m := range rules.Moves(p) {
			forks[i].moves, after = forks[i].moves+1, append(after, rules.Apply(p, m))
		}
	}
	wins, next := l.wins(after), 0
	for i := range forks {
		for range forks[i].moves {
			if !wins[next] {
				forks[i].safe = append(forks[i].safe, after[next])
			}
			next++
		}
	}
	return forks
}

// A trap is a drawing move, seen as a test for the opponent.
type trap struct {
	move    db.Move
	replies fork
	chance  float64 // that the opponent goes wrong
	sequels []fork  // of the safe replies, once the second look is planned
}

// rank sorts drawing moves, the likeliest to be answered wrongly first.
func (l *lookahead) rank(p engine.Position, draws []db.Move) {
	if len(draws) < 2 {
		return
	}
	traps := l.traps(p, draws)
	byChance := func(a, b trap) int { return cmp.Compare(b.chance, a.chance) }
	slices.SortStableFunc(traps, byChance)
	// A deeper look only raises a chance, so the moves that it does not reach
	// stay behind. And if it reaches the first move alone, it can be spared.
	reached := 0
	for l.probes = 0; reached < len(traps) && l.plan(&traps[reached]); {
		reached++
	}
	for i := 0; i < reached && reached > 1; i++ {
		l.deepen(&traps[i])
	}
	slices.SortStableFunc(traps, byChance)
	for i, t := range traps {
		draws[i] = t.move
	}
}

func (l *lookahead) traps(p engine.Position, draws []db.Move) []trap {
	traps, after := make([]trap, len(draws)), make([]engine.Position, len(draws))
	for i, m := range draws {
		after[i] = l.db.Rules().Apply(p, m.Move)
	}
	for i, replies := range l.forks(after) {
		traps[i] = trap{move: draws[i], replies: replies, chance: replies.risk()}
	}
	return traps
}

// plan counts the probes of a second look at a trap, and reports whether the work
// allows it. It makes only those that the count depends on, which are about a tenth.
func (l *lookahead) plan(t *trap) bool {
	rules := l.db.Rules()
	for _, p := range t.replies.safe {
		l.probes += len(rules.Moves(p))
	}
	if l.probes > lookaheadProbes {
		return false
	}
	t.sequels = l.forks(t.replies.safe)
	for _, sequel := range t.sequels {
		for _, p := range sequel.safe {
			if l.probes > lookaheadProbes {
				return false
			}
			l.probes += len(rules.Moves(p))
		}
	}
	return true
}

// deepen adds the chance that the opponent finds a safe reply, and falls into the best trap after it.
func (l *lookahead) deepen(t *trap) {
	var offered []engine.Position
	for _, sequel := range t.sequels {
		offered = append(offered, sequel.safe...)
	}
	forks, later := l.forks(offered), 0.0
	for _, sequel := range t.sequels {
		best := 0.0
		for _, f := range forks[:len(sequel.safe)] {
			best = max(best, f.risk())
		}
		later, forks = later+best, forks[len(sequel.safe):]
	}
	t.chance += later / float64(max(t.replies.moves, 1))
}
