package play

import (
	"math/rand/v2"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// nearBlockades returns positions of four men against three from which random moves leave a side without a slide within three plies.
func nearBlockades(rules engine.Rules, count int) (positions []engine.Position) {
	random := rand.New(rand.NewPCG(1, 1))
	for len(positions) < count {
		start := index.RandomPosition(random, engine.Sector{Mover: 4, Opponent: 3})
		for p, ply := start, 0; ply <= 3; ply++ {
			moves := rules.Moves(p)
			if len(moves) == 0 || moves[0] == engine.Pass() {
				if ply > 0 && (len(moves) > 0 || rules.Status(p) == engine.BlockedDraw) {
					positions = append(positions, start)
				}
				break
			}
			p = rules.Apply(p, moves[random.IntN(len(moves))])
		}
	}
	return positions
}

// Each move near a blockade is judged and explained, and perfect play then gets the result that the database has.
func TestPlayWhereABlockadeDoesNotWin(t *testing.T) {
	for _, name := range []string{"no-flying+blocked-passes", "no-flying+blocked-passes+limit-12", "no-flying+blocked-draws"} {
		d := dbtest.OpenPath(t, dbtest.SolvedHands(t, dbtest.Rules(t, name), 4, 3))
		mistakes, blockades := 0, 0
		for _, p := range nearBlockades(d.Rules(), 6) {
			moves := must(d.Moves(p))
			for _, m := range moves {
				g := newGame(d, p)
				for play(t, g, m.Move.String()); !g.Outcome().Over && (m.Value.Result != db.Draw || g.Plies() < 4); {
					play(t, g, must(Player{DB: d}.Choose(t.Context(), g)).Move.String())
				}
				end, a := g.Outcome(), must(Analyze(t.Context(), d, &record.Game{Game: *g}))
				if decided := end.Over && !end.Drawn; decided != (m.Value.Result != db.Draw) || decided && (end.Winner == p.Turn) != (m.Value.Result == db.Win) {
					t.Fatalf("%s: %v from %v is a %v, but ends %+v", name, g.Moves(), p, m.Value, end)
				}
				for ply, v := range a.Moves {
					if v.Mistake != (ply == 0 && m.Value.Result != moves[0].Value.Result) || ply == 0 && v.Value != m.Value {
						t.Fatalf("%s: ply %d of %v from %v is judged %+v", name, ply, g.Moves(), p, v)
					}
				}
				if e := must(Explain(t.Context(), d, g, 0)); a.Moves[0].Mistake {
					confirm(t, d, g, 0, e.String(), e.Line)
					mistakes++
				}
				if slices.Contains(g.Moves(), engine.Pass()) || d.Rules().Status(g.Position()) == engine.BlockedDraw {
					blockades++
				}
			}
		}
		if mistakes == 0 || blockades == 0 {
			t.Errorf("%s: %d mistakes and %d blockades", name, mistakes, blockades)
		}
	}
}

func TestADrawByBlockadeComesLast(t *testing.T) {
	d, tried := dbtest.OpenPath(t, dbtest.SolvedHands(t, dbtest.Rules(t, "no-flying+blocked-draws"), 4, 3)), 0
	for _, p := range nearBlockades(d.Rules(), 20) {
		ends := func(m db.Move) bool { return d.Rules().Status(d.Rules().Apply(p, m.Move)) == engine.BlockedDraw }
		if draws := drawsOf(must(Rank(t.Context(), d, p))); len(draws) > 1 && slices.ContainsFunc(draws, ends) {
			if tried++; !ends(draws[len(draws)-1]) {
				t.Errorf("%v: the order is %v", p, draws)
			}
		}
	}
	if tried == 0 {
		t.Error("no position had a choice of draws")
	}
}

func TestPassesRepeatAPosition(t *testing.T) {
	d := dbtest.OpenPath(t, dbtest.SolvedHands(t, dbtest.Rules(t, "no-flying+blocked-passes"), 4, 3))
	g := newGame(d, must(d.Rules().ParsePosition("white a4 d2 g4 d7 black a1 d1 g1 w")))
	play(t, g, "d7-a7 pass a7-d7 pass d7-a7 pass a7-d7")
	for _, level := range Levels() {
		if m := must(Player{DB: d, Level: level}.Choose(t.Context(), g)); m.Move != engine.Pass() || m.Value.Result != db.Draw {
			t.Errorf("%v plays %v, a %v", level, m.Move, m.Value)
		}
	}
	play(t, g, "pass")
	a := must(Analyze(t.Context(), d, &record.Game{Game: *g}))
	// From a7 the win leads back through d7, so the second step away throws it away.
	if first := slices.IndexFunc(a.Moves, func(v Verdict) bool { return v.Mistake }); first != 4 || !a.Moves[7].Repeats || a.Final.Result != db.Draw {
		t.Fatalf("the game is judged %+v", a.Moves)
	}
	e := must(Explain(t.Context(), d, g, 4))
	confirm(t, d, g, 4, e.String(), e.Line)
}

func TestSentencesUnderOtherCapturesAndFlights(t *testing.T) {
	for _, name := range []string{"no-protection+double-capture", "fly-at-4"} {
		confirmMistakes(t, dbtest.OpenPath(t, dbtest.SolvedHands(t, dbtest.Rules(t, name), 4, 3)), 20, [2]Level{Beginner, Casual}, map[string]int{})
	}
}

func TestAFullBoardIsABlockadeWhereItLoses(t *testing.T) {
	for name, want := range map[string]bool{"twelve": true, "morabaraba": false} {
		rules := dbtest.Rules(t, name)
		p := must(rules.ParsePosition("WBWBWBWBBWBWBWBWWBWBWBW. b 0 1"))
		if got := (attack{game: must(engine.NewGame(rules, p)), side: engine.Black}).makes(Blockade, p, rules.Moves(p)[0]); got != want {
			t.Errorf("%s: the last man blocks: %v", name, got)
		}
	}
}
