package play

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
)

// An Analysis is a game with its values.
type Analysis struct {
	Game *record.Game
	// Moves has an entry for each ply of the game.
	Moves []Verdict
	// Final is the value of the last position for its mover: a draw if it has occurred three times.
	Final db.Value
	// Tries has the moves that were good tries, by ply, once [Analysis.FindTries] has been called.
	Tries map[int]Try
	// Explanations has those of the mistakes, by ply, once [Analysis.ExplainMistakes] has been called.
	Explanations map[int]*Explanation
}

// A Verdict judges one move. Its values are for the side that played it.
type Verdict struct {
	Side engine.Color
	Move engine.Move
	// Before is the value of the position, and so of its best move.
	Before db.Value
	// Value is that of the move played, itself counted.
	Value db.Value
	// Repeats says that the move brings a position about for at least the third time, which draws.
	Repeats bool
	// Mistake says that the move changed the result. Only then is Best set: to the first of the
	// position's moves, with the history heeded, and with draws in order of a quicker look than that of [Rank].
	Mistake bool
	Best    engine.Move
}

// Analyze values each move of a game, in the light of the moves before it. Values
// that the database lacks are [db.Unknown]. If play goes on after the third
// occurrence of a position, so does the analysis. A game that would take too long to search
// for forced repetitions gives [record.ErrTooLong].
func Analyze(ctx context.Context, d *db.DB, g *record.Game) (*Analysis, error) {
	if g == nil {
		return nil, errMissing
	}
	start, err := newReferee(ctx, d, &g.Game, 0, replayProbes)
	if err != nil {
		return nil, err
	}
	positions := make([]engine.Position, g.Plies()+1)
	for ply := range positions {
		positions[ply] = g.PositionAt(ply)
	}
	values, err := d.ProbeAllContext(ctx, positions, db.BatchOptions{Threads: 1}) // so that the waits for a server overlap
	if err != nil {
		return nil, err
	}
	a, game := &Analysis{Game: g}, start.game
	r := &replay{referee: start, values: values, searched: map[engine.Position][]db.Move{}}
	for r.appraise(); game.Plies() < g.Plies() && r.err == nil; {
		a.Moves = append(a.Moves, r.judge(g.Move(game.Plies())))
	}
	if r.err != nil {
		return nil, r.err
	}
	if a.Final = r.value; game.Outcome().Drawn {
		a.Final = db.Value{Result: db.Draw}
	}
	return a, nil
}

// FindTries looks for the good tries among the moves that kept a draw. That takes a search for each, so [Analyze] leaves it out.
func (a *Analysis) FindTries(ctx context.Context, d *db.DB) error {
	if a.Game == nil {
		return errMissing
	}
	if err := (Player{DB: d}).check(&a.Game.Game); err != nil {
		return err
	}
	var (
		plies []int
		tries []Try
		after []engine.Position
	)
	for ply, v := range a.Moves {
		if p := a.Game.PositionAt(ply + 1); v.Before.Result == db.Draw && v.Value.Result == db.Draw && !v.Repeats && p.Owed == 0 {
			plies, tries, after = append(plies, ply), append(tries, Try{Move: v.Move}), append(after, p)
		}
	}
	l := lookahead{ctx: ctx, db: d}
	l.rate(tries, after)
	a.Tries = make(map[int]Try)
	for i, t := range tries {
		if t.chance >= goodChance {
			a.Tries[plies[i]] = t
		}
	}
	return l.err
}

// A replay goes through a game. The plain way to judge a move is to look it up in
// [Player.Moves], at the cost of a probe for every other move. But until some position
// has occurred twice the history changes no value, and one probe for each position is enough.
type replay struct {
	referee
	values   []db.Value // that the database has for the positions, by ply
	repeated bool       // some position has occurred twice since the last placement or capture
	value    db.Value   // of the current position
	choices  []db.Move  // its moves, where the history may change their values
	// searched has the choices that still hold. Only a position's first two occurrences
	// change what the referee finds, so a game that goes round in circles costs no more searches.
	searched map[engine.Position][]db.Move
}

// replayProbes bounds the referee's search over a whole game, and is enough for thousands of plies. Tests lower it.
var replayProbes = 100_000_000

// appraise values the current position.
func (r *replay) appraise() {
	g, p := r.game, r.game.Position()
	r.repeated = g.IdlePlies() > 0 && r.repeated || g.Occurrences(p) > 1
	r.value, r.err = r.values[g.Plies()], cmp.Or(r.err, r.ctx.Err())
	if g.Occurrences(p) <= 2 {
		clear(r.searched)
	}
	if r.choices = r.searched[p]; r.choices == nil && r.repeated && (r.value.Result == db.Win || r.value.Result == db.Loss) {
		r.choices = r.moves(p)
		if r.revalue(r.choices, true); r.probes > r.most {
			r.err = fmt.Errorf("%w: the search for forced repetitions passes %d probes after %d plies of a game; analyse it in parts", record.ErrTooLong, r.most, g.Plies())
		}
		r.searched[p] = r.choices
	}
	if len(r.choices) > 0 {
		r.value = r.choices[0].Value
	}
}

// judge plays a move.
func (r *replay) judge(m engine.Move) Verdict {
	p, choices := r.game.Position(), r.choices
	v := Verdict{Side: p.Turn, Move: m, Before: r.value}
	r.err = r.game.Play(m)
	r.appraise()
	v.Repeats = r.game.Occurrences(r.game.Position()) >= 3
	switch i := slices.IndexFunc(choices, func(c db.Move) bool { return c.Move == m }); {
	case v.Repeats:
		v.Value = db.Value{Result: db.Draw}
	case i >= 0:
		v.Value = choices[i].Value
	case r.game.Position().Owed > 0: // the same side has yet to finish the move
		v.Value = r.value
	default:
		v.Value = r.value.Earlier(m.Takes != 0)
	}
	if v.Mistake = v.Value.Result != db.Unknown && v.Value.Result < v.Before.Result; v.Mistake && len(choices) > 0 {
		v.Best = choices[0].Move
	} else if v.Mistake {
		v.Best = r.best(p)
	}
	return v
}

// best returns the first of a position's moves. Games come in thousands, so it only glances at the draws.
func (l *lookahead) best(p engine.Position) engine.Move {
	moves := l.moves(p)
	if len(moves) == 0 {
		return engine.Move{} // after an error
	}
	if moves[0].Value.Result == db.Draw {
		l.rank(p, drawsOf(moves), glance, nil)
	}
	return moves[0].Move
}
