package puzzle

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/db/internal/alphabeta"
	"morris/engine"
)

// A source plays the games that puzzles come from. Unlike those of package dataset
// they need no database, so that on the static site a game costs no download.
// After its first error, or the end of the context, it finds nothing, so that every search unwinds.
type source struct {
	ctx    context.Context
	db     *db.DB
	rules  engine.Rules
	start  engine.Position
	random *rand.Rand
	err    error
}

// newSource takes the zero position for the usual start.
func newSource(ctx context.Context, d *db.DB, start engine.Position, seed uint64) (*source, error) {
	sectors, err := d.Sectors()
	switch {
	case err != nil:
		return nil, err
	case len(sectors) == 0:
		return nil, fmt.Errorf("%w: the database holds no sector; run \"morris solve\" first", ErrScarce)
	case start == engine.Position{}:
		start = usualStart(d, sectors)
	}
	if err := d.Rules().Check(start); err != nil {
		return nil, fmt.Errorf("%w: games cannot start from %v: %w", fs.ErrInvalid, start, err)
	}
	return &source{ctx: ctx, db: d, rules: d.Rules(), start: start, random: rand.New(rand.NewPCG(seed, 0))}, nil
}

// usualStart returns the database's own game. If it holds only the later part of one,
// a game that is just larger than its sectors comes to them far more often than the whole game does.
func usualStart(d *db.DB, sectors []engine.Sector) engine.Position {
	start, men := d.Start(), 0
	if slices.Contains(sectors, start.Sector()) {
		return start
	}
	for _, s := range sectors {
		men = max(men, s.Mover+s.MoverHand, s.Opponent+s.OpponentHand)
	}
	return engine.Start(max(men, min(men+1, d.Rules().Men())))
}

const (
	// noProgressLimit ends a game after so many plies with no placement or capture.
	noProgressLimit = 30
	// slack is by how many free slides a move may look worse than the best, so that the games differ.
	slack = 1
	// One move in lapseOdds is any move. Without such slips a small game is seldom won.
	lapseOdds = 10
)

// game plays one between searches of two or three plies, and returns each position in which a move was made, once.
func (s *source) game() (positions []engine.Position) {
	rules := s.rules
	rules.DrawLimit = 0                    // a puzzle starts the count afresh, and a short limit would end most games in the opening
	g, _ := engine.NewGame(rules, s.start) // newSource has checked it
	g.NoProgressLimit = noProgressLimit
	searcher, depths := alphabeta.New(rules, alphabeta.Plain), [2]int{2 + s.random.IntN(2), 2 + s.random.IntN(2)}
	for !g.Outcome().Over && s.ok() {
		p := g.Position()
		if p.Counter = 0; g.Occurrences(p) == 1 && p.Owed == 0 {
			positions = append(positions, p)
		}
		moves, depth := rules.Moves(p), depths[p.Turn]
		if rules.FliesIn(p.Sector()) { // where a third ply would take most of the game's time
			depth = 2
		}
		scores := searcher.Scores(s.ctx, p, moves, depth, slack)
		if s.random.IntN(lapseOdds) == 0 {
			clear(scores)
		}
		var good []engine.Move
		least := slices.Max(scores) - slack
		for i, m := range moves {
			if scores[i] >= least {
				good = append(good, m)
			}
		}
		s.err = g.Play(good[s.random.IntN(len(good))])
	}
	return positions
}

func (s *source) ok() bool {
	s.err = cmp.Or(s.err, s.ctx.Err())
	return s.err == nil
}

// probe values positions in one call, so that the waits for a server overlap.
func (s *source) probe(positions ...engine.Position) (values []db.Value) {
	if s.ok() {
		values, s.err = s.db.ProbeAllContext(s.ctx, positions, db.BatchOptions{Threads: 1})
	}
	return values
}

func (s *source) moves(p engine.Position) (moves []db.Move) {
	if s.ok() {
		moves, s.err = s.db.Moves(p)
	}
	return moves
}
