package play

import (
	"cmp"
	"context"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
)

// An Analysis is a game with its values.
type Analysis struct {
	Game *record.Game
	// Moves has an entry for each ply of the game.
	Moves []Verdict
	// Final is the value of the last position for its mover.
	Final db.Value
}

// A Verdict judges one move. Its values are for the side that played it.
type Verdict struct {
	Side engine.Color
	Move engine.Move
	// Before is the value of the position, and so of its best move.
	Before db.Value
	// Value is that of the move played, itself counted.
	Value db.Value
	// Mistake says that the move changed the result. Only then is Best set, to the first move of [Rank].
	Mistake bool
	Best    engine.Move
}

// Analyze values each move of a game. It probes once for each, and lists the
// other moves only at a mistake. Values that the database lacks are [db.Unknown].
func Analyze(ctx context.Context, d *db.DB, g *record.Game) (*Analysis, error) {
	if g == nil {
		return nil, errMissing
	}
	if err := (Player{DB: d}).check(&g.Game); err != nil {
		return nil, err
	}
	a, l := &Analysis{Game: g}, lookahead{ctx: ctx, db: d}
	a.Final, l.err = d.Probe(g.PositionAt(0))
	for ply := 0; ply < g.Plies() && l.err == nil; ply++ {
		p, after := g.PositionAt(ply), g.PositionAt(ply+1)
		v := Verdict{Side: p.Turn, Move: g.Move(ply), Before: a.Final}
		a.Final, l.err = d.Probe(after)
		if v.Value = a.Final; after.Owed == 0 { // or else the same side has yet to finish the same move
			v.Value = a.Final.Earlier(v.Move.Takes != 0)
		}
		if v.Mistake = v.Value.Result != db.Unknown && v.Value.Result < v.Before.Result; v.Mistake {
			v.Best = l.best(p)
		}
		a.Moves, l.err = append(a.Moves, v), cmp.Or(l.err, ctx.Err())
	}
	if l.err != nil {
		return nil, l.err
	}
	return a, nil
}

// best returns the first move of [Rank], and spares the ranking where a draw is not the best.
func (l *lookahead) best(p engine.Position) engine.Move {
	moves := l.moves(p)
	if len(moves) == 0 {
		return engine.Move{} // after an error
	}
	if moves[0].Value.Result == db.Draw {
		l.rank(p, drawsOf(moves))
	}
	return moves[0].Move
}
