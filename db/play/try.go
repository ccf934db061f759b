package play

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/engine"
)

// A Try is a drawing move, with what makes it hard or easy to answer.
type Try struct {
	Move engine.Move
	// Losing and Safe are the opponent's replies. In each, those come first that look best to a search of some plies.
	Losing, Safe []engine.Move
	// Natural says that no reply looks better to that search than the first of Losing.
	Natural bool
	// Chance estimates how likely an opponent who plays by such a search is to choose a losing reply.
	Chance float64
}

// goodChance is the least chance of a good try.
const goodChance = 0.15

// tryLeaves sizes the search behind a try. It allows four plies while men are placed.
const tryLeaves = 600

// Good reports whether a strong opponent may well go wrong.
func (t Try) Good() bool { return t.Chance >= goodChance }

// String gives the reason, as in "5 of 7 replies lose, the natural d2 among them".
func (t Try) String() string {
	lose, all := len(t.Losing), len(t.Losing)+len(t.Safe)
	switch {
	case lose == 0:
		return "no reply loses"
	case lose == 1 && t.Natural:
		return fmt.Sprintf("1 of %d replies loses, the natural %v", all, t.Losing[0])
	case lose == 1:
		return fmt.Sprintf("1 of %d replies loses, %v", all, t.Losing[0])
	case t.Natural:
		return fmt.Sprintf("%d of %d replies lose, the natural %v among them", lose, all, t.Losing[0])
	}
	return fmt.Sprintf("%d of %d replies lose, %v among them", lose, all, t.Losing[0])
}

// Tries returns a try for each drawing move among some of p's moves, in their order.
// It looks no further than the replies, and knows nothing of a game's history.
func Tries(ctx context.Context, d *db.DB, p engine.Position, moves []db.Move) ([]Try, error) {
	if d == nil {
		return nil, errMissing
	}
	rules := d.Rules()
	if err := rules.Check(p); err != nil {
		return nil, fmt.Errorf("%w: %w", fs.ErrInvalid, err)
	}
	var (
		tries []Try
		after []engine.Position
		legal = rules.Moves(p)
	)
	for _, m := range moves {
		if !slices.Contains(legal, m.Move) {
			return nil, fmt.Errorf("%w: %v is not a whole move in %v", fs.ErrInvalid, m.Move, p)
		}
		if m.Value.Result == db.Draw {
			tries, after = append(tries, Try{Move: m.Move}), append(after, rules.Apply(p, m.Move))
		}
	}
	l := lookahead{ctx: ctx, db: d}
	if l.explain(tries, after); l.err != nil {
		return nil, l.err
	}
	return tries, nil
}

// explain fills in tries, given the position after each.
func (l *lookahead) explain(tries []Try, after []engine.Position) {
	opponent, all := newModel(l.db.Rules()), make([][]reply, len(tries))
	for i, p := range after {
		if l.stopped() {
			return
		}
		all[i] = opponent.replies(l.ctx, p, tryLeaves)
	}
	l.markLosses(after, all)
	for i, replies := range all {
		t := &tries[i]
		for _, r := range replies {
			if r.loses {
				t.Losing, t.Natural = append(t.Losing, r.move), t.Natural || r.score == replies[0].score
			} else {
				t.Safe = append(t.Safe, r.move)
			}
		}
		t.Chance = weigh(replies)
	}
}
