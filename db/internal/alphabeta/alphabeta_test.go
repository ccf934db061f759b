package alphabeta

import (
	"math/rand/v2"
	"slices"
	"testing"

	"morris/engine"
)

// minimax is the slow twin of a search. It knows only the rules' own moves.
func minimax(rules engine.Rules, w Weights, p engine.Position, depth int) int {
	switch status := rules.Status(p); {
	case status.Lost():
		return -Won - depth
	case status != engine.InPlay:
		return 0
	case depth == 0:
		return naiveScore(rules, w, p)
	}
	best := -unbounded
	for _, m := range rules.Moves(p) {
		best = max(best, -minimax(rules, w, rules.Apply(p, m), depth-1))
	}
	return best
}

func naiveScore(rules engine.Rules, w Weights, p engine.Position) (score int) {
	var closers [2]engine.Set
	for i, side := range []engine.Color{p.Turn, p.Turn.Other()} {
		worth := w.Man * p.Total(side)
		for man := range p.Men[side].All() {
			worth += w.Slide * (rules.Board.Neighbours(man) & p.Empty()).Len()
		}
		score += worth * (1 - 2*i)
		q := p
		q.Turn = side
		for _, m := range rules.Moves(q) {
			if rules.Board.InMills(p.Men[side] ^ m.From.Set() | m.To.Set()).Has(m.To) {
				closers[i] |= m.To.Set()
			}
		}
	}
	if closers[0] != 0 {
		return score + w.Threat
	} else if closers[1].Len() > 1 {
		return score - w.Threat
	}
	return score
}

func TestScoresMatchMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range []engine.Rules{{}, {SafeMills: true, DoubleCapture: true, DrawLimit: 20}, {NoFlying: true}, {Board: engine.DiagonalBoard}, {Lasker: true}} {
		for _, w := range []Weights{Plain, Sharp} {
			s, p := New(rules, w), rules.Start()
			for range 120 {
				moves := rules.Moves(p)
				if len(moves) == 0 {
					p = engine.Start(4)
					continue
				}
				depth, margin := 1+random.IntN(2), random.IntN(10)
				if len(moves) < 8 {
					depth += 1 + random.IntN(2)
				}
				want := make([]int, len(moves))
				for i, m := range moves {
					want[i] = -minimax(rules, w, rules.Apply(p, m), depth-1)
				}
				best := slices.Max(want)
				for i, got := range s.Scores(t.Context(), p, moves, depth, margin) {
					if got != want[i] && max(got, want[i]) >= best-margin {
						t.Fatalf("%v: in %v, %v scores %d at depth %d, want %d", rules, p, moves[i], got, depth, want[i])
					}
				}
				if got := s.Score(p, depth); got != best {
					t.Fatalf("%v: %v scores %d at depth %d, want %d", rules, p, got, depth, best)
				}
				p = rules.Apply(p, moves[random.IntN(len(moves))])
			}
		}
	}
}

func BenchmarkScores(b *testing.B) {
	var rules engine.Rules
	p, err := rules.ParsePosition("white d6 f4 b2 a4 black d2 b4 e4 d7 w 5 5")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		New(rules, Sharp).Scores(b.Context(), p, rules.Moves(p), 6, 4)
	}
}
