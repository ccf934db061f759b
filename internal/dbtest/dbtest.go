// Package dbtest solves small games for tests.
package dbtest

import (
	"testing"

	"morris/db"
	"morris/engine"
	"morris/solver"
)

// Solved returns a new folder that holds the game with so many men a side.
func Solved(t testing.TB, rules engine.Rules, men int) string {
	t.Helper()
	dir := t.TempDir()
	if err := solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: []engine.Sector{engine.Start(men).Sector()}}); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Open returns that game's database, which is closed when the test ends.
func Open(t testing.TB, rules engine.Rules, men int) *db.DB {
	t.Helper()
	return OpenPath(t, Solved(t, rules, men))
}

// OpenPath opens a database, which is closed when the test ends.
func OpenPath(t testing.TB, path string) *db.DB {
	t.Helper()
	d, err := db.Open(path, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}
