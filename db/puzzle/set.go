package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/engine"
)

// MaxCount is the size of the largest set.
const MaxCount = 10_000

// Options says which puzzles to find. The zero value is fine.
type Options struct {
	// Seed decides the set.
	Seed uint64
	// Themes, if there are any, asks for puzzles that have one of them. Grades does the same.
	Themes []Theme
	Grades []Grade
	// Plies, if it is not 0, asks for wins in so many plies, in which one move is quicker than any other.
	Plies int
	// Start is where the games begin. The zero value means the largest game of the database.
	Start engine.Position
	// Progress, if set, is told the fraction that is done and what is in hand.
	Progress func(fraction float64, doing string)
}

const (
	// A set may take patience games, and gamesPerFind more for each puzzle that it has.
	patience, gamesPerFind = 500, 100
	// pace is the games in which a set may grow by one puzzle. It leaves the rare themes time to turn up.
	pace = 4
)

// Set returns n puzzles, the easiest first. They come from different games, and the themes, grades and
// stages of the game have about equal shares, as far as play offers them. A larger set includes a smaller one.
//
// Any two boards differ on at least four points, however one is turned or has its colours
// exchanged. So no two puzzles are symmetric, or one move apart.
func Set(ctx context.Context, d *db.DB, n int, o Options) ([]Puzzle, error) {
	s, err := newSource(ctx, d, o.Start, o.Seed)
	if err = cmp.Or(err, o.check(d, n)); err != nil {
		return nil, err
	}
	c := collection{
		themes: newShares(o.Themes, append(Themes(), noTheme)),
		grades: newShares(o.Grades, Grades()),
		stages: shares[stage]{opening: 0, middle: 0, ending: 0},
	}
	for ; len(c.puzzles) < n; c.games++ {
		if c.games >= patience+gamesPerFind*len(c.puzzles) {
			return nil, fmt.Errorf("%w: %d games gave %d of the %d: ask for fewer, allow more themes, grades or lengths, or use the database of a larger game",
				ErrScarce, c.games, len(c.puzzles), n)
		}
		if o.Progress != nil {
			o.Progress(float64(len(c.puzzles))/float64(n), fmt.Sprintf("%d puzzles from %d games", len(c.puzzles), c.games))
		}
		candidates := s.candidates(o.Plies)
		s.random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
		if !s.ok() {
			return nil, s.err
		}
		c.takeOne(ctx, candidates)
	}
	slices.SortStableFunc(c.puzzles, func(a, b Puzzle) int { return cmp.Or(cmp.Compare(a.Grade(), b.Grade()), a.Depth-b.Depth) })
	return c.puzzles, ctx.Err()
}

// check refuses what no game could give.
func (o Options) check(d *db.DB, n int) error {
	switch {
	case n < 0 || n > MaxCount:
		return fmt.Errorf("%w: a set cannot have %d puzzles: the most is %d", fs.ErrInvalid, n, MaxCount)
	case slices.ContainsFunc(o.Themes, func(t Theme) bool { return !slices.Contains(Themes(), t) }), slices.ContainsFunc(o.Grades, func(g Grade) bool { return g > Master }):
		return fmt.Errorf("%w: one of %v and %v is no theme or grade", fs.ErrInvalid, o.Themes, o.Grades)
	case d.Kind() == db.Results && (o.Plies != 0 || slices.Contains(o.Themes, DoubleMill) || slices.Contains(o.Themes, Blockade)):
		return fmt.Errorf("%w, but a length and the themes %v and %v need distances: use a pack of the kind compact, play or exact, or a solved folder", db.ErrNoDistances, DoubleMill, Blockade)
	case o.Plies == 0:
		return nil
	case slices.Contains(o.Themes, OnlyDraw):
		return fmt.Errorf("%w: a length asks for wins, and so does not go with the theme %v", fs.ErrInvalid, OnlyDraw)
	}
	return checkPlies(o.Plies)
}

// shares counts a set's puzzles for each of the themes, grades or stages that are wanted.
type shares[K comparable] map[K]int

func newShares[K comparable](wanted, all []K) shares[K] {
	if len(wanted) == 0 {
		wanted = all
	}
	s := shares[K]{}
	for _, k := range wanted {
		s[k] = 0
	}
	return s
}

// hasRoom reports whether k may have another puzzle. Each share grows with the games at the same
// pace, so what is common cannot fill the set, and what never occurs cannot hold it up.
func (s shares[K]) hasRoom(k K, games int) bool {
	count, wanted := s[k]
	return wanted && count <= games/(pace*len(s))
}

// A collection is a set in the making.
type collection struct {
	puzzles []Puzzle
	games   int
	themes  shares[Theme]
	grades  shares[Grade]
	stages  shares[stage]
}

// A stage is a part of the game. Without shares for them, most puzzles would have a crowded board.
type stage uint8

const (
	opening stage = iota // with men in hand
	middle
	ending // with a side down to five men or fewer
)

func stageOf(p engine.Position) stage {
	switch {
	case p.Hand != [2]uint8{}:
		return opening
	case min(p.Total(engine.White), p.Total(engine.Black)) > 5:
		return middle
	}
	return ending
}

// takeOne adds one of a game's puzzles, if the set has room for any. The theme that has the fewest so far chooses first.
func (c *collection) takeOne(ctx context.Context, candidates []Puzzle) {
	themes := slices.DeleteFunc(append(Themes(), noTheme), func(t Theme) bool { return !c.themes.hasRoom(t, c.games) })
	slices.SortStableFunc(themes, func(a, b Theme) int { return c.themes[a] - c.themes[b] })
	candidates = slices.DeleteFunc(candidates, func(p Puzzle) bool { return !c.stages.hasRoom(stageOf(p.Position), c.games) })
	deepest := 0
	for _, g := range Grades() {
		if c.grades.hasRoom(g, c.games) {
			deepest = grades[g].depth
		}
	}
	for _, theme := range themes {
		for _, p := range candidates {
			if fits := slices.Contains(p.Themes, theme) || theme == noTheme && len(p.Themes) == 0; !fits || c.hasNear(p.Rules, p.Position) {
				continue
			}
			// If the search was cut short the puzzle passes for Master, for which there is then no room.
			if p.Depth = depthOf(ctx, p, deepest); c.grades.hasRoom(p.Grade(), c.games) {
				c.puzzles = append(c.puzzles, p)
				c.themes[theme]++
				c.grades[p.Grade()]++
				c.stages[stageOf(p.Position)]++
				return
			}
		}
	}
}

// hasNear reports whether some board of the set differs from p's on no more points than a move can change.
func (c *collection) hasNear(rules engine.Rules, p engine.Position) bool {
	reach := 2 + rules.MostTaken(engine.Sector{Mover: 5, Opponent: 5}) // five men who fly may take two
	for y := range engine.Symmetry(engine.Symmetries) {
		a, b := y.Apply(p.Men[engine.White]), y.Apply(p.Men[engine.Black])
		for i := range c.puzzles {
			men := c.puzzles[i].Position.Men
			white, black := men[engine.White], men[engine.Black]
			if min(((a^white)|(b^black)).Len(), ((b^white)|(a^black)).Len()) <= reach {
				return true
			}
		}
	}
	return false
}
