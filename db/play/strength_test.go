//go:build full

package play

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"morris/db"
	"morris/engine"
)

// BenchmarkOpponents plays whole games against searches of 6 and 8 plies with two evaluations. Colours alternate,
// and the seed of a game is its number. A game is drawn by repetition, or after 100 plies with no placement or capture.
//
// MORRIS_DB names the whole game. If MORRIS_RIVAL is set, that command plays instead of a [Player], by the protocol of "morris uci".
func BenchmarkOpponents(b *testing.B) {
	var choose func(*engine.Game) engine.Move
	if command := strings.Fields(os.Getenv("MORRIS_RIVAL")); len(command) > 0 {
		choose = rival(b, command)
	} else {
		d, err := db.Open(os.Getenv("MORRIS_DB"), nil)
		if err != nil {
			b.Fatalf("set MORRIS_DB to the whole game: %v", err)
		}
		defer d.Close()
		player := Player{DB: d, Rand: rand.New(rand.NewPCG(1, 1))}
		choose = func(g *engine.Game) engine.Move { return must(player.Choose(b.Context(), g)).Move }
	}
	for _, e := range []struct {
		name     string
		evaluate evaluation
	}{{"mobility", mobility}, {"patterns", patterns}} {
		for _, depth := range []int{6, 8} {
			b.Run(fmt.Sprintf("%s-%d", e.name, depth), func(b *testing.B) {
				playAgainst(b, &opponent{evaluate: e.evaluate, depth: depth}, choose)
			})
		}
	}
}

func playAgainst(b *testing.B, o *opponent, choose func(*engine.Game) engine.Move) {
	var (
		rules        engine.Rules
		times        []time.Duration
		games, draws int
	)
	for ; b.Loop(); games++ {
		g, ours, random := must(engine.NewGame(rules, rules.Start())), engine.Color(games%2), rand.New(rand.NewPCG(uint64(games), 0))
		for g.NoProgressLimit = 100; !g.Outcome().Over; {
			var m engine.Move
			if start := time.Now(); g.Position().Turn == ours {
				m = choose(g)
				times = append(times, time.Since(start))
			} else {
				m = o.choose(g, random)
			}
			if err := g.Play(m); err != nil {
				b.Fatal(err)
			}
		}
		if outcome := g.Outcome(); outcome.Drawn {
			draws++
		} else if outcome.Winner != ours {
			b.Errorf("perfect play has lost: %v", g.Moves())
		}
	}
	slices.Sort(times)
	b.ReportMetric(float64(draws), "draws")
	b.ReportMetric(times[len(times)*95/100].Seconds(), "s/move-p95")
	b.ReportMetric(times[len(times)-1].Seconds(), "s/move-max")
}

// rival starts a program, and returns a function that asks it for the next step of a game.
func rival(b *testing.B, command []string) func(*engine.Game) engine.Move {
	program := exec.Command(command[0], command[1:]...)
	in, out := must(program.StdinPipe()), bufio.NewScanner(must(program.StdoutPipe()))
	if err := program.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		in.Close()
		_ = program.Wait() // it has played its games
	})
	return func(g *engine.Game) engine.Move {
		must(io.WriteString(in, "position startpos moves "+strings.Trim(fmt.Sprint(g.Moves()), "[]")+"\ngo\n"))
		for out.Scan() {
			if move, ok := strings.CutPrefix(out.Text(), "bestmove "); ok {
				return must(engine.ParseMove(move))
			}
		}
		panic("the rival has ended without a move")
	}
}
