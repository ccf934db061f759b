package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestPlayCommand(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	play := func(typed string, args ...string) outcome {
		return morris(t, strings.ReplaceAll(typed, ";", "\n"), append([]string{"play", "--db", dir, "--seed", "1"}, args...)...)
	}
	const threat = "white a7 d7 black a1 b 1 2"

	wantOutput(t, play("hint;moves;d1", "--position", threat), 0, ">   g7          loss in 16\n>", "loss in 2", "White plays g7x", "White has won", " 1-0\n")
	wantOutput(t, play("d1;a4;undo;undo;g7", "--position", threat), 0, "the game is over", "no move to take back", "1... g7 2. ")
	wantOutput(t, play("draw"), 0, "drawn: agreement")
	wantOutput(t, play("resign", "--position", threat, "--side", "white"), 0, "Black plays g7.", "1... g7 0-1")
	wantOutput(t, play("draw;level 9;level club", "--position", "white a7 d7 a4 black c3 e5 b 0 1"), 0, "White plays on", "unknown level", "now club")
	wantOutput(t, play("A7;a7;what;a1;d7;d1;g7;g7;a1;board;quit;undo", "--side", "both"), 0,
		"a7 is occupied", "neither a move", "takes one of a1 d1", "no man on g7", "MFEN/1.0", "3. g7xa1 1-0")
	wantOutput(t, play(strings.Repeat("a7 d7;a1d1;d7-a7;d1 - a1;", 2), "--side", "both", "--position", "white a7 b6 c5 black a1 b2 c3 w"), 0,
		"drawn: threefold repetition", " 1/2-1/2\n")
	wantOutput(t, play("", "--men", "9"), exitFailure, "morris solve")
	wantOutput(t, play("", "--side", "red"), exitUsage, "white, black or both")

	first, second := filepath.Join(t.TempDir(), "first.pgn"), filepath.Join(t.TempDir(), "second game.pgn")
	wantOutput(t, play("a7;a1;d7", "--side", "both", "--save", first), 0, "The game is in "+first)
	wantOutput(t, play("d6", "--save", first), exitFailure, "exists already")
	wantOutput(t, play("save "+first+";save "+second+";d1", "--resume", first), 0, "exists already", "White has won")
	for path, want := range map[string]string{first: "1. a7 a1 2. d7 *", second: "1. a7 a1 2. d7 d1 3. g7x"} {
		if text, err := os.ReadFile(path); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s holds %q, %v; want %q", path, text, err, want)
		}
	}
	wantOutput(t, morris(t, "", "analyze", "--db", dir, second), 0, "Morris (perfect) against Human, 1-0")
}
