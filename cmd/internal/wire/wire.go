// Package wire has the one JSON form of a value, which the commands and the server share.
package wire

import (
	"fmt"
	"strings"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/system/lists"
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

// TryOf returns the JSON form of a try, and nil for the zero one.
func TryOf(t play.Try) *Try {
	if t.Losing == nil {
		return nil
	}
	return &Try{t.Replies, Texts(t.Losing), t.Natural, t.String()}
}

// An Explanation is a [play.Explanation] in JSON.
type Explanation struct {
	Side     string       `json:"side"`
	Missed   bool         `json:"missed"`
	Gain     play.Gain    `json:"gain,omitempty"`
	Moves    int          `json:"moves"`
	Defence  play.Defence `json:"defence"`
	Line     []string     `json:"line"`
	Sentence string       `json:"sentence"`
}

// ExplanationOf returns the JSON form of an explanation, and nil for nil.
func ExplanationOf(e *play.Explanation) *Explanation {
	if e == nil {
		return nil
	}
	return &Explanation{strings.ToLower(e.Side.String()), e.Missed, e.Gain, e.Moves, e.Defence, Texts(e.Line), e.String()}
}

// Texts returns the text of each item. It never returns nil, which JSON would write as null.
func Texts[T fmt.Stringer](items []T) []string { return lists.Map(items, T.String) }
