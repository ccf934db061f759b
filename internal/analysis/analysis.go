// Package analysis values the moves of a recorded game, and finds those that changed its result.
package analysis

import (
	"context"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// A Report is a game with its values.
type Report struct {
	Game *record.Game
	// Moves has an entry for each of the game's turns.
	Moves []Move
	// Final is the value of the last position for the side to move there.
	Final db.Value
	// Summaries is indexed by [engine.Color].
	Summaries [2]Summary
}

// A Move is a turn with its values, which are all for the side that played it.
type Move struct {
	Side engine.Color
	// Before is the value of the position, and so of its best move.
	Before db.Value
	// Value is that of the move played, itself counted.
	Value db.Value
	// Mistake says that the move changed the result. Only then is Best set.
	Mistake bool
	Best    engine.Move
}

// A Summary counts one side's moves.
type Summary struct {
	Moves      int `json:"moves"`
	Unknown    int `json:"unknown"` // moves that the database cannot judge
	WinToDraw  int `json:"win_to_draw"`
	WinToLoss  int `json:"win_to_loss"`
	DrawToLoss int `json:"draw_to_loss"`
}

// Mistakes counts the moves that changed the result.
func (s Summary) Mistakes() int { return s.WinToDraw + s.WinToLoss + s.DrawToLoss }

// Add counts another summary's moves in.
func (s *Summary) Add(other Summary) {
	s.Moves += other.Moves
	s.Unknown += other.Unknown
	s.WinToDraw += other.WinToDraw
	s.WinToLoss += other.WinToLoss
	s.DrawToLoss += other.DrawToLoss
}

func (s *Summary) count(m Move) {
	s.Moves++
	switch before, after := m.Before.Result, m.Value.Result; {
	case before == db.Unknown || after == db.Unknown:
		s.Unknown++
	case before == db.Win && after == db.Draw:
		s.WinToDraw++
	case before == db.Win && after == db.Loss:
		s.WinToLoss++
	case before == db.Draw && after == db.Loss:
		s.DrawToLoss++
	}
}

// Analyze values a game that was read under the database's rules. It probes once
// for each turn, and lists the other moves only at a mistake.
func Analyze(ctx context.Context, d *db.DB, g *record.Game) (*Report, error) {
	r := &Report{Game: g, Moves: make([]Move, g.Plies())}
	var err error
	if r.Final, err = d.Probe(g.PositionAt(0)); err != nil {
		return nil, err
	}
	for i := range g.Plies() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, m := g.PositionAt(i), &r.Moves[i]
		m.Side, m.Before = p.Turn, r.Final
		if r.Final, err = d.Probe(g.PositionAt(i + 1)); err != nil {
			return nil, err
		}
		m.Value = valueOf(g.Move(i), g.PositionAt(i+1), r.Final)
		if m.Mistake = m.Value.Result != db.Unknown && m.Value.Result < m.Before.Result; m.Mistake {
			if m.Best, err = play.Best(d, p); err != nil {
				return nil, err
			}
		}
		r.Summaries[m.Side].count(*m)
	}
	return r, nil
}

// valueOf returns the value of a turn, given that of the position after it.
func valueOf(m engine.Move, reached engine.Position, after db.Value) db.Value {
	if reached.Owed > 0 {
		return after // the same side has yet to finish the same ply
	}
	v := db.Value{Result: after.Result.Opposite(), Distance: after.Distance}
	switch {
	case v.Distance == db.ToCapture && m.Takes != 0:
		v.Plies = 1
	case v.Distance != db.NoDistance:
		v.Plies = after.Plies + 1
	}
	return v
}
