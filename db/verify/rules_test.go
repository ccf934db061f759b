package verify

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
)

var ruleNames = []string{
	"standard", "safe-mills", "double-capture", "wmd", "no-flying", "limit-7", "tournament", "wmd+no-flying+limit-126",
	"morabaraba", "morabaraba+safe-mills+no-flying+limit-20",
	"lasker", "lasker+wmd+no-flying+limit-9",
}

// laterRuleNames have the switches that make a difference only with more than three men.
var laterRuleNames = []string{
	"no-protection", "fly-at-4", "fly-at-5", "blocked-passes", "blocked-draws", "full-board-draws", "twelve",
	"wmd-2009+no-protection+fly-at-5", "twelve+fly-at-5+blocked-draws+limit-6", "lasker+wmd+fly-at-5+blocked-passes",
}

func TestSymmetriesAreDistinctAndKeepTheLines(t *testing.T) {
	seen := map[symmetry]bool{}
	for i, y := range symmetries {
		seen[y] = true
		for _, board := range []engine.Board{engine.PlainBoard, engine.DiagonalBoard} {
			g := newGame(engine.Rules{Board: board})
			for _, line := range g.lines {
				if !slices.Contains(g.lines, y.of(line)) {
					t.Errorf("symmetry %d maps the line %v to %v", i, line, y.of(line))
				}
			}
		}
	}
	if len(seen) != 16 {
		t.Errorf("there are %d distinct symmetries, want 16", len(seen))
	}
}

func TestBothStatementsOfTheRulesAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	passes := false
	for _, name := range slices.Concat(ruleNames, laterRuleNames) {
		rules := rulesNamed(t, name)
		g, sectors := newGame(rules), rules.Reachable(rules.Start().Sector(), sector(12, 10, 0, 2), sector(0, 0, 3, 8), sector(0, 0, 9, 5))
		for _, s := range sectors {
			var want []engine.Sector
			for _, edge := range rules.Edges(s) {
				if !edge.To.Over() {
					want = append(want, edge.To)
				}
			}
			if got := g.needs(s); !slices.Equal(sorted(got), sorted(want)) || g.goesRound(s) != (rules.Cycle(s) != nil) {
				t.Fatalf("%s: sector %v leads to %v, but the engine says %v; or they differ on whether it is in a cycle", name, s, got, want)
			}
		}
		for range 3000 {
			s := sectors[random.IntN(len(sectors))]
			p := g.draw(random, s, 1)[0].position
			got, want := map[engine.Position]bool{}, map[engine.Position]bool{}
			for next, taken := range g.successors(p) {
				got[next] = taken
				if _, over := g.settled(sectorOf(next)); !over && !slices.Contains(g.needs(s), sectorOf(next)) {
					t.Fatalf("%s: %v leads to %v, whose sector is not among those needed", name, p, next)
				}
			}
			if status := rules.Status(p); (len(got) == 0 && g.blocked == lost) != status.Lost() || rules.LostIn(sector(12, 12, 0, 0)) != (g.full == lost) {
				t.Fatalf("%s: they differ on a full board, or on %v, of which the engine says %v", name, p, status)
			}
			for _, m := range rules.Moves(p) {
				next := rules.Apply(p, m)
				next.Counter = 0
				want[next], passes = m.Takes != 0, passes || m == engine.Pass()
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%s: %v leads to %v, but the engine says %v", name, p, got, want)
			}
		}
	}
	if !passes {
		t.Error("no side had to pass")
	}
}

func TestGradesKeepTheOrderOfValues(t *testing.T) {
	for _, limit := range []int{0, engine.MaxDrawLimit} {
		g, values := newGame(engine.Rules{DrawLimit: limit}), []value{draw}
		for plies := range 400 {
			if limit == 0 && plies%2 == 0 || limit > 0 && plies <= limit {
				values = append(values, value{db.Loss, plies})
			}
			if limit == 0 && plies%2 == 1 || limit > 0 && plies <= limit {
				values = append(values, value{db.Win, plies})
			}
		}
		slices.SortFunc(values, func(v, w value) int { return v.merit() - w.merit() })
		for i, v := range values {
			if i > 0 && g.grade(v) < g.grade(values[i-1]) {
				t.Errorf("limit %d: %v is graded below %v", limit, v, values[i-1])
			}
			if exact := g.exactGrade(v); (exact != ungraded) != (v.plies < 252) || exact != ungraded && g.value(exact) != v {
				t.Errorf("limit %d: %v has the exact grade %d", limit, v, exact)
			}
		}
	}
	if c := newGame(engine.Rules{}).exactGrade(value{db.Win, 4}); c != ungraded {
		t.Errorf("a win in an even number of plies has the grade %d", c)
	}
}
