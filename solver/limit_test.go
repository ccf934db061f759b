package solver_test

import (
	"math/rand/v2"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// playWonGames starts from seeded won positions, with the counter as high as the
// win allows, and lets the engine's rules be the referee.
func playWonGames(t *testing.T, d *db.DB, games int) {
	rules, rng := d.Rules(), rand.New(rand.NewPCG(4, 4))
	sectors, err := d.Sectors()
	if err != nil {
		t.Fatal(err)
	}
	longest := 0
	for game := 0; game < games; {
		start := index.RandomPosition(rng, sectors[rng.IntN(len(sectors))])
		v := probe(t, d, start)
		if v.Result != db.Win || v.Plies < 3 {
			continue
		}
		game++
		start.Counter = uint16(rules.DrawLimit - v.Plies)
		p, plies := start, 0
		for ; rules.Status(p) == engine.InPlay; plies++ {
			moves, err := d.Moves(p)
			if err != nil {
				t.Fatal(err)
			}
			pick := 0 // the winner's best, or the most stubborn defence
			if p.Turn != start.Turn && game%2 == 0 {
				pick = rng.IntN(len(moves))
			}
			p = rules.Apply(p, moves[pick].Move)
		}
		if !rules.Status(p).Lost() || p.Turn == start.Turn {
			t.Fatalf("the win from %v ended at %v: %v", start, p, rules.Status(p))
		}
		longest = max(longest, plies)
	}
	t.Logf("%v: %d games won, the longest in %d plies", rules, games, longest)
}

func TestTheWinnerWinsWithinTheLimit(t *testing.T) {
	playWonGames(t, dbtest.Open(t, dbtest.Rules(t, "wmd+no-flying+limit-14"), 4), 2000)
	playWonGames(t, dbtest.Open(t, dbtest.Rules(t, "limit-10"), 3), 1000)
	playWonGames(t, dbtest.Open(t, dbtest.Rules(t, "lasker+limit-10"), 3), 300)
}
