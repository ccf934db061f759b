package play

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/engine"
)

// ErrGameOver means that there is no move to choose.
var ErrGameOver = errors.New("the game is over")

// A Player chooses moves. With only DB set it plays perfectly, and the same way every time.
type Player struct {
	DB    *db.DB
	Level Level
	// Rand breaks ties and makes the weaker levels' mistakes. If it is nil those
	// levels use the global source, and the Player is safe for concurrent use.
	Rand *rand.Rand
	// Unranked takes any drawing move, to measure what the ranking gains.
	Unranked bool
}

// Choose returns a whole turn, or the captures that are owed. Where the database
// does not hold the position, a short search stands in for it.
func (pl Player) Choose(g *Game) (engine.Move, error) {
	if g.Outcome().Over {
		return engine.Move{}, ErrGameOver
	}
	moves, err := pl.Moves(g)
	if err != nil {
		return engine.Move{}, err
	}
	return pl.Pick(g, moves).Move, nil
}

// Pick is [Player.Choose] for a caller that has the result of [Player.Moves], which must not be empty.
func (pl Player) Pick(g *Game, moves []db.Move) db.Move {
	random := pl.Rand
	if random == nil {
		random = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	}
	style := styles[pl.Level]
	if random.Float64() >= style.lapses && moves[0].Value.Result != db.Unknown {
		return moves[0]
	}
	// Perfect play does not guess at a move that is known to lose.
	var candidates []engine.Move
	for _, m := range moves {
		if pl.Level != Perfect || m.Value.Result != db.Loss {
			candidates = append(candidates, m.Move)
		}
	}
	found := Search(g.rules, g.Position(), candidates, style.depth, random)
	return moves[slices.IndexFunc(moves, func(m db.Move) bool { return m.Move == found })]
}

// Moves is [Rank] in the light of the game's history, at any level. A move that
// ends the game by repetition or by the limit is a draw, and so is a win that
// the opponent can soon turn into one. Among equals, new positions come first.
func (pl Player) Moves(g *Game) ([]db.Move, error) {
	moves, err := pl.DB.Moves(g.Position())
	if err != nil || len(moves) == 0 {
		return nil, err
	}
	draws := drawsOf(moves)
	if pl.Rand != nil {
		pl.Rand.Shuffle(len(draws), func(i, j int) { draws[i], draws[j] = draws[j], draws[i] })
	}
	if !pl.Unranked && moves[0].Value.Result == db.Draw {
		if err := rankDraws(pl.DB, g.Position(), draws); err != nil {
			return nil, err
		}
	}
	if err := revalue(pl.DB, g.clone(), moves); err != nil {
		return nil, err
	}
	visits := func(m db.Move) int { return g.seen[uncounted(g.rules.Apply(g.Position(), m.Move))] }
	slices.SortStableFunc(moves, func(a, b db.Move) int {
		if a.Value.Result == db.Loss && b.Value.Result == db.Loss {
			return 0
		}
		return cmp.Or(b.Value.Compare(a.Value), cmp.Compare(visits(a), visits(b)))
	})
	return moves, nil
}

// revalue marks the moves that the history turns into draws.
func revalue(d *db.DB, g *Game, moves []db.Move) error {
	r := referee{lookahead{db: d}, g}
	for i, m := range moves {
		turns := 0
		if m.Value.Result == db.Win && g.drawIsNear() {
			turns = refereeTurns
		}
		if r.draws(m.Move, turns) {
			moves[i].Value = db.Value{Result: db.Draw}
		}
	}
	return r.err
}

// The bounds of the search for a draw that the database does not know of.
const (
	refereeTurns  = 4
	refereeProbes = 20_000
)

// drawIsNear reports whether a win might run into a draw within refereeTurns.
// Perfect play visits no position twice, so only one that has occurred twice can.
func (g *Game) drawIsNear() bool {
	quiet := g.now().quiet
	if g.NoProgressLimit > 0 && quiet+2*refereeTurns+1 >= g.NoProgressLimit {
		return true
	}
	reversible := g.history[max(0, len(g.history)-1-quiet):]
	return slices.ContainsFunc(reversible, func(s state) bool { return g.seen[uncounted(s.position)] > 1 })
}

// A referee plays ahead in a game to find draws by repetition and by the limit.
type referee struct {
	lookahead
	game *Game
}

// draws reports whether a move ends the game in a draw, or lets the opponent
// force one within so many turns against every move that would win.
func (r *referee) draws(m engine.Move, turns int) bool {
	r.game.apply(m)
	defer r.game.Undo()
	if outcome := r.game.Outcome(); outcome.Over || turns == 0 || r.game.now().quiet == 0 || r.probes > refereeProbes {
		return outcome.Drawn
	}
	return slices.ContainsFunc(r.game.rules.Moves(r.game.Position()), func(reply engine.Move) bool { return r.saves(reply, turns) })
}

// saves reports whether the losing side's reply forces a draw.
func (r *referee) saves(reply engine.Move, turns int) bool {
	r.game.apply(reply)
	defer r.game.Undo()
	if outcome := r.game.Outcome(); outcome.Over || r.game.now().quiet == 0 {
		return outcome.Drawn
	}
	return !slices.ContainsFunc(r.moves(r.game.Position()), func(m db.Move) bool {
		return m.Value.Result == db.Win && !r.draws(m.Move, turns-1)
	})
}
