package omit

import (
	"testing"

	"morris/engine"
)

// depth returns the most plies that a search from a sector can take to come to stored values.
func depth(rules engine.Rules, s engine.Sector, leftOut func(engine.Rules, engine.Sector) bool, plies int) int {
	deepest := plies
	if plies < 10 && leftOut(rules, s) {
		for _, edge := range rules.Edges(s) {
			deepest = max(deepest, depth(rules, edge.To, leftOut, plies+1))
		}
	}
	return deepest
}

func TestSearchesAreShallow(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {Board: engine.DiagonalBoard}, {Lasker: true, DoubleCapture: true}} {
		var starts []engine.Sector
		for men := engine.MinMen; men <= rules.Men(); men++ {
			starts = append(starts, engine.Sector{MoverHand: men, OpponentHand: rules.Men()}, engine.Sector{MoverHand: rules.Men(), OpponentHand: men})
		}
		for _, s := range rules.Reachable(starts...) {
			if folder, pack := depth(rules, s, FromFolder, 0), depth(rules, s, FromPack, 0); folder > 2 || pack > 3 {
				t.Errorf("%v: sector %v needs a search of %d plies in a folder, and %d in a pack", rules, s, folder, pack)
			}
		}
	}
}
