package main

import (
	"path/filepath"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

const lossIn26 = ".WW....B.B....B........W b 0 0"

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%s", part, got)
		}
	}
}

func TestSolveAndQueryTheDefaultFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("MORRIS_HOME", home)
	wantText(t, morris(t, "", "query").stderr, "no database", "morris solve")
	wantText(t, mustRun(t, "solve", "--men", "3").stdout, "White wins in 23 plies", filepath.Join(home, "standard"))
	wantText(t, mustRun(t, "solve", "--men", "3", "--no-flying").stdout, "a side: draw", filepath.Join(home, "standard+no-flying"))
	wantText(t, mustRun(t, append([]string{"query"}, strings.Fields(lossIn26)...)...).stdout, "7  .-----------W-----------W", "White wins in 26 plies", "loss in 26")
	wantText(t, mustRun(t, "query", "--no-flying", "--men", "3").stdout, "White to move: draw")
}

func TestUnknownPositionsSayHowToSolveThem(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	for _, position := range []string{"white a7 d7 g7 a1 black b6 d6 f4 e3 w x", "white a7 d7 g1 black b6 d6 f4 w 1 1", "white a7 d7 g1 black b6 w 0 3"} {
		got := queryJSON(t, dir, position)
		if got.Result != "unknown" || len(got.Moves) == 0 || !strings.HasSuffix(got.Solve, "--position '"+got.Position+"'") {
			t.Errorf("%+v", got)
		}
		mustRun(t, "solve", "--db", dir, "--position", got.Position)
		if got = queryJSON(t, dir, position); got.Result == "unknown" || got.Moves[0].Result != got.Result || got.Moves[0].Plies != got.Plies {
			t.Errorf("after solving: %+v", got)
		}
	}
}

func TestBatchGoesOnPastBadLines(t *testing.T) {
	input := "\uFEFFMy endings, 2026\r\n```\r\nPosition\r\n\r\n" + strings.ToUpper(lossIn26) + " # Gasser\r\nNot a position\r\n" + strings.Repeat("W", 1<<16) + "\r\n" + lossIn26
	got := morris(t, input, "query", "--db", dbtest.Solved(t, engine.Rules{}, 3), "--json", "-")
	all := replies(t, got)
	if got.status != exitFailure || len(all) != 4 || all[0].Plies != 26 || all[1].Error == "" || all[2].Error == "" || all[3].Plies != 26 {
		t.Errorf("%+v", got)
	}
}

func TestTheLineEndsTheGame(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	line := queryJSON(t, dir, "--line", lossIn26).Line
	_, printed, _ := strings.Cut(mustRun(t, "query", "--db", dir, "--line", lossIn26).stdout, "Perfect play:")
	for _, moves := range []string{strings.Join(line, " "), printed} {
		if end := queryJSON(t, dir, lossIn26, "--moves", moves); len(line) != 26 || end.Result != "loss" || len(end.Moves) != 0 {
			t.Errorf("%s ends in %+v", moves, end)
		}
	}
}

func TestTheCounterMatters(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{DrawLimit: 10}, 3)
	found := replies(t, mustRun(t, "find", "--db", dir, "--sector", "3-3", "--result", "win", "--plies", "5", "--json"))[0].Position
	for counter, want := range map[string]string{" 5": "win", " 6": "draw"} {
		if got := queryJSON(t, dir, found+counter); got.Result != want || got.Moves[0].Result != want || (got.Distance == "capture") != (want == "win") {
			t.Errorf("want a %s: %+v", want, got)
		}
	}
	if got := queryJSON(t, dir, "--men", "3", "--moves", "d6 d2 f4"); !strings.HasSuffix(got.Position, " b 1 2 3") {
		t.Errorf("three placements give %s", got.Position)
	}
	open := dbtest.Solved(t, engine.Rules{}, 3)
	if short, long := queryJSON(t, open, lossIn26), queryJSON(t, open, lossIn26+" 30"); short.Warning != "" || long.Warning == "" {
		t.Errorf("the warnings are %q and %q", short.Warning, long.Warning)
	}
}

func TestStatsAndFind(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	wantText(t, mustRun(t, "stats", "--db", dir).stdout, "140,621", "269", "28,736", "wins in 26 plies")
	wantText(t, mustRun(t, "stats", "--db", dir, "--tsv").stdout, "mover\topponent\t", "3\t3\t0\t0\tdraw\t0\t", "\t269\n")
	longest, _, _ := strings.Cut(strings.Split(mustRun(t, "stats", "--db", dir, "--longest").stdout, "\n")[1], "3-3")
	if got := queryJSON(t, dir, longest); got.Plies != 26 {
		t.Errorf("the longest is %+v", got)
	}
	find := func(args ...string) []reply {
		listed := mustRun(t, append([]string{"find", "--db", dir, "--sector", "3-3"}, args...)...).stdout
		all := replies(t, morris(t, listed, "query", "--db", dir, "--json", "-"))
		if len(all) == 0 {
			t.Errorf("%v finds nothing", args)
		}
		return all
	}
	if draws := find("--result", "draw", "--limit", "0"); len(draws) != 269 {
		t.Errorf("%d draws", len(draws))
	}
	for _, r := range find("--only-move", "--plies", "3-15", "--pattern", "white d6 black a1 empty a7") {
		if r.Plies < 3 || r.Plies > 15 || r.Moves[0].Result != "win" || r.Moves[1].Result == "win" || r.Position[:1]+r.Position[4:5]+r.Position[21:22] != ".WB" {
			t.Errorf("%+v", r)
		}
	}
	for _, r := range find("--zugzwang", "--result", "loss") {
		if passed := queryJSON(t, dir, strings.Replace(r.Position, " w ", " b ", 1)); r.Result != "loss" || passed.Result == "win" {
			t.Errorf("%s is no zugzwang", r.Position)
		}
	}
}

func TestBadCommandLines(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	for line, want := range map[string]string{
		"solve --men 2":                    "from 3 to 12",
		"solve --men 13":                   "from 3 to 12",
		"solve --men 3 --endgames 3":       "do not go together",
		"solve --threads 0":                "--threads",
		"solve --memory lots":              "such as 500MB",
		"solve --men 3 --rules wmd":        "cannot be mixed",
		"solve --rules chess":              "unknown rules",
		"solve --draw-limit 127":           "126",
		"solve --position WWW":             "24",
		"solve 5":                          "unexpected",
		"query --moves d6,d6":              "occupied",
		"query --values --json -":          "do not go together",
		"query --after":                    "needs --json",
		"query --threads 2 -":              "needs --values",
		"query --no-flying":                "holds the standard rules",
		"query white a7 black a7 w 8 8":    "both sides",
		"stats --tsv --longest":            "do not go together",
		"find --result maybe":              "win, draw or loss",
		"find --plies 9-3":                 "rising range",
		"find --pattern a7":                "lists",
		"find --sector 5-5":                "not solved",
		"find --sector 3-3-0-1":            "not solved",
		"find --sector 3-12-0-1":           "no sector",
		"query --hands 4":                  "two numbers",
		"analyze --hands 4,13 -":           "from 3 to 12",
		"uci --hands 2,4":                  "from 3 to 12",
		"play --hands 4,3 --men 3":         "do not go together",
		"play --hands 4,3 --position w":    "do not go together",
		"query --hands 4,3 w b w 3 3":      "does not go with a position",
		"rules --rules morabaraba --cache": "needs an argument",
	} {
		args := strings.Fields(line)
		if got := morris(t, "", append([]string{args[0], "--db", dir}, args[1:]...)...); got.status == 0 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: want an error with %q: %+v", line, want, got)
		}
	}
	wantText(t, mustRun(t, "rules").stdout, "standard", "wmd", "tournament", "morabaraba")
	wantText(t, mustRun(t, "rules", "--rules", "wmd", "--draw-limit", "50").stdout, "wmd+limit-50", "take two", "50 plies")
}

func TestTheLineGoesOnWithTheGamesNumbers(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	for want, args := range map[string][]string{
		"Perfect play:\n  2... g7  3. ": {"--moves", "a7 a1 d7"},
		"Perfect play:\n  3. g7x":       {"a7 a1", "--moves", "d7 d1"},
		"Perfect play:\n  3. x":         {"--moves", "a7 a1 d7 d1 g7"},
	} {
		wantText(t, mustRun(t, append([]string{"query", "--db", dir, "--men", "3", "--line"}, args...)...).stdout, want)
	}
}

func TestALineWithoutDistancesIsNotCalledPerfect(t *testing.T) {
	pack := dbtest.Packed(t, dbtest.Solved(t, engine.Rules{}, 3), db.Play)
	rough := mustRun(t, "query", "--db", pack, "--men", "3", "--line").stdout
	if wantText(t, rough, "One way to the end:", "longest defence"); strings.Contains(rough, "Perfect") {
		t.Error(rough)
	}
	if again := morris(t, rough, "query", "--db", pack, "--json", "-"); len(replies(t, again)) != 1 || again.status != 0 {
		t.Errorf("read back, it gives %+v", again)
	}
	wantText(t, queryJSON(t, pack, "--men", "3", "--line").Warning, "longest defence")
	wantText(t, mustRun(t, "query", "--db", pack, "--men", "3", "--line", "--svg").stdout, "One way to the end")
	wantText(t, mustRun(t, "query", "--db", pack, "--line", lossIn26).stdout, "Perfect play:")
}
