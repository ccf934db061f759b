//go:build full

package puzzle

import (
	"os"
	"testing"

	"morris/internal/dbtest"
)

func TestTwoHundredPuzzlesOfTheWholeGame(t *testing.T) {
	d := dbtest.OpenPath(t, os.Getenv("MORRIS_DB"))
	set := mustSet(t, d, 200, Options{Seed: 1})
	twin{t, d, d.Rules(), 200_000}.confirmSet(set)
	counts := map[string]int{}
	for _, p := range set {
		counts[p.Grade().String()]++
		for _, theme := range p.Themes {
			counts[theme.String()]++
		}
		counts[[...]string{"opening", "middle", "ending"}[stageOf(p.Position)]]++
	}
	t.Log(counts)
	for _, name := range []string{"double-mill", "blockade", "sacrifice", "zugzwang", "only-draw", "easy", "medium", "hard", "master", "opening", "middle", "ending"} {
		if counts[name] < 10 {
			t.Errorf("the set has %d of the kind %s", counts[name], name)
		}
	}
}
