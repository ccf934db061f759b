package play

import (
	"math/rand/v2"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// searched returns the move of an opponent that has no database, and searches so many plies.
func searched(t testing.TB, g *engine.Game, depth int, random *rand.Rand) engine.Move {
	var moves []db.Move
	for _, m := range g.Rules().Moves(g.Position()) {
		moves = append(moves, db.Move{Move: m})
	}
	return must(search(t.Context(), g.Rules(), g.Position(), moves, depth, random)).Move
}

// match plays so many games against each depth of search, half with each colour, and returns the wins.
func match(t *testing.T, d *db.DB, ranked bool, games int, depths ...int) (total int) {
	player := Player{DB: d, Rand: rand.New(rand.NewPCG(1, 0)), Unranked: !ranked}
	for _, depth := range depths {
		random, wins := rand.New(rand.NewPCG(7, uint64(depth))), 0
		for i := range games {
			g, side := newGame(d, d.Start()), engine.Color(i%2)
			for g.NoProgressLimit = 100; !g.Outcome().Over; {
				if g.Position().Turn == side {
					play(t, g, must(player.Choose(t.Context(), g)).Move.String())
				} else {
					play(t, g, searched(t, g, depth, random).String())
				}
			}
			if outcome := g.Outcome(); !outcome.Drawn && outcome.Winner != side {
				t.Errorf("perfect play has lost: %v", g.Moves())
			} else if !outcome.Drawn {
				wins++
			}
		}
		t.Logf("ranked %v, against depth %d: %d won of %d", ranked, depth, wins, games)
		total += wins
	}
	return total
}

func TestTheFirstOfTheRankedMovesCatchesASearch(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 4), rand.New(rand.NewPCG(1, 1))
	var caught [2]int
	for _, p := range sample(d, db.Draw, 60, random) {
		for i, moves := range [][]db.Move{must(d.Moves(p)), must(Rank(t.Context(), d, p))} {
			g := newGame(d, d.Rules().Apply(p, moves[0].Move))
			for range 5 {
				if must(d.Probe(d.Rules().Apply(g.Position(), searched(t, g, 2, random)))).Result == db.Win {
					caught[i]++
				}
			}
		}
	}
	if caught[1] <= caught[0] {
		t.Errorf("%d replies lose after the ranking, and %d without", caught[1], caught[0])
	}
}

func TestPerfectPlayHoldsTheDrawWithAnyHands(t *testing.T) {
	for _, dir := range []string{dbtest.Solved(t, engine.Rules{Lasker: true}, 4), dbtest.SolvedHands(t, engine.Rules{}, 3, 4)} {
		if d := dbtest.OpenPath(t, dir); match(t, d, true, 2, 0, 2) == 0 {
			t.Errorf("%v from %v: no win, even against random moves", d.Rules(), d.Start())
		}
	}
}
