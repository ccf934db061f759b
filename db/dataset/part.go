package dataset

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"morris/db"
	"morris/engine"
)

// A Part is a share of all positions. Each board has a fixed number from 0 to 99, and a
// part has those from From up to, but without, To. So {0, 10} and {10, 100} split a tenth
// off for testing, whatever the seed, the database or the release. The zero value has all.
//
// The number depends on the men on the board alone, and is the same for all their
// symmetric images, with the colours exchanged or not. Each part draws on games of its own.
// Give the test the lowest numbers, since a row hides the values of the moves that lead below its part.
type Part struct{ From, To int }

const lots = 100

// Has reports whether a position is in the part.
func (part Part) Has(p engine.Position) bool {
	if part == (Part{}) {
		return true
	}
	lot := lotOf(p.Men)
	return part.From <= lot && lot < part.To
}

// hide returns the moves with those that lead below the part last, by name and without their values.
func (part Part) hide(rules engine.Rules, p engine.Position, moves []db.Move) []db.Move {
	var shown, hidden []db.Move
	for _, m := range moves {
		if lotOf(rules.Apply(p, m.Move).Men) >= part.From {
			shown = append(shown, m)
		} else {
			hidden = append(hidden, db.Move{Move: m.Move})
		}
	}
	slices.SortFunc(hidden, func(a, b db.Move) int { return strings.Compare(a.Move.String(), b.Move.String()) })
	return append(shown, hidden...)
}

func (part Part) check() error {
	if part != (Part{}) && (part.From < 0 || part.To <= part.From || part.To > lots) {
		return fmt.Errorf("%w: a part from %d to %d is no rising range within 0 to %d", fs.ErrInvalid, part.From, part.To, lots)
	}
	return nil
}

// lotOf must never change, or a new training set would hold an old test set's positions.
func lotOf(men [2]engine.Set) int {
	key := uint64(math.MaxUint64)
	for y := range engine.Symmetry(engine.Symmetries) {
		white, black := uint64(y.Apply(men[engine.White])), uint64(y.Apply(men[engine.Black]))
		key = min(key, white<<engine.Points|black, black<<engine.Points|white)
	}
	// One step of SplitMix64, so that boards which look alike are scattered.
	key += 0x9E3779B97F4A7C15
	key = (key ^ key>>30) * 0xBF58476D1CE4E5B9
	key = (key ^ key>>27) * 0x94D049BB133111EB
	return int((key ^ key>>31) % lots)
}
