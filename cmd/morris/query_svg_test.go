package main

import (
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestQueryDrawsDiagrams(t *testing.T) {
	const lossIn26 = "white d7 g7 g1 black d5 a4 g4 b"
	t.Setenv("MORRIS_HOME", t.TempDir())
	diagonal := dbtest.Solved(t, engine.Rules{Board: engine.DiagonalBoard}, 3)
	for lines, flags := range map[int][]string{16: {"--rules", "wmd"}, 20: {"--db", diagonal}} {
		got := mustRun(t, append([]string{"query", "--svg", "--moves", "d6"}, flags...)...).stdout
		if wantText(t, got, "Black to move. In hand: "); strings.Count(got, "<line ") != lines {
			t.Errorf("%v gives %s, want %d lines", flags, got, lines)
		}
	}
	wantText(t, mustRun(t, "query", "--db", fourMenPack, "--svg", "--values", lossIn26).stdout, "White wins in 26 plies.", ">−26<")
	wantText(t, mustRun(t, "query", "--db", fourMenPack, "--svg", "--line", lossIn26).stdout, "White wins in 26 plies.", "<polygon ", "to ply 26")

	for line, says := range map[string]string{
		"-":                          "one position",
		"--json":                     "--svg and --json do not go together",
		"--values --line":            "--values and --line do not go together",
		"--moves d6,d6":              "d6",
		"--values":                   "morris solve",
		"--line --db " + fourMenPack: "does not hold this position",
	} {
		if got := morris(t, "", append([]string{"query", "--svg"}, strings.Fields(line)...)...); got.status == 0 || got.stdout != "" || !strings.Contains(got.stderr, says) {
			t.Errorf("%s: got %+v, want %q", line, got, says)
		}
	}
}
