package dbtest

import (
	"path/filepath"
	"testing"

	"morris/db"
	"morris/db/pack"
	"morris/internal/storage/packfile"
)

// Packed returns the path of a new pack of a folder.
func Packed(t testing.TB, dir string, kind db.Kind) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), kind.String()+".pack")
	if _, err := pack.Pack(t.Context(), dir, path, packfile.Kind(kind), pack.Options{Threads: 2}); err != nil {
		t.Fatal(err)
	}
	return path
}
