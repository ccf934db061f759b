package dbtest

import (
	"path/filepath"
	"testing"

	"morris/db"
	"morris/db/pack"
)

// Packed returns the path of a new pack of a folder.
func Packed(t testing.TB, dir string, kind db.Kind) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), kind.String()+".pack")
	_, err := pack.Write(t.Context(), dir, path, kind, pack.Options{})
	must(t, err)
	return path
}
