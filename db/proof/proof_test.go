package proof

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// The first release wrote this file, and must be able to read what is written for the same claim now.
func TestFormat1StaysAsReleased(t *testing.T) {
	const released = "../../testdata/format-1.proof"
	claim, err := Check(t.Context(), released, Options{})
	if err != nil || claim.Rules != (engine.Rules{}) || claim.Result != db.Win {
		t.Fatalf("got %#v, %v; want a win under the standard rules", claim, err)
	}
	p, err := claim.Rules.ParsePosition(claim.Position)
	if err != nil {
		t.Fatal(err)
	}
	header := func(path string) []byte {
		lines, _, _ := bytes.Cut(contents(t, path), []byte("\nplies "))
		return lines
	}
	if got := header(made(t, claim.Rules, p)); !bytes.Equal(got, header(released)) {
		t.Errorf("the same claim now has the header %q", got)
	}
}

// A checker that knows only format 1 goes by the first line, and must not take Lasker's rules for the standard ones.
func TestLaskerMorrisNeedsFormat2(t *testing.T) {
	rules := engine.Rules{Lasker: true, NoFlying: true}
	path := made(t, rules, engine.Start(3))
	if !bytes.HasPrefix(contents(t, path), []byte("morris certificate 2\nlasker true\n")) {
		t.Errorf("the file begins with %.40q", contents(t, path))
	}
	if claim, err := Check(t.Context(), path, Options{}); err != nil || claim.Rules != rules {
		t.Errorf("got %#v, %v; want the rules %v", claim, err, rules)
	}
}

// made returns the path of a new certificate for a position with three men a side.
func made(t *testing.T, rules engine.Rules, p engine.Position) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "proof")
	if _, err := Make(t.Context(), dbtest.Open(t, rules, 3), p, path, Options{}); err != nil {
		t.Fatal(err)
	}
	return path
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
