package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
)

// privateCacheFolder gives the test a cache folder of its own, on any system.
func privateCacheFolder(t *testing.T) string {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return cache
}

func TestVerifyLevels(t *testing.T) {
	cache, dir := privateCacheFolder(t), dbtest.Solved(t, engine.Rules{}, 3)
	for _, test := range []struct {
		flags  string
		status int
		want   string
	}{
		{"", 0, "the empty board with 3 men a side is a win in 23"},
		{"--men 3", 0, "the empty board with 3 men a side is a win in 23"},
		{"--men 3 --sample 100", 0, "100 random positions"},
		{"--men 4", exitFailure, "morris solve --men 4"},
		{"--men 13", exitUsage, "--men is 13"},
		{"--men 3 --sector 3-3", exitUsage, "do not go together"},
		{"--checksums", 0, "checksums are right for 7 sectors"},
		{"--sample 1234 --seed 7", 0, "1,234 random positions (seed 7)"},
		{"--sector 3-3 --sector 3,3,0,0", 0, "all 169,626 positions of 1 sector "},
		{"--sector 4-4", exitFailure, "4-4-0-0.sector is missing"},
		{"--sector 10-3-3-0", exitUsage, "at most 12 men"},
		{"--sector all", exitUsage, "not a sector"},
		{"--sample 0", exitUsage, "--sample is 0"},
		{"--seed 3", exitUsage, "--seed needs --sample"},
		{"--checksums --sample 5", exitUsage, "do not go together"},
	} {
		got := morris(t, "", append([]string{"verify", "--db", dir}, strings.Fields(test.flags)...)...)
		if got.status != test.status || !strings.Contains(got.stdout+got.stderr, test.want) {
			t.Errorf("verify %s: got %+v, want status %d and %q", test.flags, got, test.status, test.want)
		}
	}
	if left, _ := os.ReadDir(cache); len(left) > 0 {
		t.Errorf("verify leaves %v behind", left)
	}
}

func TestQueryTakesWhatVerifyNames(t *testing.T) {
	privateCacheFolder(t)
	dir, s := dbtest.Solved(t, engine.Rules{}, 3), engine.Start(3).Sector()
	file, err := os.Create(sectorfile.Path(dir, s))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	w := sectorfile.NewWriter(file, engine.Rules{}, s)
	if err := w.WriteRun(0, bytes.Repeat([]byte{cell.ScaleOf(engine.Rules{}).Cell(cell.Win(9))}, index.For(s).Size)); err != nil {
		t.Fatal(err)
	}
	if err := w.Finish(nil, nil); err != nil {
		t.Fatal(err)
	}
	got := morris(t, "", "verify", "--db", dir)
	if want := "........................ w 3 3\tstored: win in 9; best move: win in 23\n"; got.status != exitFailure || got.stdout != want {
		t.Fatalf("got %+v, want %q", got, want)
	}
	position, _, _ := strings.Cut(got.stdout, "\t")
	if got := morris(t, "", "query", "--db", dir, position); got.status != 0 {
		t.Errorf("query: %+v", got)
	}
}

func TestFingerprintOfAGameIsThatOfItsLines(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	lines := slices.Sorted(strings.Lines(morris(t, "", "fingerprint", "--db", dir, "--each").stdout))
	want := fmt.Sprintf("standard, 3 men: %x\n", sha256.Sum256([]byte(strings.Join(lines, ""))))
	if got := morris(t, "", "fingerprint", "--db", dir); len(lines) != 7 || got.stdout != want {
		t.Errorf("got %+v, want %q from the lines %q", got, want, lines)
	}
	if got := morris(t, "", "fingerprint", "--db", dir, "--sector", "3-3"); !slices.Contains(lines, got.stdout) {
		t.Errorf("one sector: got %+v, want one of %q", got, lines)
	}
	if got := morris(t, "", "fingerprint", "--db", dir, "--men", "4"); got.status != exitFailure || !strings.Contains(got.stderr, "morris solve --men 4") {
		t.Errorf("a game that is not there: %+v", got)
	}
}

func TestChecksTakeUnevenHands(t *testing.T) {
	privateCacheFolder(t)
	for _, rules := range []string{"standard", "lasker"} {
		dir := t.TempDir()
		if got := morris(t, "", "solve", "--db", dir, "--rules", rules, "--no-flying", "--hands", "3,4", "--drop"); got.status != 0 {
			t.Fatalf("solve: %+v", got)
		}
		for _, test := range []struct {
			command string
			status  int
			want    string
		}{
			{"verify", 0, "the empty board with 3 men for White and 4 for Black is"},
			{"verify --hands 3,4 --sample 100", 0, "100 random positions"},
			{"verify --hands 3,4 --checksums", 0, "checksums are right"},
			{"verify --hands 4,3", exitFailure, "morris solve --hands 4,3"},
			{"verify --hands 3,13", exitUsage, "is 13"},
			{"verify --hands 3", exitUsage, "two numbers"},
			{"verify --hands 3,4 --men 3", exitUsage, "do not go together"},
			{"verify --hands 3,4 --sector 3-3", exitUsage, "do not go together"},
			{"verify --hands 3,4 --against " + dir, exitUsage, "do not go together"},
			{"fingerprint", 0, rules + "+no-flying, hands 3,4: "},
			{"fingerprint --hands 3,4 --each", 0, "\n0-0-3-4 "},
			{"fingerprint --hands 3,3", exitFailure, "morris solve --men 3"},
		} {
			got := morris(t, "", append(strings.Fields(test.command), "--db", dir)...)
			if got.status != test.status || !strings.Contains(got.stdout+got.stderr, test.want) {
				t.Errorf("%s, %s: got %+v, want status %d and %q", rules, test.command, got, test.status, test.want)
			}
		}
	}
}
