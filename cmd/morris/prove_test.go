package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestProve(t *testing.T) {
	database, dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3), t.TempDir()
	draw, win, other := filepath.Join(dir, "draw.proof"), filepath.Join(dir, "win.proof"), filepath.Join(dir, "other")
	expect := func(status int, want string, args ...string) {
		t.Helper()
		if got := morris(t, "", append([]string{"prove"}, args...)...); got.status != status || !strings.Contains(got.stdout+got.stderr, want) {
			t.Errorf("%v: want status %d and %q, got %+v", args, status, want, got)
		}
	}
	expect(0, "claims a draw", "--db", database, "--men", "3", "--out", draw)
	expect(0, "claims a win for White", "--db", database, "--men", "3", "--moves", "d6 d2", "--out", win)
	expect(exitFailure, "--force", "--db", database, "--men", "3", "--out", win)
	expect(0, "claims a win", "--db", database, "--force", "--out", win, "white b2 d2 c5 black a7 d7 g4 b")
	expect(exitFailure, "morris solve --db", "--db", database, "--out", other)
	expect(exitFailure, "is there and writable", "--db", database, "--men", "3", "--out", filepath.Join(other, "file"))
	expect(exitUsage, "no plain file", "--db", database, "--men", "3", "--force", "--out", dir)
	expect(exitFailure, "raise --memory", "--db", database, "--men", "3", "--memory", "20MiB", "--out", other)
	expect(exitUsage, "less than --memory", "--db", database, "--memory", "1GiB", "--cache", "1GiB", "--out", other)
	expect(0, "claims a draw", "--db", database, "--men", "3", "--memory", "300MiB", "--threads", "1", "--force", "--out", draw)
	expect(exitUsage, "--out FILE", "--db", database)
	expect(exitUsage, "--men", "--db", database, "--men", "3", "--out", other, engine.Start(4).String())
	if files, err := os.ReadDir(dir); err != nil || len(files) != 2 {
		t.Errorf("the folder holds %v (%v), want two certificates", files, err)
	}

	if err := os.RemoveAll(database); err != nil {
		t.Fatal(err)
	}
	expect(0, "no flying; no draw limit\nPosition: ........................ w 3 3 (the empty board, with 3 men a side)\nResult:   a draw", "--check", draw)
	expect(0, "Black wins in at most 1 ", "--check", win, "--threads", "1")
	expect(exitUsage, "--rules does not go with --check", "--check", draw, "--rules", "wmd")
	expect(exitUsage, "unexpected argument", "--check", draw, win)
	expect(exitFailure, other, "--check", other)
	expect(exitFailure, "plain file", "--check", dir)
	if err := os.Truncate(draw, 1000); err != nil {
		t.Fatal(err)
	}
	expect(exitFailure, "it is damaged or cut", "--check", draw)
}

func TestProveSaysWhenTheHandsFitNoEvenGame(t *testing.T) {
	const note = "hands fit no even game"
	standard := dbtest.SolvedHands(t, engine.Rules{NoFlying: true}, 3, 4)
	lasker := dbtest.Solved(t, engine.Rules{NoFlying: true, Lasker: true}, 3)
	for _, test := range []struct {
		database, position, claim string
		whenWritten, whenChecked  bool
	}{
		{standard, "--hands=3,4", "with 3 men for White and 4 for Black", false, true},
		{standard, "white a7 d7 g4 black b2 w 0 2", "w 0 2", true, true},
		{standard, "white a7 d7 g4 black b2 d2 b 0 1", "b 0 1", false, false},
		{lasker, "white a7 d7 g4 black b2 w 0 2", "may place one or move one", false, false},
	} {
		path := filepath.Join(t.TempDir(), "proof")
		if got := morris(t, "", "prove", "--db", test.database, "--out", path, test.position); got.status != 0 || strings.Contains(got.stderr, note) != test.whenWritten {
			t.Errorf("writing %s: got %+v", test.position, got)
		}
		if got := morris(t, "", "prove", "--check", path); !strings.Contains(got.stdout, test.claim) || strings.Contains(got.stdout, note) != test.whenChecked {
			t.Errorf("checking %s: got %+v", test.position, got)
		}
	}
	if got := morris(t, "", "prove", "--db", standard, "--out", "unused", "--hands", "3,4", "white a7 d7 g4 black b2 w 0 2"); got.status != exitUsage {
		t.Errorf("--hands with a position: got %+v", got)
	}
}
