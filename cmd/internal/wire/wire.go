// Package wire has the one JSON form of a value, which the commands and the server share.
package wire

import (
	"morris/db"
	"morris/db/play"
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

// A Try is the reason why a drawing move is hard to answer, in JSON.
type Try struct {
	Replies int `json:"replies"`
	// Losing begins with the reply that looks best.
	Losing  []string `json:"losing"`
	Natural bool     `json:"natural"`
	Reason  string   `json:"reason"`
}

// TryOf returns the JSON form of a good try, and nil for any other.
func TryOf(t play.Try) *Try {
	if !t.Good() {
		return nil
	}
	try := &Try{Replies: len(t.Losing) + len(t.Safe), Natural: t.Natural, Reason: t.String()}
	for _, m := range t.Losing {
		try.Losing = append(try.Losing, m.String())
	}
	return try
}
