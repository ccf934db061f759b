//go:build full

package malom

import (
	"os"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

// These sectors are read a slab at a time, and have rings full of men.
func TestLargeSectorsOfTheWholeGame(t *testing.T) {
	d, dir := dbtest.OpenPath(t, os.Getenv("MORRIS_DB")), t.TempDir()
	sectors := []engine.Sector{{Mover: 9, Opponent: 3}, {Mover: 3, Opponent: 9}, {Mover: 5, Opponent: 5, MoverHand: 4, OpponentHand: 4}}
	ok(Write(t.Context(), d, dir, Options{Sectors: sectors}))
	for _, s := range sectors {
		checkSlowly(t, d, dir, "std", s, 101)
	}
}
