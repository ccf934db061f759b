// Package cell packs the value of a position into a byte.
//
// Cells are ordered for the side that has just moved, so that its best move
// leads to the greatest cell: from the top come the mover's quick losses, slow
// losses, the draw, slow wins and quick wins. Zero is no value but "no move".
package cell

import (
	"slices"

	"morris/engine"
)

// Cells with a meaning of their own.
const (
	NoMove byte = 0
	Draw   byte = 128
	Lost   byte = 255 // the game is over, and the mover has lost

	// LongWin and LongLoss stand for every distance from 253 and from 252 plies
	// up, where there is no draw limit. The exact distances are listed apart.
	LongWin  byte = 127
	LongLoss byte = 129
)

// A Score is an exact value for the side to move. Greater is better, and zero is the draw.
type Score int16

// MaxPlies bounds the distance in a [Score].
const MaxPlies = 29999

// Win returns the score of a win in so many plies.
func Win(plies int) Score { return Score(MaxPlies + 1 - plies) }

// Loss returns the score of a loss in so many plies.
func Loss(plies int) Score { return -Win(plies) }

// Plies returns the distance, which is 0 for a draw.
func (s Score) Plies() int {
	if s == 0 {
		return 0
	}
	return MaxPlies + 1 - int(max(s, -s))
}

// Earlier returns the score, for the other side, of a move that leads to s.
func (s Score) Earlier() Score {
	switch {
	case s > 0:
		return Loss(s.Plies() + 1)
	case s < 0:
		return Win(s.Plies() + 1)
	}
	return 0
}

// A Scale converts between cells and scores. Without a draw limit wins take an
// odd number of plies and losses an even one, so a cell counts pairs of plies.
// With one, distances run to the next capture, and a cell counts single plies.
type Scale struct{ limit int }

// ToCapture is the scale of distances to the next capture where no limit bounds them. From 126 plies up they are long.
var ToCapture = Scale{MaxPlies}

// ScaleOf returns the scale that the rules call for.
func ScaleOf(rules engine.Rules) Scale { return Scale{rules.DrawLimit} }

// Score returns the score of a cell, or for a long one the least distance that it can have.
func (s Scale) Score(c byte) Score {
	switch {
	case c == Draw:
		return 0
	case s.limit > 0 && c > Draw:
		return Loss(int(Lost - c))
	case s.limit > 0:
		return Win(int(c) - 1)
	case c > Draw:
		return Loss(2 * int(Lost-c))
	}
	return Win(2*int(c) - 1)
}

// Cell returns the cell of a score.
func (s Scale) Cell(score Score) byte {
	switch plies := score.Plies(); {
	case score == 0 || s.limit > 0 && plies > s.limit:
		return Draw
	case s.limit > 0 && score < 0:
		return byte(max(int(Lost)-plies, int(LongLoss)))
	case s.limit > 0:
		return byte(min(plies+1, int(LongWin)))
	case score < 0:
		return byte(max(int(Lost)-plies/2, int(LongLoss)))
	default:
		return byte(min((plies+1)/2, int(LongWin)))
	}
}

// IsLong reports whether a cell leaves the distance open.
func (s Scale) IsLong(c byte) bool {
	return (c == LongWin || c == LongLoss) && (s.limit == 0 || s == ToCapture)
}

// A Long is the exact distance of one long cell.
type Long struct {
	Index uint32
	Plies uint16
}

// Score returns the exact score, given the cell.
func (l Long) Score(c byte) Score {
	if c > Draw {
		return Loss(int(l.Plies))
	}
	return Win(int(l.Plies))
}

// FindLong looks an index up in a list that is sorted by index.
func FindLong(list []Long, index int) (int, bool) {
	return slices.BinarySearchFunc(list, index, func(l Long, index int) int { return int(l.Index) - index })
}
