package play

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

var sentence = regexp.MustCompile(`^It (allows|misses) the winning move (\S+?)(?:, with which (White|Black) (.+) (?:at once|(within|in) (\d+) moves against (every|the longest|a likely) defence))?\.$`)

// A reader takes a sentence at its word. It shares nothing with [Explain] but the rules' moves.
type reader struct {
	game   *engine.Game // up to the start of the line
	before engine.Position
	words  string
	known  map[claim]bool
}

func inMill(rules engine.Rules, men engine.Set, point engine.Point) bool {
	return slices.ContainsFunc(rules.Board.Lines(), func(l [3]engine.Point) bool {
		return slices.Contains(l[:], point) && men.Has(l[0]) && men.Has(l[1]) && men.Has(l[2])
	})
}

// sees reports whether a move does what the words say.
func (r reader) sees(p engine.Position, m engine.Move) bool {
	rules, us, them := r.game.Rules(), p.Turn, p.Turn.Other()
	after := rules.Apply(p, m)
	mill := p.Owed > 0 || inMill(rules, after.Men[us], m.To)
	stuck := func() bool { return after.Total(them) >= 3 && rules.Status(after).Lost() }
	switch r.words {
	case "closes a mill":
		return mill
	case "works a double mill":
		return mill && inMill(rules, p.Men[us], m.From)
	case "wins a man":
		ahead := func(q engine.Position) bool {
			return q.Total(us)-q.Total(them) > r.before.Total(us)-r.before.Total(them)
		}
		return mill && ahead(after) && !slices.ContainsFunc(rules.Moves(after), func(reply engine.Move) bool { return !ahead(rules.Apply(after, reply)) })
	case "leaves " + them.String() + " with too few men":
		return after.Total(them) < 3
	case "leaves " + them.String() + " without a move":
		return stuck()
	case "closes a mill or leaves " + them.String() + " without a move":
		return mill || stuck()
	}
	panic("unknown words: " + r.words)
}

// forces tries every defence, with no bound but the moves.
func (r reader) forces(p engine.Position, m engine.Move, moves int) bool {
	if seen := r.sees(p, m); seen || moves == 1 {
		return seen
	}
	rules := r.game.Rules()
	after := rules.Apply(p, m)
	for _, reply := range rules.Moves(after) {
		next := claim{rules.Apply(after, reply), moves - 1}
		if _, known := r.known[next]; !known {
			r.known[next] = slices.ContainsFunc(rules.Moves(next.position), func(m engine.Move) bool { return r.forces(next.position, m, next.moves) })
		}
		if !r.known[next] || r.game.Occurrences(next.position) > 1 {
			return false
		}
	}
	return rules.Status(after) == engine.InPlay && r.game.Occurrences(after) < 2
}

// confirm checks a sentence and its line by the rules, and by an exact database.
func confirm(t *testing.T, exact *db.DB, played *engine.Game, ply int, text string, line []engine.Move) {
	t.Helper()
	said, g := sentence.FindStringSubmatch(text), newGame(exact, played.PositionAt(0))
	if said == nil || said[2] != line[0].String() {
		t.Fatalf("%q does not fit %v", text, line)
	}
	fail := func(why string) {
		t.Helper()
		t.Fatalf("%v, ply %d of %v from %v: %s: %s %v", g.Rules(), ply, played.Moves(), g.PositionAt(0), why, text, line)
	}
	for _, m := range played.Moves()[:ply+map[string]int{"allows": 1}[said[1]]] {
		play(t, g, m.String())
	}
	r, side, moves := reader{g, played.PositionAt(ply), said[4], map[claim]bool{}}, g.Position().Turn, 1
	if said[6] != "" {
		moves = must(strconv.Atoi(said[6]))
	}
	switch forced := said[7] == "every"; {
	case said[3] != "" && said[3] != side.String(), (said[5] == "within") != forced:
		fail("the words are wrong")
	case len(line) > 2*moves-1, len(line) < 2*moves-1 && !forced:
		fail("the line has another length")
	case forced && !r.forces(g.Position(), line[0], moves):
		fail("there is a defence")
	}
	for i, m := range line {
		p, all := g.Position(), must(Player{DB: exact, Unranked: true}.Moves(t.Context(), g))
		value := all[slices.IndexFunc(all, func(c db.Move) bool { return c.Move == m })].Value
		switch {
		case p.Turn == side && value.Result != db.Win:
			fail(m.String() + " does not win")
		case said[7] == "the longest" && value != all[0].Value:
			fail(m.String() + " is not perfect")
		case r.words != "" && p.Turn == side && r.sees(p, m) != (i == len(line)-1):
			fail("the gain is not at the end of the line")
		}
		play(t, g, m.String())
	}
}

// confirmMistakes explains so many mistakes of games between two levels, and counts the explanations by gain and by defence.
func confirmMistakes(t *testing.T, d *db.DB, count int, levels [2]Level, seen map[string]int) {
	random := rand.New(rand.NewPCG(1, 1))
	for games := 0; count > 0; games++ {
		g := newGame(d, d.Start())
		for !g.Outcome().Over && g.Plies() < 80 {
			player := Player{DB: d, Level: levels[(games+g.Plies())%2], Rand: random, Unranked: true}
			play(t, g, must(player.Choose(t.Context(), g)).Move.String())
		}
		a := must(Analyze(t.Context(), d, &record.Game{Game: *g}))
		if err := a.ExplainMistakes(t.Context(), d); err != nil || games == 1000 {
			t.Fatalf("%v after %d games", err, games)
		}
		for ply, v := range a.Moves {
			if e := a.Explanations[ply]; v.Mistake != (e != nil) || v.Mistake && (e.Missed != (v.Value.Result == db.Draw) || e.Missed && e.Line[0] != v.Best) {
				t.Fatalf("ply %d of %v is %+v, and explained by %v", ply, g.Moves(), v, e)
			} else if v.Mistake {
				confirm(t, d, g, ply, e.String(), e.Line)
				t.Logf("%v: %v%s (%v) %v %v", g.PositionAt(ply), v.Move, v.Mark(), v.Value, e, e.Line)
				seen[string(e.Gain)]++
				seen[string(e.Defence)]++
				count--
			}
		}
	}
}

func TestEachSentenceIsTrue(t *testing.T) {
	seen, levels := map[string]int{}, [2]Level{Beginner, Casual}
	for _, c := range []struct {
		rules         string
		men, mistakes int
	}{{"standard", 4, 110}, {"wmd+limit-14", 3, 30}, {"morabaraba", 3, 30}, {"lasker+no-flying", 3, 30}} {
		d := dbtest.Open(t, dbtest.Rules(t, c.rules), c.men)
		confirmMistakes(t, d, c.mistakes, levels, seen)
	}
	for _, kind := range []string{"too-few-men", "man", "mill", "every", "longest"} {
		if seen[kind] == 0 {
			t.Errorf("none is %q: %v", kind, seen)
		}
	}
}

func TestSlowLossesWithoutDistancesToTheEnd(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	exact := dbtest.OpenPath(t, dir)
	for _, kind := range []db.Kind{db.Results, db.Compact} {
		d, likely := dbtest.OpenPath(t, dbtest.Packed(t, dir, kind)), 0
		for _, p := range sample(exact, db.Draw, 40, rand.New(rand.NewPCG(1, 1))) {
			moves := must(exact.Moves(p))
			if i := slices.IndexFunc(moves, func(m db.Move) bool { return m.Value.Plies > 12 }); i >= 0 && likely < 3 {
				g := newGame(exact, p)
				play(t, g, moves[i].Move.String())
				e := must(Explain(t.Context(), d, g, 0))
				if confirm(t, exact, g, 0, e.String(), e.Line); e.Defence == LikelyDefence {
					likely++
				}
			}
		}
		if likely == 0 {
			t.Errorf("%v: every loss was proved", kind)
		}
	}
}

// These gains take more men than a small database has, but a proof needs none.
func TestProofsOfLargerGains(t *testing.T) {
	for _, c := range []struct {
		position, move string
		gain           Gain
		moves          int
	}{
		{"white a7 d7 g7 b6 f6 black a1 g1 c3 e3 w", "d7-d6xa1", DoubleMill, 1},
		{"white a7 d7 g7 b6 f4 black a1 g1 c3 e3 w", "f4-f6", DoubleMill, 2},
		{"white a4 d2 g4 g7 black a1 d1 g1 a7 w", "g7-d7", Blockade, 1},
	} {
		var rules engine.Rules
		p, m := must(rules.ParsePosition(c.position)), must(engine.ParseMove(c.move))
		f := attack{game: must(engine.NewGame(rules, p))}.newProof(c.gain)
		if !f.forces(p, m, c.moves) || c.moves > 1 && f.forces(p, m, c.moves-1) {
			t.Errorf("%s in %s should force %s in just %d", c.move, c.position, c.gain, c.moves)
		}
	}
}

func TestOnlyAWholeMistakeIsExplained(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	g := &read(t, d, "a7 a1 d7 d1 b6 g1").Game
	if e := must(Explain(t.Context(), d, g, 4)); e.String() != "It allows the winning move g1xa7, with which Black leaves White with too few men at once." {
		t.Errorf("b6: %v", e)
	}
	if e := must(Explain(t.Context(), d, g, 5)); e != nil {
		t.Errorf("g1: %v", e)
	}
	if _, err := Explain(t.Context(), d, g, 6); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("beyond the game: %v", err)
	}
}

func TestADrawIsAcceptedUnlessWinning(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 4), rand.New(rand.NewPCG(1, 1))
	accepts := func(g *engine.Game, side engine.Color) bool {
		return must(Player{DB: d}.AcceptsDraw(t.Context(), g, side))
	}
	for result, want := range map[db.Result][2]bool{db.Win: {false, true}, db.Draw: {true, true}, db.Loss: {true, false}} {
		p := sample(d, result, 1, random)[0]
		if g := newGame(d, p); [2]bool{accepts(g, p.Turn), accepts(g, p.Turn.Other())} != want {
			t.Errorf("in the %v %v, the mover and the other should answer %v", result, p, want)
		}
	}
}
