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

func TestPuzzlesFromGames(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	const games = "[White \"<b>Anna\"]\n1. a7 a1 2. d7 d1 3. b6 g1xb6 0-1\n\n1. a1 a7 2. d1 d7 3. b2 g7xb2 0-1\n" // the second is a mirror image
	puzzles := func(stdin string, args ...string) outcome {
		return morris(t, stdin, append([]string{"puzzles", "--db", dir, "--men", "3", "-"}, args...)...)
	}
	text := puzzles(games)
	wantOutput(t, text, 0, "White to move and win (easy): g7xd1 or g7xa1 or g1;", "; standard input #1 had 3. b6??")
	if read := replies(t, morris(t, text.stdout, "query", "--db", dir, "--json", "-")); strings.Contains(text.stdout, "#2") || len(read) != strings.Count(text.stdout, "\n") {
		t.Errorf("query reads %+v from %s", read, text.stdout)
	}
	if got := puzzles(games, "--count", "1").stdout; strings.Count(got, "\n") != 1 {
		t.Errorf("one puzzle is %s", got)
	}
	wantOutput(t, puzzles(games, "--format", "json"), 0, `"over":"fewer than three men","others":["g7xa1","g1"]`, `"mistake":{"source":"standard input #1","move":"b6","explanation":{`)
	wantOutput(t, puzzles(games, "--format", "pgn"), 0, "had 3. b6??}", "moves that win}")
	wantOutput(t, puzzles(games, "--format", "html"), 0, "White to move. In hand", "&lt;b&gt;Anna, standard input #1", "Also right: <span>g7xa1", "b6?? It allows the winning move g1xa7, with which")
	wantOutput(t, puzzles(games, "--format", "html", "--language", "de"), 0, `lang="de"`, "Weiß zieht und gewinnt <small>(leicht)", "Weiß am Zug. Vorrat: Weiß 1, Schwarz 1.", "3. g7xd1</b> ist ein Zug, der gewinnt.",
		"b6?? Das erlaubt den Gewinnzug g1xa7, mit dem Schwarz sofort Weiß den entscheidenden Stein nimmt.")
	wantOutput(t, puzzles(games+"\n1. d6 d6 *"), exitFailure, "had 3. b6??", "1 could not be read")
	wantOutput(t, puzzles(games, "--theme", "double-mill"), exitFailure, "no mistake in 2 games")
	wantOutput(t, puzzles(games, "--seed", "2"), exitUsage, "--seed needs")
	wantOutput(t, puzzles(games, "--language", "de"), exitUsage, "--language needs --format html")
	for language, want := range map[string]string{"en": "(The game is over: fewer than three men.)", "de": "(Die Partie ist aus: weniger als drei Steine.)"} {
		wantOutput(t, mustRun(t, "puzzles", "--db", dir, "--count", "1", "--plies", "3", "--format", "html", "--language", language), 0, want)
	}
}
