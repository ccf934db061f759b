package openings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// The limits of a walk. Six plies of the standard game fit.
const (
	MaxPlies = 40
	maxLines = 250_000
)

// ErrTooLarge means that a tree would have more than 250,000 lines, or that [Games] is full.
var ErrTooLarge = errors.New("too large")

// Options say how far to walk, and what to find out on the way.
type Options struct {
	// Plies is the depth of the tree, up to [MaxPlies].
	Plies int
	// Traps is the most that a line is to list. They take most of a walk's time.
	Traps int
	// Games are laid over the tree.
	Games Games
	// MinGames leaves out the lines that fewer games reached, and those that only they lead to.
	MinGames int
	// Repertoire is by colour. A side for which it is set has one move in each of its positions, even after the last ply:
	// of those that keep the result the one that most games reached, and else the first by [play.Rank].
	Repertoire [2]bool
	// Threads is the number of cores to use. Less than 1 means all.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
}

// Walk makes the tree whose root is the current position of a game, which must not change afterwards.
// If the database lacks that position, the error wraps [db.ErrNotSolved].
func Walk(ctx context.Context, d *db.DB, from *engine.Game, o Options) (*Tree, error) {
	switch {
	case d == nil || from == nil:
		return nil, fmt.Errorf("%w: a walk needs a database and a game", fs.ErrInvalid)
	case o.Plies < 0 || o.Plies > MaxPlies:
		return nil, fmt.Errorf("%w: a walk has 0 to %d plies, not %d", fs.ErrInvalid, MaxPlies, o.Plies)
	case from.Rules() != d.Rules():
		return nil, fmt.Errorf("%w: the game has the %v rules, but the database the %v rules", fs.ErrInvalid, from.Rules(), d.Rules())
	}
	root := from.Position()
	if v, err := d.Probe(root); err != nil {
		return nil, err
	} else if v.Result == db.Unknown {
		return nil, fmt.Errorf("the position %v is %w", root, db.ErrNotSolved)
	}
	if root.Owed > 0 { // a record has no place for a variation in the middle of a move, so it starts there
		from, _ = engine.NewGame(d.Rules(), root) // the probe has checked it
	}
	t := &Tree{from: from}
	if err := t.grow(ctx, d, o); err != nil {
		return nil, err
	}
	meter := progress.NewMeter(float64(len(t.byClass)), o.Progress)
	for plies, level := range t.levels {
		doing := fmt.Sprintf("ply %d of %d", plies, len(t.levels)-1)
		err := parallel.Each(ctx, parallel.Count(o.Threads), len(level), func(_, i int) error {
			defer meter.Add(1, doing)
			return t.appraise(ctx, d, level[i], o.Traps)
		})
		if err != nil {
			return nil, err
		}
		t.adopt(level)
	}
	t.placeSlips(o.Games)
	return t, nil
}

// grow finds the classes. But for a repertoire that takes only the rules, so a tree which is too large is refused at once.
func (t *Tree) grow(ctx context.Context, d *db.DB, o Options) error {
	root := t.from.Position()
	played := o.Games.tallies(t.Rules(), root, o.Plies+1)
	t.Root = &Line{Position: root, Played: played[root.Canonical()]}
	t.byClass = map[engine.Position]*Line{root.Canonical(): t.Root}
	for level := []*Line{t.Root}; len(level) > 0; {
		t.levels, level = append(t.levels, level), nil
		plies := len(t.levels)
		if from := t.levels[plies-1]; o.Repertoire[from[0].Position.Turn] && plies <= o.Plies+1 {
			if err := t.choose(ctx, d, from, played, o); err != nil {
				return err
			}
		} else if plies > o.Plies {
			break
		}
		for _, l := range t.levels[plies-1] {
			for _, m := range t.Rules().Moves(l.Position) {
				class := t.Rules().Apply(l.Position, m).Canonical()
				if t.byClass[class] == nil && (class == l.only || l.only == engine.Position{} && played[class].Games >= o.MinGames) {
					t.byClass[class] = &Line{Plies: plies, Position: class, Played: played[class]}
					level = append(level, t.byClass[class])
				}
			}
			if len(t.byClass) > maxLines {
				return fmt.Errorf("the tree is %w, with over %d lines: walk at most %d plies from here", ErrTooLarge, maxLines, plies-1)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

// choose gives each line of a level the one class that a repertoire goes to.
func (t *Tree) choose(ctx context.Context, d *db.DB, level []*Line, played map[engine.Position]Tally, o Options) error {
	meter := progress.NewMeter(float64(len(level)), o.Progress)
	return parallel.Each(ctx, parallel.Count(o.Threads), len(level), func(_, i int) error {
		l, most := level[i], -1
		defer meter.Add(1, fmt.Sprint("choosing the moves of ply ", l.Plies+1))
		moves, err := play.Rank(ctx, d, l.Position)
		for _, m := range moves {
			if class := t.Rules().Apply(l.Position, m.Move).Canonical(); m.Value.Result == moves[0].Value.Result && played[class].Games > most {
				l.only, most = class, played[class].Games
			}
		}
		return err
	})
}

// appraise values a line and its moves, and finds so many traps.
func (t *Tree) appraise(ctx context.Context, d *db.DB, l *Line, traps int) error {
	moves, err := d.Moves(l.Position)
	if err != nil {
		return err
	}
	if l.Value, err = d.Probe(l.Position); err != nil {
		return err
	}
	l.Moves = make([]Move, 0, len(moves))
	var classes []engine.Position
	for _, m := range moves {
		class := t.Rules().Apply(l.Position, m.Move).Canonical()
		move := Move{Move: m.Move, Value: m.Value, twin: slices.Contains(classes, class)}
		if class == l.only && !move.twin {
			l.Choice = &move.Move
		}
		if class == l.only || l.only == (engine.Position{}) {
			move.Next = t.byClass[class]
		}
		l.Moves, classes = append(l.Moves, move), append(classes, class)
	}
	if traps > 0 {
		l.Traps, err = play.Tries(ctx, d, l.Position)
		l.Traps = slices.DeleteFunc(l.Traps, func(try play.Try) bool {
			return slices.ContainsFunc(l.Moves, func(m Move) bool { return m.twin && m.Move == try.Move })
		})
		l.Traps = slices.Clone(l.Traps[:min(traps, len(l.Traps))])
	}
	return err
}

// adopt gives each line of the next level its parent, and so its moves and its orientation.
// A draw that can be reached by good moves should not be filed under two blunders.
func (t *Tree) adopt(level []*Line) {
	for _, l := range level {
		for _, m := range l.Moves {
			next, mistakes := m.Next, l.mistakes
			if next == nil || next.Plies <= l.Plies {
				continue
			}
			if m.Value.Result < l.Value.Result {
				mistakes++
			}
			if next.parent == nil || cmp.Or(mistakes-next.mistakes, next.parent.Played.Games-l.Played.Games) < 0 {
				next.Route, next.mistakes, next.Position = Route{l, m}, mistakes, t.Rules().Apply(l.Position, m.Move)
			}
		}
	}
	for _, l := range level {
		for _, m := range l.Moves {
			if l.continues(m) {
				l.Children = append(l.Children, m.Next)
			} else if m.Next != nil && m.Next.Plies > l.Plies && !m.twin {
				m.Next.Transpositions = append(m.Next.Transpositions, Route{l, m})
			}
		}
		slices.SortStableFunc(l.Children, func(a, b *Line) int { return b.Played.Games - a.Played.Games })
	}
}

// continues reports whether one of l's moves leads to a child, and does not merely transpose.
func (l *Line) continues(m Move) bool { return m.Next != nil && m.Next.parent == l && !m.twin }
