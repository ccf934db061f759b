package main

import (
	"regexp"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestUnevenHandsAreRemarkedOnUnlessAskedFor(t *testing.T) {
	const uneven, game = "white a7 d7 black b6 d6 f4 w 1 0", `[FEN "white black w 3 4"] d6 d2`
	dir := dbtest.SolvedHands(t, engine.Rules{}, 3, 4)
	for _, c := range []struct {
		line, stdin string
		remarks     bool
	}{
		{"query " + uneven, "", true},
		{"query --moves g7xb6 " + uneven, "", true},
		{"query -", uneven, true},
		{"query --values -", uneven + " moves g1", true},
		{"query -", lossIn26, false},
		{"query --svg " + uneven, "", true},
		{"query --hands 3,4 -", uneven, false},
		{"query --hands 3,4 --moves d6", "", false},
		{"analyze -", game, true},
		{"analyze --hands 3,4 -", game, false},
		{"play --position w,b,w,3,4", "", true},
		{"play --hands 3,4", "", false},
		{"play", "", false},
		{"uci", "position fen " + uneven + "\ngo", true},
		{"uci --hands 3,4", "position fen " + uneven + "\ngo", false},
	} {
		got := morris(t, c.stdin, append(strings.Fields(c.line), "--db", dir)...)
		if got.status != 0 || strings.Contains(got.stdout+got.stderr, "fit no even game") != c.remarks {
			t.Errorf("%+v: %+v", c, got)
		}
	}
	wantOutput(t, morris(t, uneven, "query", "--db", dir, "--json", "-"), 0, `"handicap":true`)
	wantOutput(t, morris(t, game, "analyze", "--db", dir, "--json", "-"), 0, `"handicap":true`)
	wantOutput(t, morris(t, "", "query", "--db", dir, "--moves", "d6"), 0, "add --hands 3,4")
}

func TestTheSolveThatIsProposedWorks(t *testing.T) {
	proposal := regexp.MustCompile(`morris solve --db \S+ ([^'"\n]*)(?:['"](.*)['"])?\n`)
	for line, stdin := range map[string]string{
		"uci --hands 3,4":   "go",
		"play --hands 4,3":  "",
		"analyze --men 3 -": "d6",
		"analyze -":         `[FEN "white a7 black d6 b 3 2"] d2`,
	} {
		dir := t.TempDir()
		mustRun(t, "solve", "--db", dir, "--endgames", "3")
		args := append(strings.Fields(line), "--db", dir)
		parts := proposal.FindStringSubmatch(morris(t, stdin, args...).stderr)
		if parts == nil {
			t.Fatalf("%s proposes no solve", line)
		}
		solve := append([]string{"solve", "--db", dir}, strings.Fields(parts[1])...)
		if parts[2] != "" {
			solve = append(solve, parts[2])
		}
		mustRun(t, solve...)
		if got := morris(t, stdin, args...); got.status != 0 || strings.Contains(got.stderr, "morris solve") {
			t.Errorf("%s after %v: %+v", line, solve, got)
		}
	}
}

func TestMoreMenThanTheRulesHaveAreRemarkedOnUnlessAskedFor(t *testing.T) {
	const many = "WW.BB................... w 8 8"
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	for line, stdin := range map[string]string{
		"query -": many, "query --json -": many, "query --values -": many, "analyze -": `[FEN "` + many + `"] a1`, "uci": "position fen " + many + "\ngo",
	} {
		for flag, remarks := range map[string]bool{"--cache=1MB": true, "--men=10": false} {
			if got := morris(t, stdin, append(strings.Fields(line), "--db", dir, flag)...); got.status != 0 || strings.Contains(got.stdout+got.stderr, "more than the 9 men") != remarks {
				t.Errorf("%s %s: %+v", line, flag, got)
			}
		}
	}
}
