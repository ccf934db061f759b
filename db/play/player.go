// Package play chooses moves and values games, from a database.
//
// A [Player] chooses the next move of an [engine.Game]: perfectly, with the draws
// that are hardest to hold first, or at a weaker [Level]. [Analyze] values each
// move of a record and finds the mistakes, and [Explain] says why a move is one.
//
// An argument that is missing or out of range gives an error that wraps
// [fs.ErrInvalid]. The database's errors and the context's come through as they are.
package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/engine"
)

// ErrGameOver means that there is no move to choose. Test for it with [errors.Is].
var ErrGameOver = errors.New("the game is over")

// A Player chooses moves. With only DB set it plays perfectly, and the same way every time.
//
// It tries moves out in the game that it is given, and takes them back before it
// returns. So nothing else may use that game meanwhile.
type Player struct {
	DB    *db.DB
	Level Level
	// Rand varies among the drawing moves that rank nearly alike, and makes the weaker
	// levels' mistakes. If it is nil those levels use the global source, and the Player is safe for concurrent use.
	Rand *rand.Rand
	// Unranked takes any drawing move, which is quicker and sets no traps.
	Unranked bool
}

// Choose returns a whole move, or the captures that are owed, with its value.
// Where the database does not hold the position, a short search stands in for it.
func (pl Player) Choose(ctx context.Context, g *engine.Game) (db.Move, error) {
	if err := pl.check(g); err != nil {
		return db.Move{}, err
	}
	style := styles[pl.Level]
	pl.Unranked = pl.Unranked || style.lapses == 1 // the search has no use for an order
	moves, err := pl.Moves(ctx, g)
	if err != nil {
		return db.Move{}, err
	}
	random := cmp.Or(pl.Rand, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	if random.Float64() >= style.lapses && moves[0].Value.Result != db.Unknown {
		return moves[0], nil
	}
	if pl.Level == Perfect { // which does not guess at a move that is known to lose
		moves = slices.DeleteFunc(moves, func(m db.Move) bool { return m.Value.Result == db.Loss })
	}
	return search(ctx, g.Rules(), g.Position(), moves, style.depth, random)
}

// Moves is [Rank] in the light of the game's history, at any level. A move that
// ends the game by repetition or by the limit is a draw, and so is one after
// which the losing side can soon force that. A position that has occurred counts for less than a new one.
func (pl Player) Moves(ctx context.Context, g *engine.Game) ([]db.Move, error) {
	if err := pl.check(g); err != nil {
		return nil, err
	}
	if g.Outcome().Over {
		return nil, ErrGameOver
	}
	p, l := g.Position(), &lookahead{ctx: ctx, db: pl.DB, random: pl.Rand}
	moves := l.moves(p)
	draws := drawsOf(moves)
	if pl.Rand != nil {
		pl.Rand.Shuffle(len(draws), func(i, j int) { draws[i], draws[j] = draws[j], draws[i] })
	}
	r := referee{lookahead: l, game: g, most: refereeProbes}
	if !pl.Unranked && len(draws) > 0 && moves[0].Value.Result == db.Draw {
		l.rank(p, draws, effortIn(pl.DB, p), g) // which heeds the history
		r.revalue(moves[len(draws):], false)
	} else {
		r.revalue(moves, r.drawIsNear())
	}
	if l.err != nil {
		return nil, l.err
	}
	return moves, nil
}

// AcceptsDraw answers an offer of a draw for one side, whoever is to move. At any level it accepts unless it is winning.
func (pl Player) AcceptsDraw(ctx context.Context, g *engine.Game, side engine.Color) (bool, error) {
	moves, err := Player{DB: pl.DB, Unranked: true}.Moves(ctx, g)
	if err != nil {
		return false, err
	}
	result := moves[0].Value.Result
	if g.Position().Turn != side {
		result = result.Opposite()
	}
	return result != db.Win, nil
}

var errMissing = fmt.Errorf("%w: the database or the game is nil", fs.ErrInvalid)

func (pl Player) check(g *engine.Game) error {
	switch {
	case pl.DB == nil || g == nil:
		return errMissing
	case pl.Level > Beginner:
		return fmt.Errorf("%w: there is no %v", fs.ErrInvalid, pl.Level)
	case g.Rules() != pl.DB.Rules():
		return fmt.Errorf("%w: the game has the %v rules, but the database the %v rules", fs.ErrInvalid, g.Rules(), pl.DB.Rules())
	}
	return nil
}
