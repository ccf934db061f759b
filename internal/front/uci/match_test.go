package uci_test

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/front/uci"
)

// A runner talks to an engine through pipes, as Sanmill's match runner does.
type runner struct {
	t        *testing.T
	rules    engine.Rules
	start    engine.Position
	commands io.Writer
	replies  *bufio.Scanner
}

func startEngine(t *testing.T, d *db.DB) *runner {
	in, commands := io.Pipe()
	replies, out := io.Pipe()
	done := make(chan error)
	go func() {
		err := uci.Engine{DB: d, Start: d.Start(), Seed: 1}.Serve(in, out)
		in.Close()
		out.Close()
		done <- err
	}()
	t.Cleanup(func() {
		commands.Close()
		replies.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	r := &runner{t, d.Rules(), d.Start(), commands, bufio.NewScanner(replies)}
	r.ask("uci", "uciok")
	return r
}

// ask sends commands, and returns what follows a word in the first reply that starts with it.
func (r *runner) ask(commands, word string) string {
	if _, err := fmt.Fprintln(r.commands, commands); err != nil {
		r.t.Fatal(err)
	}
	for r.replies.Scan() {
		if rest, found := strings.CutPrefix(r.replies.Text(), word); found {
			return strings.TrimSpace(rest)
		}
	}
	r.t.Fatalf("no %s after %s", word, commands)
	return ""
}

// play referees one game against an opponent that searches so many plies, and returns the engine's result.
func (r *runner) play(side engine.Color, depth int, random *rand.Rand) db.Result {
	r.ask("ucinewgame\nisready", "readyok")
	game, position := play.NewGame(r.rules, r.start), "position startpos moves"
	game.NoProgressLimit = 100
	for !game.Outcome().Over {
		var steps []engine.Move
		if p := game.Position(); p.Turn == side {
			step, err := engine.ParseMove(r.ask(position+"\ngo", "bestmove"))
			if err != nil || step.To != engine.NoPoint && step.Takes != 0 {
				r.t.Fatalf("%s gives %v, %v; want one step", position, step, err)
			}
			steps = append(steps, step)
		} else {
			steps = r.rules.Steps(p, play.Search(r.rules, p, r.rules.Moves(p), depth, random))
		}
		for _, step := range steps {
			if err := game.Play(step); err != nil {
				r.t.Fatalf("%s: %v", position, err)
			}
			position += " " + step.String()
		}
	}
	switch outcome := game.Outcome(); {
	case outcome.Drawn:
		return db.Draw
	case outcome.Winner == side:
		return db.Win
	}
	r.t.Errorf("the engine lost: %s", position)
	return db.Loss
}

// match plays so many games against each depth of search, half with each colour, and returns the wins.
func match(t *testing.T, d *db.DB, ranked bool, games int, depths ...int) (wins int) {
	r := startEngine(t, d)
	r.ask(fmt.Sprintf("setoption name Shuffling value true\nsetoption name RankDraws value %v\nisready", ranked), "readyok")
	for _, depth := range depths {
		random, results := rand.New(rand.NewPCG(7, uint64(depth))), make(map[db.Result]int)
		for i := range games {
			results[r.play(engine.Color(i%2), depth, random)]++
		}
		t.Logf("ranked %v, against depth %d: %d won, %d drawn, %d lost", ranked, depth, results[db.Win], results[db.Draw], results[db.Loss])
		wins += results[db.Win]
	}
	return wins
}

func TestRankingWinsMore(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 4)
	if ranked, unranked := match(t, d, true, 20, 0, 1), match(t, d, false, 20, 0, 1); ranked <= unranked {
		t.Errorf("%d wins with the ranking and %d without", ranked, unranked)
	}
}
