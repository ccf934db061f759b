package puzzle

import (
	"context"
	"slices"
	"strings"

	"morris/db"
	"morris/db/play"
	"morris/engine"
)

// A Mistake is the move that a recorded game had in a puzzle's position.
type Mistake struct {
	Source string // of the game, such as its file
	Player string // as the record has the name, or ""
	Label  string // that the record has before the move, such as "4..."
	play.Verdict
	Why *play.Explanation
}

// Mistakes collects the positions in which recorded games went wrong, in the order of the games. Symmetric ones count once.
type Mistakes struct {
	Puzzles []Puzzle
	seen    map[engine.Position]bool
}

// Add takes in a game's mistakes, until there are n puzzles. Of the options it heeds the themes and grades.
// A diagram has no history, so it leaves out the moves that only a repetition made wrong.
func (c *Mistakes) Add(ctx context.Context, d *db.DB, name string, a *play.Analysis, n int, o Options) error {
	s := &source{ctx: ctx, db: d, rules: d.Rules(), err: o.check(d, 0)}
	if c.seen == nil {
		c.seen = map[engine.Position]bool{}
	}
	for ply, v := range a.Moves {
		at := a.Game.PositionAt(ply)
		if !v.Mistake || len(c.Puzzles) >= n || c.seen[at.Canonical()] || !s.ok() {
			continue
		}
		alone, _ := s.rules.Replay(at, v.Move) // as the game has
		mistake := &Mistake{Source: name, Player: strings.Trim(a.Game.Tag(v.Side.String()), "?"), Label: a.Game.Label(ply), Verdict: v}
		mistake.Why, s.err = play.Explain(ctx, d, alone, 0)
		moves := s.moves(at)
		if mistake.Why == nil || !s.ok() {
			continue
		}
		p := Puzzle{Entry: db.Entry{Position: at, Value: moves[0].Value}, Mistake: mistake}
		for _, m := range moves[1:] {
			if m.Value.Result == p.Value.Result {
				p.Others = append(p.Others, m.Move)
			}
		}
		c.seen[at.Canonical()], p = true, s.complete(p)
		if !s.ok() || len(o.Themes) > 0 && !slices.ContainsFunc(p.Themes, func(t Theme) bool { return slices.Contains(o.Themes, t) }) {
			continue
		}
		if p.Depth = depthOf(ctx, p, maxDepth); len(o.Grades) == 0 || slices.Contains(o.Grades, p.Grade()) {
			c.Puzzles = append(c.Puzzles, p)
		}
	}
	return s.err
}
