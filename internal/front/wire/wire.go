// Package wire has the one JSON form of a value, which the commands and the server share.
package wire

import (
	"morris/db"
	"morris/engine"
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
