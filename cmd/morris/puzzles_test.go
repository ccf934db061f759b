package main

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestPuzzles(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	puzzles := func(args ...string) outcome {
		return morris(t, "", append([]string{"puzzles", "--db", dir, "--count", "3"}, args...)...)
	}
	text, listed := puzzles().stdout, puzzles("--format", "JSON").stdout
	want := replies(t, morris(t, text, "query", "--db", dir, "--json", "-"))
	if got := replies(t, morris(t, listed, "query", "--db", dir, "--json", "-")); len(want) != 3 || !slices.EqualFunc(got, want, sameValue) {
		t.Fatalf("query reads %+v from %s, and %+v from %s", want, text, got, listed)
	}
	page, pgn := puzzles("--format", "html").stdout, puzzles("--format", "pgn").stdout
	for i, line := range slices.Collect(strings.Lines(listed)) {
		var p puzzleFields
		if err := json.Unmarshal([]byte(line), &p); err != nil || p.Number != i+1 || p.Result != want[i].Result || p.Solution != want[i].Moves[0].Move || p.Themes == nil {
			t.Fatalf("%s does not fit %+v: %v", line, want[i], err)
		}
		wantText(t, text, p.Task+" ("+p.Grade, ": "+p.Solution+"\n")
		wantText(t, page, p.Task, p.Position, p.Solution+"</b>", "standard&#43;no-flying")
		wantText(t, pgn, "{"+p.Task+"}", p.Solution+"!")
	}

	for line, says := range map[string]string{
		"--count 0":                   "from 1 to 10000",
		"--format pdf":                "choose text, json, pgn or html",
		"--theme blockade,fork":       "choose double-mill, blockade, sacrifice, zugzwang or only-draw",
		"--grade=":                    "choose easy, medium, hard or master",
		"--plies 0":                   "from 1 to 99",
		"--plies 4":                   "odd number",
		"--plies 3 --theme Only-Draw": "does not go with the theme only-draw",
	} {
		if got := puzzles(strings.Fields(line)...); got.status != exitUsage || !strings.Contains(got.stderr, says) {
			t.Errorf("%s: got %+v, want %q", line, got, says)
		}
	}
	if got := puzzles("--theme", "double-mill"); got.status != exitFailure || got.stdout != "" || !strings.Contains(got.stderr, "500 games gave 0 of the 3") {
		t.Errorf("three men have no double mill, but: %+v", got)
	}
}
