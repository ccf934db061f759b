package play

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
)

// A Try is a drawing move that a strong opponent may well answer wrongly.
type Try struct {
	Move engine.Move
	// Replies counts the opponent's moves. Of the Losing ones, those come first that look best to a search of some plies.
	Replies int
	Losing  []engine.Move
	// Natural says that no reply looks better to that search than the first of Losing.
	Natural bool
	// chance estimates how likely an opponent who plays by such a search is to choose a losing reply.
	chance float64
}

// goodChance is the least chance of a good try.
const goodChance = 0.15

// tryLeaves sizes the search behind a try. It allows four plies while men are placed.
const tryLeaves = 600

// String gives the reason, as in "5 of 7 replies lose, the natural d2 among them".
func (t Try) String() string {
	article := map[bool]string{true: "the natural "}[t.Natural]
	switch len(t.Losing) {
	case 0:
		return "no reply loses"
	case 1:
		return fmt.Sprintf("1 of %d replies loses, %s%v", t.Replies, article, t.Losing[0])
	}
	return fmt.Sprintf("%d of %d replies lose, %s%v among them", len(t.Losing), t.Replies, article, t.Losing[0])
}

// Tries returns the good tries of a position, the likeliest to be answered wrongly first. Only a drawn position has any.
// It looks no further than the replies, and knows nothing of a game's history.
func Tries(ctx context.Context, d *db.DB, p engine.Position) ([]Try, error) {
	if d == nil {
		return nil, errMissing
	}
	var (
		l     = lookahead{ctx: ctx, db: d}
		moves = l.moves(p)
		tries []Try
		after []engine.Position
	)
	for _, m := range moves {
		if m.Value.Result == db.Draw && moves[0].Value.Result == db.Draw {
			tries, after = append(tries, Try{Move: m.Move}), append(after, d.Rules().Apply(p, m.Move))
		}
	}
	l.rate(tries, after)
	slices.SortStableFunc(tries, func(a, b Try) int { return cmp.Compare(b.chance, a.chance) })
	return slices.DeleteFunc(tries, func(t Try) bool { return t.chance < goodChance }), l.err
}

// rate fills in tries, given the position after each.
func (l *lookahead) rate(tries []Try, after []engine.Position) {
	opponent, all := newModel(l.db.Rules()), make([][]reply, len(tries))
	for i := 0; i < len(after) && !l.stopped(); i++ {
		all[i] = opponent.replies(l.ctx, after[i], tryLeaves)
	}
	l.markLosses(after, all)
	for i, replies := range all {
		t := &tries[i]
		for _, r := range replies {
			if r.loses {
				t.Losing, t.Natural = append(t.Losing, r.move), t.Natural || r.score == replies[0].score
			}
		}
		t.Replies, t.chance = len(replies), weigh(replies)
	}
}
