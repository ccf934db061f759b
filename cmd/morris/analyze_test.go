package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// wantOutput checks the exit status, and that the two outputs together hold each text.
func wantOutput(t *testing.T, got outcome, status int, texts ...string) {
	t.Helper()
	if got.status != status {
		t.Errorf("the status is %d, want %d: %+v", got.status, status, got)
	}
	for _, text := range texts {
		if !strings.Contains(got.stdout+got.stderr, text) {
			t.Errorf("%q is missing from\n%s%s", text, got.stdout, got.stderr)
		}
	}
}

func TestAnalyzeCommand(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	analyze := func(stdin string, args ...string) outcome {
		return morris(t, stdin, append([]string{"analyze", "--db", dir, "--men", "3"}, args...)...)
	}
	const game = "[White \"Anna\x1b[2J\"]\n1. a7 a1 2. d7 d1 3. b6 g1xb6 0-1\n"

	wantOutput(t, analyze(game, "-"), 0, "Anna [2J against Black, 0-1", "3.   b6??         loss in 2; best was g7x", "(Black has won)")
	const why = "It allows the winning move g1xa7, with which Black leaves White with too few men at once."
	wantOutput(t, analyze(game, "-"), 0, "\n        "+why+" Line: g1xa7\n")
	wantOutput(t, analyze(game, "--json", "--explain", "-"), 0, `"explanation":{"side":"black","missed":false,"gain":"too-few-men","moves":1,"defence":"every","line":["g1xa7"],"sentence":"`+why)
	wantOutput(t, analyze(game, "--pgn", "--explain", "-"), 0, "[%why It")
	wantOutput(t, analyze(analyze(game+game, "--pgn", "-").stdout, "--summary", "-"), 0, "Totals of 2 games", "Anna [2J  2      6      2")
	wantOutput(t, analyze("[Variant \"Lasker Morris\"] d6 *"+game, "-"), exitFailure, "Lasker Morris", "game 2: Anna")
	wantOutput(t, analyze(`[FEN "white black w 9 9"] d6`, "-"), 0, "cannot judge 1 move")
	const unsolved = `[FEN "white black w 9 9"] d6 d2 * `
	wantOutput(t, analyze(unsolved, "--summary", "-"), 0, "White   1      1      unknown   -  ")
	wantOutput(t, analyze(unsolved+"\n\n"+game, "--summary", "-"), 0, "at least ")
	club := t.TempDir()
	wantOutput(t, analyze("", club), exitFailure, "has no files")
	if err := errors.Join(os.WriteFile(filepath.Join(club, "a"), []byte("a7 a1"), 0o666), os.WriteFile(filepath.Join(club, ".hidden"), []byte("a1 a1"), 0o666)); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, morris(t, "quit\n", "play", "--db", dir, "--men", "3", "--side", "both", "--resume", club), 0, "In hand: White 2, Black 2")
	if err := os.WriteFile(filepath.Join(club, "b"), []byte(game), 0o666); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, analyze("", "--summary", club), 0, "Totals of 2 games")
	wantOutput(t, morris(t, "", "play", "--db", dir, "--resume", club), exitUsage, "has 2 files")
	if err := os.Mkdir(filepath.Join(club, "old"), 0o777); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, analyze("a title", "-", club, filepath.Join(dir, "absent")), exitFailure, "no game found", "is a folder", "absent: ", "3 could not")
	wantOutput(t, analyze(game), exitUsage, "give a file")
	wantOutput(t, analyze(game, "--json", "--pgn", "-"), exitUsage, "choose one")

	path := filepath.Join(t.TempDir(), "games.txt")
	if err := os.WriteFile(path, []byte(game+"\n1. d6 d6"), 0o666); err != nil {
		t.Fatal(err)
	}
	got := analyze("", "--json", path)
	first, second, _ := strings.Cut(got.stdout, "\n")
	var report struct {
		Final, Result string
		Moves         []struct{ Best struct{ Result string } }
		White         map[string]int
	}
	if err := json.Unmarshal([]byte(first), &report); err != nil || len(report.Moves) != 6 {
		t.Fatalf("%v in %+v", err, got)
	}
	if report.Final != "WW...................BBB w 0 0" || report.Result != "loss" || report.Moves[4].Best.Result != "win" || report.White["win_to_loss"] != 1 {
		t.Errorf("got %s", first)
	}
	wantOutput(t, outcome{stdout: second, status: got.status}, exitFailure, `"game":2,"error":"game 2, line 4: Black's move 1: d6 is illegal`)
}

func TestUCICommand(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	wantOutput(t, morris(t, "position startpos moves a7 a1 d7\ngo\n", "uci", "--db", dir, "--men", "3"), 0, "score mate -8", "bestmove g7\n")
	wantOutput(t, morris(t, "isready\n", "uci", "--db", dir), 0, "early moves will not be perfect", "readyok")
	wantOutput(t, morris(t, "go\n", "uci", "--db", dbtest.Packed(t, dir, db.Results), "--men", "3"), 0, "may fail to finish", "score cp 10000")
}

func TestAnOwedCaptureListsEachManWithItsValue(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 4)
	got := morris(t, "", "query", "--db", dir, "--men", "4", "--json", "--moves", "d6 d2 f4 b4 f6 f2 b6")
	var answer struct {
		Moves []struct{ Move, Result string }
	}
	if err := json.Unmarshal([]byte(got.stdout), &answer); err != nil || len(answer.Moves) != 3 || strings.Contains(got.stdout, "unknown") {
		t.Fatalf("%v in %+v", err, got)
	}
	wantOutput(t, got, 0, `"xb4"`, `"xd2"`, `"xf2"`)
}

func TestAnalyzeNamesTheThirdRepetition(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	game := `[FEN "white a7 d7 g4 black b6 e3 d1 b"] ` + strings.Repeat("d1-g7 g4-a4 g7-d1 a4-g4 ", 2)
	wantOutput(t, morris(t, game, "analyze", "--db", dir, "-"), 0, "draw by repetition; best was ", "(draw: threefold repetition)")
	wantOutput(t, morris(t, game, "analyze", "--db", dir, "--json", "-"), 0, `"repetition":true`, `"result":"draw","over":"threefold repetition"`)
}

func TestGoodTriesHaveTheirReasons(t *testing.T) {
	const position, reason = "white a7 e4 e3 black c5 d5 e5 w", "53 of 54 replies lose, the natural "
	dir, game := dbtest.Solved(t, engine.Rules{}, 3), `[FEN "`+position+`"] e3-d7`
	for _, c := range []struct {
		args []string
		want string // or empty, for no reason
	}{
		{[]string{"query", position}, "draw; a good try: " + reason},
		{[]string{"query", position, "--json", "--rank"}, `"natural":true,"reason":"` + reason},
		{[]string{"query", position, "--json"}, ""},
		{[]string{"analyze", "-"}, "draw; a good try: " + reason},
		{[]string{"analyze", "-", "--tries=false"}, ""},
		{[]string{"analyze", "-", "--json", "--tries"}, `"try":{"replies":54,`},
		{[]string{"analyze", "-", "--pgn", "--tries"}, "[%try 53 of"},
		{[]string{"analyze", "-", "--json"}, ""},
	} {
		got := morris(t, game, append(c.args, "--db", dir)...)
		if wantOutput(t, got, 0, c.want); c.want == "" && strings.Contains(got.stdout, reason) {
			t.Errorf("%v gives a reason: %s", c.args, got.stdout)
		}
	}
}

func TestAnalyzePrintsNoEscapeCodes(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	const codes = "\x1bctitle\a\u009b2J\u202e"
	text := strings.ReplaceAll("[White \"@\"]\n[Event \"@\"]\n{@} 1. a7 {@} (1. d7 {@}) a1 (@) ; @\n*\n\n1. a7 @ *\n\n[@\n", "@", codes)
	for _, form := range []string{"--pgn", "--summary", "--threads=1"} {
		got := morris(t, text, "analyze", "--db", dir, "--men", "3", form, "-", "absent"+codes)
		if wantOutput(t, got, exitFailure, "ctitle", "1 game analysed"); strings.ContainsAny(got.stdout+got.stderr, "\x1b\a\u009b\u202e") {
			t.Errorf("%s prints %q and %q", form, got.stdout, got.stderr)
		}
	}
}

// The bytes allocated stand in for the time, since they do not depend on the machine.
func TestAnnotatingIsLinear(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	allocated := func(text string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantOutput(t, morris(t, "1. a7 "+text, "analyze", "--db", dir, "--men", "3", "--pgn", "-"), 0)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for _, note := range []string{"$1\n", "{[%value draw] a}\n", "(d7)\n"} {
		if few, many := allocated(strings.Repeat(note, 2000)), allocated(strings.Repeat(note, 20_000)); many > 20*few {
			t.Errorf("ten times as many of %q take %.0f times the memory", note, many/few)
		}
	}
}
