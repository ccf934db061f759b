package uci_test

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"morris/cmd/internal/uci"
	"morris/db"
	"morris/engine"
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
		err := uci.Engine{DB: d, Start: d.Start(), Seed: 1}.Serve(t.Context(), in, out)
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

// play referees one game against random moves, and returns the engine's result.
func (r *runner) play(side engine.Color, random *rand.Rand) db.Result {
	r.ask("ucinewgame\nisready", "readyok")
	game, err := engine.NewGame(r.rules, r.start)
	if err != nil {
		r.t.Fatal(err)
	}
	position := "position startpos moves"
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
			moves := r.rules.Moves(p)
			steps = r.rules.Steps(p, moves[random.IntN(len(moves))])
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

// match plays so many games, half with each colour, and returns the wins.
func match(t *testing.T, d *db.DB, games int) (wins int) {
	r, random := startEngine(t, d), rand.New(rand.NewPCG(7, 0))
	r.ask("setoption name Shuffling value true\nisready", "readyok")
	for i := range games {
		if r.play(engine.Color(i%2), random) == db.Win {
			wins++
		}
	}
	return wins
}
