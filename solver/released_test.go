package solver_test

import (
	"maps"
	"path/filepath"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
	"morris/solver"
)

// Each folder holds the endgame of three against three, and a dropped sector that leads to it.
func TestReleasedDatabasesStillOpen(t *testing.T) {
	lastMan := engine.Sector{Mover: 2, Opponent: 3, MoverHand: 1}
	for _, name := range []string{"format-1/standard", "format-1/wmd+no-flying+limit-40", "format-2/standard+no-flying+blocked-passes"} {
		dir := filepath.Join("..", "testdata", name)
		old, fresh := dbtest.OpenPath(t, dir), solved(t, dbtest.Rules(t, filepath.Base(name)), lastMan)
		for _, s := range []engine.Sector{lastMan, lastMan.After(0)} {
			compareSector(t, fresh, old, s)
		}
		again := solve(t, t.TempDir(), solver.Options{Rules: old.Rules(), Drop: true}, lastMan)
		if !maps.Equal(dbtest.Contents(t, again), dbtest.Contents(t, dir)) {
			t.Errorf("%s: a solve no longer writes the same bytes", name)
		}
	}
}
