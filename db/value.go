package db

import (
	"cmp"
	"fmt"

	"morris/internal/layout/cell"
)

// A Result is the end of the game with perfect play, for one side.
type Result uint8

// The results. Unknown means that the database does not hold the position.
const (
	Unknown Result = iota
	Loss
	Draw
	Win
)

// String returns "unknown", "loss", "draw" or "win".
func (r Result) String() string { return [...]string{"unknown", "loss", "draw", "win"}[r.valid()] }

// valid takes a number that is no result for [Unknown].
func (r Result) valid() Result {
	if r > Win {
		return Unknown
	}
	return r
}

// Opposite returns the result for the other side.
func (r Result) Opposite() Result { return [...]Result{Unknown, Win, Draw, Loss}[r.valid()] }

// A Distance says what the plies of a [Value] count.
type Distance uint8

const (
	// NoDistance goes with a draw, an unknown result, and a position whose distance the pack lacks.
	NoDistance Distance = iota
	// ToEnd counts to the end of the game: the winner hurries and the loser delays.
	ToEnd
	// ToCapture counts to the next capture or the end, whichever comes first.
	// Databases for a draw limit hold it, and packs of the kind [Compact].
	ToCapture
)

// String returns "none", "end" or "capture".
func (d Distance) String() string {
	if d > ToCapture {
		d = NoDistance
	}
	return [...]string{"none", "end", "capture"}[d]
}

// A Value is what a position or a move is worth. A ply is one move, capture included.
type Value struct {
	Result   Result
	Distance Distance
	Plies    int // 0 with NoDistance
}

// String gives the value in words, as in "draw" or "win in 23".
func (v Value) String() string {
	switch {
	case v.Distance == NoDistance:
		return v.Result.String()
	case v.Distance == ToCapture && v.Plies > 0:
		return fmt.Sprintf("%v, capture or end in %d", v.Result, v.Plies)
	}
	return fmt.Sprintf("%v in %d", v.Result, v.Plies)
}

// Compare is positive if v is better than w, and negative if it is worse. An
// unknown value ranks below the wins and above the draw.
func (v Value) Compare(w Value) int {
	rank := [...]int{Loss: 0, Draw: 1, Unknown: 2, Win: 3}
	switch {
	case v.Result != w.Result:
		return cmp.Compare(rank[v.Result.valid()], rank[w.Result.valid()])
	case v.Result == Win:
		return cmp.Compare(w.Plies, v.Plies)
	}
	return cmp.Compare(v.Plies, w.Plies)
}

// Earlier returns the value, for the other side, of a move that leads to a position of value v.
func (v Value) Earlier(captures bool) Value {
	v.Result = v.Result.Opposite()
	switch {
	case v.Distance == ToCapture && captures:
		v.Plies = 1
	case v.Distance != NoDistance:
		v.Plies++
	}
	return v
}

func valueOf(score cell.Score, distance Distance) Value {
	v := Value{Win, distance, score.Plies()}
	switch {
	case score == 0:
		return Value{Result: Draw}
	case score < 0:
		v.Result = Loss
	}
	if distance == NoDistance {
		v.Plies = 0
	}
	return v
}
