package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A tour takes one small game through every command.
type tour struct {
	rules, start string // as flags
	opening      string // moves that the standard game does not allow, after which the mover wins
	sector       string // in which they end
	says         string // what play says along the way
	tag          string // that a record needs
	option       string // that the engine declares

	t       *testing.T
	dir     string
	visited map[string]bool
}

func TestEveryCommandTakesLaskerMorrisAHandicapAndAPass(t *testing.T) {
	for name, c := range map[string]tour{
		"lasker": { // with four men, so that White slides while Black flies
			rules: "lasker", start: "--hands=4,3", opening: "d6 a1 d6-d7 a1-e3 a7 b4", sector: "2-2-2-1",
			says: "Black to place or move, and may fly", tag: `[Variant "Lasker Morris"]`, option: "MayMoveInPlacingPhase type check default true",
		},
		"pass": {
			rules: "standard+no-flying+blocked-passes", start: "--hands=4,3", sector: "4-3-0-0",
			opening: "g7 a7 d6 d7 b4 a4 a1 pass g7-g4 d7-g7 g4-f4 g7-d7 b4-b6 d7-g7",
			says:    "Black cannot move", tag: " a1 pass ", option: "StalemateAction type spin default 1 ",
		},
		"handicap": {
			rules: "standard", start: "--hands=3,4", opening: "a7 b2 e5 d2 c4 e3 c4-g4", sector: "3-3-1-0",
			says: "White to move, and may fly to any empty point. In hand: White 0, Black 1.", tag: " w p p 0 3 0 4 ", option: "PiecesCount type spin default 4 ",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.t, c.dir, c.visited = t, t.TempDir(), map[string]bool{}
			c.run("", "solve", c.start, "--rules", c.rules)
			wantText(t, c.run("", "rules"), c.rules+":")
			won := replies(t, outcome{stdout: c.run("", "query", c.start, "--json", "--line", "--moves", c.opening)})[0]
			if won.Result != "win" || len(won.Line) != won.Plies {
				t.Fatalf("the opening ends in %+v", won)
			}
			c.list()
			c.pass()
			c.puzzles()
			c.play(won)
			c.serve(won)
			c.check(won)
			c.pack(won)
			for _, command := range commands {
				if !c.visited[command.name] {
					t.Errorf("the tour leaves out %s", command.name)
				}
			}
		})
	}
}

// run returns the output of a command, which reads the game's folder unless its flags name another database.
func (c tour) run(stdin, command string, args ...string) string {
	c.t.Helper()
	c.visited[command] = true
	got := morris(c.t, stdin, slices.Concat([]string{command, "--db", c.dir}, args)...)
	if got.status != 0 {
		c.t.Fatalf("%s %v: %+v", command, args, got)
	}
	return got.stdout
}

// list checks that query reads what the listing commands print, and finds the same values.
func (c tour) list() {
	wantText(c.t, c.run("", "stats"), c.sector, "with men in hand")
	c.visited["compare"] = true // which takes no --db
	wantText(c.t, mustRun(c.t, "compare", c.start, c.dir, c.dir).stdout, c.sector, " rules, 0 of ")
	for _, line := range []string{"find --json --result win --sector " + c.sector, "export --format jsonl --sample 200"} {
		args := strings.Fields(line)
		listed := c.run("", args[0], args[1:]...)
		want, got := replies(c.t, outcome{stdout: listed}), replies(c.t, outcome{stdout: c.run(listed, "query", "--json", "-")})
		if len(want) < 20 || !slices.EqualFunc(want, got, sameValue) {
			c.t.Errorf("%s gives %+v, but query %+v", line, want, got)
		}
	}
}

// pass checks that the commands give a pass as the one move where the opening has one.
func (c tour) pass() {
	moves, _, passes := strings.Cut(c.opening, " pass")
	if !passes {
		return
	}
	blocked := replies(c.t, outcome{stdout: c.run("", "query", c.start, "--json", "--moves", moves)})[0]
	if len(blocked.Moves) != 1 || blocked.Moves[0].Move != "pass" || blocked.Moves[0].Result != blocked.Result {
		c.t.Errorf("the blocked side has %+v", blocked)
	}
	wantText(c.t, c.run("", "query", "--svg", "--values", blocked.Position), "Black to ")
	wantText(c.t, c.run("position startpos moves "+moves+"\ngo", "uci", c.start), "bestmove pass\n")
	wantText(c.t, c.run("", "play", "--position", blocked.Position, "--side", "white"), "Black plays pass.")
	wantText(c.t, c.run("", "export", "--sector", "3-4", "--move-values"), ",pass:")
	wantText(c.t, c.run(c.run("", "find", "--sector", "3-4", "--pattern", "white a7 d7 a4 black g7 d6 b4 a1"), "query", "-"), "  pass ")
	path := filepath.Join(c.t.TempDir(), "pass.proof")
	c.run("", "prove", blocked.Position, "--out", path)
	wantText(c.t, mustRun(c.t, "prove", "--check", path).stdout, "one with no move passes")
}

// puzzles checks that analyze finds no mistake in the solutions, and that query draws a diagram of the game.
func (c tour) puzzles() {
	analysis := c.run(c.run("", "puzzles", "--count", "2", "--grade", "easy", "--format", "pgn"), "analyze", "--json", "-")
	if strings.Count(analysis, `"final"`) != 2 || strings.Contains(analysis, `"mistake":true`) {
		c.t.Errorf("the puzzles' analysis is %s", analysis)
	}
	wantText(c.t, c.run("", "query", c.start, "--svg", "--values", "--moves", c.opening), "<svg ", ">+", " wins in ")
}

func sameValue(a, b reply) bool {
	return a.Position == b.Position && a.Result == b.Result && a.Plies == b.Plies
}

// play types the opening at the prompt, and lets Morris win the saved game, both there and as an engine.
func (c tour) play(won reply) {
	saved := filepath.Join(c.t.TempDir(), "game.pgn")
	wantText(c.t, c.run(strings.ReplaceAll(c.opening, " ", "\n"), "play", c.start, "--side", "both", "--save", saved), c.says)
	wantText(c.t, string(mustRead(c.t, saved)), c.tag)
	wantText(c.t, c.run("", "openings", c.start, "--plies", "14", "--traps", "1", "--tsv", saved), "\t"+c.sector+"\twin\t")
	wantText(c.t, c.run("", "analyze", "--json", saved), `"final":"`+won.Position+`","result":"win"`, `"mistake":true`)
	loser := map[bool]string{true: "black", false: "white"}[strings.Contains(won.Position, " w ")]
	wantText(c.t, c.run("", "play", "--resume", saved, "--side", loser), " has won")
	landing, _, _ := strings.Cut(won.Line[0], "x")
	wantText(c.t, c.run("uci\nposition startpos moves "+c.opening+"\ngo", "uci", c.start), c.option, "score mate 1 ", "bestmove "+landing+"\n")
}

func (c tour) serve(won reply) {
	c.visited["serve"] = true
	ctx, interrupt := context.WithCancel(c.t.Context())
	output, stdout := io.Pipe()
	go func() {
		run(ctx, []string{"serve", "--db", c.dir, "--port", "0"}, newStreams(strings.NewReader(""), stdout, stdout))
		stdout.Close()
	}()
	defer func() {
		interrupt()
		_, _ = io.Copy(io.Discard, output) // which ends when the server has
	}()
	line, _ := bufio.NewReader(output).ReadString('\n')
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(line) + c.rules + "?fen=" + url.QueryEscape(won.Position))
	if err != nil {
		c.t.Fatalf("serve printed %q: %v", line, err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // a part would fail below
	wantText(c.t, string(body), fmt.Sprintf(`{"category":"win","dtm":%d,`, won.Plies), `"san":"`+won.Line[0])
}

// check has the two checkers, which state the rules afresh, confirm the values.
func (c tour) check(won reply) {
	wantText(c.t, c.run("", "verify"), "So it is proved")
	if named, largest := c.run("", "fingerprint", c.start), c.run("", "fingerprint"); named != largest || !strings.HasPrefix(named, c.rules+", hands ") {
		c.t.Errorf("the fingerprint is %s, and without flags %s", named, largest)
	}
	for _, root := range [][]string{{c.start}, {won.Position}} {
		path := filepath.Join(c.t.TempDir(), "game.proof")
		c.run("", "prove", append(root, "--out", path)...)
		value := replies(c.t, outcome{stdout: c.run("", "query", append(root, "--json")...)})[0]
		wantText(c.t, mustRun(c.t, "prove", "--check", path).stdout, "Proved from the rules alone", value.Position, value.Result)
	}
}

func (c tour) pack(won reply) {
	emptyWorker(c.t)
	for _, kind := range []string{"exact", "play", "results"} {
		path := filepath.Join(c.t.TempDir(), kind+".pack")
		c.run("", "pack", "--kind", kind, "--out", path)
		wantText(c.t, c.run("", "verify", "--db", path, "--against", c.dir), "agrees with", "stored cells")
		if got := queryJSON(c.t, path, won.Position); got.Result != "win" || kind == "exact" && !sameValue(got, won) {
			c.t.Errorf("the pack of the kind %s gives %+v, want %+v", kind, got, won)
		}
		wantText(c.t, c.run("", "site", "--db", path, "--out", c.t.TempDir()), "a site for the "+c.rules+" rules")
	}
}
