package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

var plainForm = regexp.MustCompile(`[WB.]{24}[ ,][wb][ ,]\d+[ ,]\d+( x+)?( \d+\b)?`)

// positionsIn finds the plain forms in any output, with none of the product's parsers.
func positionsIn(output string) []string {
	all := plainForm.FindAllString(output, -1)
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], ",", " ")
	}
	return all
}

func randomPlay(t *testing.T, random *rand.Rand, rules engine.Rules, men int) *record.Game {
	start := engine.Start(men)
	if men > engine.MinMen {
		start.Hand[random.IntN(2)] -= uint8(random.IntN(2))
	}
	g, err := engine.NewGame(rules, start)
	for steps := random.IntN(30); err == nil && steps > 0 && !g.Outcome().Over; steps-- {
		moves := rules.Moves(g.Position())
		err = g.Play(rules.Steps(g.Position(), moves[random.IntN(len(moves))])[0])
	}
	if err != nil {
		t.Fatal(err)
	}
	return &record.Game{Game: *g}
}

func TestEveryOutputIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 3))
	for _, rules := range []engine.Rules{{}, {DrawLimit: 10}, {Board: engine.DiagonalBoard}, {Lasker: true}} {
		dir := dbtest.Solved(t, rules, 3)
		output := func(stdin string, args ...string) string {
			t.Helper()
			got := morris(t, stdin, append(args, "--db", dir)...)
			if got.status != 0 || got.stdout == "" {
				t.Fatalf("%v: %s gives %+v", rules, stdin, got)
			}
			return got.stdout
		}
		check := func(text string, want ...string) {
			t.Helper()
			var got []string
			for _, r := range replies(t, outcome{stdout: output(text, "query", "--json", "-")}) {
				got = append(got, r.Position)
			}
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Fatalf("%v: %s\ngives %q, want %q", rules, text, got, want)
			}
		}
		seed := fmt.Sprint(random.Uint32())
		for _, line := range []string{
			"export --sample 30 --seed " + seed, "export --best-moves --sample 30 --seed " + seed, "export --format jsonl --best-moves --sample 30 --seed " + seed,
			"export --games beginner --sample 30 --best-moves --good-moves --move-values --seed " + seed,
			"export --games beginner --sample 30 --format jsonl --good-moves --move-values --seed " + seed,
			"find", "find --json --result win", "stats --longest",
		} {
			text := output("", strings.Fields(line)...)
			check(text+text, positionsIn(text+text)...)
			if _, rows, _ := strings.Cut(text, "\n"); strings.HasPrefix(line, "export") { // as tail or shuf leaves them
				check(rows, positionsIn(rows)...)
			}
		}
		for range 12 {
			g := randomPlay(t, random, rules, 3+random.IntN(2)*random.IntN(rules.Men()-2))
			p := g.Position().String()
			for _, line := range []string{"query", "query --line --notation fen", "query --notation mfen", "query --json --line"} {
				text := output("", append(strings.Fields(line), p)...)
				check(text+text, p, p)
				if got := queryJSON(t, dir, text).Position; got != p {
					t.Fatalf("%v: as an argument, %s gives %s", rules, text, got)
				}
			}
			if g.PositionAt(0) == engine.Start(3) {
				_, board, _ := strings.Cut(output("quit\n", "play", "--side", "both", "--position", p), "\n7 ")
				board, _, _ = strings.Cut(board, ">")
				check("7 "+board[:strings.LastIndex(board, "\n")], p)
			}
			check(output(g.PGN(), "analyze", "--json", "-"), p)
			annotated := output(g.PGN(), "analyze", "--pgn", "-")
			if again := output(annotated, "analyze", "--pgn", "-"); again != annotated {
				t.Fatalf("%v: %s becomes %s", rules, annotated, again)
			}
			check(wrongLine(g.Position(), db.Value{Result: db.Draw}, db.Value{Result: db.Win, Plies: 3, Distance: db.ToEnd}), p)
		}
	}
}

func TestTheLongestGameIsReadBackWithItsAnalysis(t *testing.T) {
	const start = "white a7 b6 c5 black a1 b2 c3 w"
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	game := fmt.Sprintf("[FEN %q]\n%s", start, strings.Repeat("a7-d7 a1-d1 d7-a7 d1-a1\n", 25_000))
	annotated := morris(t, game, "analyze", "--db", dir, "--pgn", "-")
	g, err := record.ReadOne(t.Context(), strings.NewReader(annotated.stdout), record.Options{})
	if err != nil || g.Plies() != 100_000 {
		t.Errorf("%d bytes of PGN give %v; %s", len(annotated.stdout), err, annotated.stderr)
	}
	wantOutput(t, morris(t, game+"a7-d7", "analyze", "--db", dir, "-"), exitFailure, "100000 plies")
}

func TestUsersNameTheirOwnNumbering(t *testing.T) {
	const rings = "a7,d7,g7,g4,g1,d1,a1,a4,b6,d6,f6,f4,f2,d2,b2,b4,c5,d5,e5,e4,e3,d3,c3,c4"
	const want = "W.............B......... w 8 8"
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	for _, args := range [][]string{
		{"--points", rings, "W..B.................... w 8 8"}, {"--points", rings, "--moves", "0 3"}, {"--points", rings, "1 4"},
		{"--first-point", "0", "--moves", "0 14"}, {"-1,0,-1,-1,1" + strings.Repeat(",-1", 19) + ",0,0,0,1,1,1,1,1,False,2,0,0,2,malom2"},
	} {
		if got := queryJSON(t, dir, args...).Position; got != want {
			t.Errorf("%v gives %s", args, got)
		}
	}
	var report struct{ Final string }
	got := morris(t, "1. 1 3", "analyze", "--db", dir, "--json", "--points", rings, "--first-point", "0", "-")
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || report.Final != ".W............B......... w 8 8" {
		t.Errorf("%+v", got)
	}
	wantOutput(t, morris(t, "", "query", "--db", dir, "--points", "a7,d7"), exitUsage, "--points", "lacks g7")
	wantOutput(t, morris(t, "d6", "analyze", "--db", dir, "--first-point", "2", "-"), exitUsage, "choose 0 or 1")
}

func TestQueryHintsAtTheGameThatIsSolved(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	wantOutput(t, morris(t, "", "query", "--db", dir, "--moves", "d6 d2"), 0, "unknown", "add --men 3")
	wantOutput(t, morris(t, "d6 d2", "query", "--db", dir, "--json", "-"), 0, `"hint"`, "add --men 3")
	for _, args := range [][]string{{"--men", "3", "d6 d2"}, {"--men", "4", "--moves", "d6"}, {"--moves", "d6 d2 f4 b4 a1 a4 g7"}} {
		if got := mustRun(t, append([]string{"query", "--db", dir}, args...)...); strings.Contains(got.stdout, "add --men") {
			t.Errorf("%v gives %s", args, got.stdout)
		}
	}
	wantOutput(t, morris(t, "", "query", "--db", dir, "--men", "3", lossIn26), exitUsage, "does not go with a position")
}

func TestQuerySaysThatAFENIsOfAFinishedGame(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	wantOutput(t, morris(t, "", "query", "--db", dir, "O*O*O***/@*@*@***/******** w o ? 3 0 3 0 0 0 0 30"), 0, "the game is over")
}
