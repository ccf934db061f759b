package proof

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// These files stay as they were first written.
func TestEveryFormatStillChecks(t *testing.T) {
	for name, rules := range map[string]engine.Rules{"format-1.proof": {}, "format-2.proof": {Lasker: true},
		"format-3.proof": {NoFlying: true, NoProtection: true, Blocked: engine.Passes}} {
		claim, err := Check(t.Context(), filepath.Join("../../testdata", name), Options{})
		if err != nil || claim.Rules != rules || claim.Result != db.Win {
			t.Errorf("%s: got %#v, %v; want a win under the %v rules", name, claim, err, rules)
		}
	}
}

func TestWorkIsKeptOnlyAfterAnInterruption(t *testing.T) {
	d, dir := dbtest.Open(t, engine.Rules{NoFlying: true}, 3), t.TempDir()
	path := filepath.Join(dir, "proof")
	wantFiles := func(when string, want int) {
		t.Helper()
		if files, err := os.ReadDir(dir); err != nil || len(files) != want {
			t.Errorf("%s the folder holds %v (%v), want %d files", when, files, err, want)
		}
	}
	interrupt := func() {
		t.Helper()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if _, err := Make(ctx, d, engine.Start(3), path, Options{Progress: func(float64, string) { cancel() }}); !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	interrupt()
	wantFiles("after little work", 0)

	defer func(least int64) { worthKeeping = least }(worthKeeping)
	worthKeeping = 1
	interrupt()
	wantFiles("after more work", 1)

	if _, err := Make(t.Context(), d, engine.Start(3), path, Options{}); err != nil {
		t.Fatal(err)
	}
	wantFiles("in the end", 1)
	if _, err := Check(t.Context(), path, Options{}); err != nil {
		t.Error(err)
	}
}

// The last man closes no mill, so the value follows from the rules and any database will do.
func TestAFullBoardNeedsFormat3OnlyWhereTheRulesAreNew(t *testing.T) {
	for name, want := range map[string]struct {
		format string
		result db.Result
	}{
		"morabaraba": {"2", db.Draw}, "twelve": {"3", db.Win}, "standard": {"3", db.Win}, "standard+full-board-draws": {"3", db.Draw},
	} {
		rules, path := dbtest.Rules(t, name), filepath.Join(t.TempDir(), "proof")
		p, err := rules.ParsePosition(".WWBBWWBBWBWWBBBWWBWWWBB b 0 1")
		if err == nil {
			_, err = Make(t.Context(), dbtest.Open(t, rules, 3), p, path, Options{})
		}
		if err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		claim, err := Check(t.Context(), path, Options{})
		if err != nil || claim.Rules != rules || claim.Result != want.result || !strings.HasPrefix(string(data), "morris certificate "+want.format) {
			t.Errorf("%s: got %v, %v from\n%s", name, claim, err, data)
		}
	}
}
