package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestOpenings(t *testing.T) {
	dir, club := dbtest.Solved(t, engine.Rules{}, 3), t.TempDir()
	for name, text := range map[string]string{
		"a.txt":   "1. d6 a1 2. d1 g4 1-0\n",
		"b.txt":   "\uFEFF1. D2 A7 2. D7 G4\r\n", // the same, upside down
		".hidden": "no game",
	} {
		if err := os.WriteFile(filepath.Join(club, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	openings := func(args ...string) string {
		return mustRun(t, append([]string{"openings", "--db", dir, "--men", "3", "--traps", "0"}, args...)...).stdout
	}
	wantText(t, openings("--repertoire", "black", "--moves", "d6 a1 d7", "--plies", "0"), "\n  play d5\n", "\n2... d5: ")
	wantText(t, openings("--plies", "3"), " 428 ", "\n1. d6: ", "also reached by 1. ")
	wantText(t, openings("--moves", "d6 a1 d7", "--plies", "1"), "\n1. d6 a1 2. d7: ", "holds out longer than d5", "\n2... d5: White wins in 9 plies",
		"White wins with 3 of 20 moves: f6 in 9, b6 in 13, a7 in 15", "White loses with 17 of 20 moves: g7 in 22, ")
	wantText(t, openings("--position", "white d6 d7 black a1 b 1 2", "--moves", "g4", "--plies", "1", "--pgn"), `[FEN "`, "(2. d5xa1 {[%value win in 1]})")
	wantText(t, openings("--plies", "4", club), "2 games: 1 won by White, 1 with no result; thrown away: 2 by White", "b.txt, game 1, by 2. d7??: loss in 24; best was d1: win in 11 (the game's d7 is this line's d1)")
	if rows := strings.Count(openings("--list", "mistakes", "--tsv", club), "\n"); rows != 3 {
		t.Errorf("the two mistakes take %d rows", rows)
	}
	if got := openings("--list", "decided", "--tsv"); strings.Contains(got, "\tdraw\t") || !strings.Contains(got, "\twin\t") {
		t.Errorf("the decided lines are %s", got)
	}

	got := morris(t, "d6 d6 *\nd6 d2 *\nb6 b4 *\n", "openings", "--db", dir, "--men", "3", "--moves", "d6", "-")
	if wantText(t, got.stdout+got.stderr, "1 game: ", "standard input: game 1", "leaves out 1 game", "1 could not be read"); got.status != exitFailure {
		t.Errorf("a bad game among good ones gives %+v", got)
	}
	wantText(t, morris(t, "", "openings", "--db", dir, "--men", "3", t.TempDir()).stderr, "has no files")
	for line, want := range map[string]string{
		"":                          "give --men or --hands; to solve this one: morris solve",
		"--men 3 --plies 41":        "from 0 to 40",
		"--men 3 --list lost":       "choose all, decided or mistakes",
		"--men 3 --list mistakes":   "needs games",
		"--men 3 --min-games 2":     "needs games",
		"--men 3 --tsv --pgn":       "do not go together",
		"--pgn --list decided":      "--list all",
		"--men 3 d6":                "moves with --moves",
		"--men 3 absent.pgn":        "no game could be read",
		"--men 3 --position absent": "cannot read the position",
	} {
		got := morris(t, "", append([]string{"openings", "--db", dir}, strings.Fields(line)...)...)
		if got.status == 0 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}

func TestStatsGivesPercentagesAndPlots(t *testing.T) {
	wantText(t, strings.Join(strings.Fields(mustRun(t, "stats", "--db", fourMenPack).stdout), " "), "3-3-0-0 140,621 82.9% 269 0.2% 28,736 16.9%")
	wantText(t, mustRun(t, "stats", "--db", fourMenPack, "--svg", "results").stdout, "<svg ", "83/&lt;1/17")
	wantText(t, mustRun(t, "stats", "--db", fourMenPack, "--svg", "distances").stdout, "<svg ", "plies to the end")
	if got := morris(t, "", "stats", "--svg", "plot.svg"); got.status != exitUsage || !strings.Contains(got.stderr, "results or distances") {
		t.Errorf("a file's name for a plot gives %+v", got)
	}
}
