//go:build full

package solver_test

import (
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

func TestFullEverySwitchAgreesWithTheSlowSolver(t *testing.T) {
	for bits := range 8 {
		for limit, target := range map[int]engine.Sector{0: threeMen, 1: threeMen, 2: fourThree, 5: threeMen} {
			rules := engine.Rules{SafeMills: bits&1 != 0, DoubleCapture: bits&2 != 0, NoFlying: bits&4 != 0, DrawLimit: limit}
			t.Run(rules.String(), func(t *testing.T) {
				t.Parallel()
				compareWithSlow(t, rules, target)
				if limit == 2 {
					compareDoubleMills(t, rules, 300)
				}
			})
		}
	}
}

func TestFullTheOtherSwitchesAgreeWithTheSlowSolver(t *testing.T) {
	for _, name := range []string{"fly-at-4", "no-protection+fly-at-4+limit-2", "no-flying+blocked-passes", "morabaraba+no-flying+blocked-draws"} {
		t.Run(name, func(t *testing.T) { compareWithSlow(t, dbtest.Rules(t, name), fourThree) })
	}
}

func TestFullTheWinnerWinsWithinTheLimit(t *testing.T) {
	playWonGames(t, dbtest.Open(t, dbtest.Rules(t, "tournament"), 6), 5000)
}
