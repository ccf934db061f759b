// Package wire has the forms in which the commands and the server give out a value and a game.
package wire

import (
	"morris/db"
	"morris/engine"
	"morris/engine/record"
)

// A Value is a value in JSON. It has plies only where it has a distance.
// Embed it to put its fields beside others.
type Value struct {
	Result   string `json:"result"`
	Plies    *int   `json:"plies,omitempty"`
	Distance string `json:"distance,omitempty"`
}

// ValueOf returns the JSON form of a value.
func ValueOf(v db.Value) Value {
	if v.Distance == db.NoDistance {
		return Value{Result: v.Result.String()}
	}
	return Value{v.Result.String(), &v.Plies, v.Distance.String()}
}

// A Move is a move in JSON, with its value for the side that plays it.
type Move struct {
	Move string `json:"move"`
	Value
}

// MoveOf returns the JSON form of a move with its value.
func MoveOf(m engine.Move, v db.Value) Move { return Move{m.String(), ValueOf(v)} }

// PGN writes a game that has been played. The outcome is its own, or one that the players have agreed.
func PGN(g *engine.Game, outcome engine.Outcome, tags ...record.Tag) string {
	r := record.Game{Start: g.Positions()[0], Tags: tags}
	for _, m := range g.Moves() {
		_ = r.Play(g.Rules(), m) // the same rules have accepted it before
	}
	switch {
	case outcome.Drawn:
		r.Result = record.Drawn
	case outcome.Over:
		r.Result = [...]string{engine.White: record.WhiteWon, engine.Black: record.BlackWon}[outcome.Winner]
	}
	return r.PGN(g.Rules())
}
