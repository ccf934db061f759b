//go:build full

package play

import (
	"os"
	"testing"

	"morris/db"
	"morris/internal/dbtest"
)

// TestMatch plays games against weak opponents with the drawing moves ranked, and as many without.
func TestMatch(t *testing.T) {
	d, err := db.Open(os.Getenv("MORRIS_DB"), &db.Options{CacheBytes: 1 << 30})
	if err != nil {
		t.Fatalf("set MORRIS_DB to the whole game: %v", err)
	}
	defer d.Close()
	const games = 26
	depths := []int{0, 2, 3, 4} // 0 moves at random
	ranked, unranked := match(t, d, true, games, depths...), match(t, d, false, games, depths...)
	// The margin is three standard errors of the difference, at their largest.
	if ranked < unranked+22 {
		t.Errorf("%d wins with the ranking and %d without", ranked, unranked)
	}
}

// TestSentencesOfTheWholeGame prints them too, with -v.
func TestSentencesOfTheWholeGame(t *testing.T) {
	d, seen := dbtest.OpenPath(t, os.Getenv("MORRIS_DB")), map[string]int{}
	confirmMistakes(t, d, 100, [2]Level{Casual, Club}, seen)
	confirmMistakes(t, d, 100, [2]Level{Club, Expert}, seen)
	t.Log(seen)
}

func TestTwentyGamesGiveTenPlacingPhases(t *testing.T) {
	phases := placingPhases(t, dbtest.OpenPath(t, os.Getenv("MORRIS_DB")), func(game int) uint64 { return uint64(game) })
	if t.Log(phases, "placing phases"); phases < 10 {
		t.Fail()
	}
}

// The database has e4-e5 as a win in 187, but Black then forces a repetition in five moves.
func TestARepetitionFiveMovesAhead(t *testing.T) {
	d := dbtest.OpenPath(t, os.Getenv("MORRIS_DB"))
	g := newGame(d, must(d.Rules().ParsePosition("BB.BW.W..WBBBWWW..W.B.B. w 0 0")))
	play(t, g, "g4-g7 d1-d2 g7-g4 d2-d1 g4-g7 d1-d2 g7-g4")
	if best := must(Player{DB: d}.Choose(t.Context(), g)); best.Value.Result != db.Draw {
		t.Errorf("%v is a %v", best.Move, best.Value)
	}
}
