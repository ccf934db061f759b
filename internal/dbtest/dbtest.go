// Package dbtest solves small games for tests.
package dbtest

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"testing"

	"morris/db"
	"morris/db/pack"
	"morris/engine"
	"morris/solver"
)

// Solved returns a new folder that holds the game with so many men a side.
func Solved(t testing.TB, rules engine.Rules, men int) string {
	t.Helper()
	return SolvedHands(t, rules, men, men)
}

// SolvedHands returns a new folder that holds the game with so many men for White and for Black.
func SolvedHands(t testing.TB, rules engine.Rules, white, black int) string {
	t.Helper()
	dir := t.TempDir()
	must(t, solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: []engine.Sector{{MoverHand: white, OpponentHand: black}}}))
	return dir
}

// Open returns that game's database, which is closed when the test ends.
func Open(t testing.TB, rules engine.Rules, men int) *db.DB {
	t.Helper()
	return OpenPath(t, Solved(t, rules, men))
}

// Rules returns the rules of a name.
func Rules(t testing.TB, name string) engine.Rules {
	t.Helper()
	rules, err := engine.ParseRules(name)
	must(t, err)
	return rules
}

// Contents returns a hash of each file in a folder, by name.
func Contents(t testing.TB, dir string) map[string][sha256.Size]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	hashes := map[string][sha256.Size]byte{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		hashes[entry.Name()] = sha256.Sum256(data)
	}
	return hashes
}

// OpenPath opens a database, which is closed when the test ends.
func OpenPath(t testing.TB, path string) *db.DB {
	t.Helper()
	d, err := db.Open(path, nil)
	must(t, err)
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Packed returns the path of a new pack of a folder.
func Packed(t testing.TB, dir string, kind db.Kind) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), kind.String()+".pack")
	_, err := pack.Write(t.Context(), dir, path, kind, pack.Options{})
	must(t, err)
	return path
}
