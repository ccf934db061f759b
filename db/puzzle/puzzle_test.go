package puzzle

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
	"morris/solver"
)

func mustSet(t *testing.T, d *db.DB, n int, o Options) []Puzzle {
	t.Helper()
	set, err := Set(t.Context(), d, n, o)
	if err != nil || len(set) != n {
		t.Fatalf("%+v gives %d of %d puzzles: %v", o, len(set), n, err)
	}
	return set
}

// check confirms a set, and that its PGN reads back.
func check(t *testing.T, d *db.DB, set []Puzzle) {
	t.Helper()
	twin{t, d, d.Rules(), 2000}.confirmSet(set)
	for _, p := range set {
		written := p.Record()
		g, err := record.ReadOne(t.Context(), strings.NewReader(written.PGN()), record.Options{Rules: d.Rules()})
		if err != nil || g.PositionAt(0) != p.Position || !slices.Equal(g.Moves(), p.Line) || g.Comment != p.Task() || g.Tag("Grade") != p.Grade().String() || len(g.Warnings) > 0 {
			t.Errorf("%s reads as %+v, %v", written.PGN(), g, err)
		}
	}
}

// quick spares the deepest searches, which are slow where men fly.
var quick = Options{Grades: []Grade{Easy, Medium}}

func TestSetsUnderEveryRuleSet(t *testing.T) {
	for name, hands := range map[string][2]int{"standard": {3, 4}, "wmd+limit-10": {3, 3}, "morabaraba": {3, 3}, "lasker": {4, 3}, "no-protection+fly-at-4": {4, 3}} {
		t.Run(name, func(t *testing.T) {
			d := dbtest.OpenPath(t, dbtest.SolvedHands(t, dbtest.Rules(t, name), hands[0], hands[1]))
			check(t, d, mustSet(t, d, 2, quick))
			for _, p := range mustSet(t, d, 1, Options{Plies: 3}) {
				if check(t, d, []Puzzle{p}); !p.Quickest || p.Value.Plies != 3 {
					t.Errorf("%+v is no win in 3", p)
				}
			}
		})
	}
}

// Without flying the search that grades is quick.
func TestThemesAndGrades(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{NoFlying: true}, 5)
	set := mustSet(t, d, 16, Options{Seed: 1})
	check(t, d, set)
	for _, p := range mustSet(t, d, 3, Options{Seed: 1}) {
		if !slices.ContainsFunc(set, func(q Puzzle) bool { return reflect.DeepEqual(p, q) }) {
			t.Errorf("the larger set lacks %+v", p)
		}
	}
	if a, b := mustSet(t, d, 1, Options{Seed: 1}), mustSet(t, d, 1, Options{Seed: 2}); a[0].Position == b[0].Position {
		t.Errorf("two seeds give %v", a[0].Position)
	}
	for _, theme := range Themes() {
		o := Options{Themes: []Theme{theme}}
		if theme == Blockade { // which five men hardly ever come to by themselves
			o.Start, _ = d.Rules().ParsePosition("...WW..BBW.BW..W........ w 0 0")
		}
		set := mustSet(t, d, 1, o)
		if check(t, d, set); !slices.Contains(set[0].Themes, theme) {
			t.Errorf("%v gives %+v", theme, set)
		}
	}
	for _, grade := range Grades() {
		set := mustSet(t, d, 1, Options{Grades: []Grade{grade}})
		if check(t, d, set); set[0].Grade() != grade {
			t.Errorf("%v gives %+v", grade, set)
		}
	}
}

func TestEveryKindOfDatabase(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	want := mustSet(t, dbtest.OpenPath(t, dir), 1, quick)
	for _, kind := range []db.Kind{db.Exact, db.Play, db.Results} {
		d := dbtest.OpenPath(t, dbtest.Packed(t, dir, kind))
		set := mustSet(t, d, 1, quick)
		if check(t, d, set); kind == db.Exact && !reflect.DeepEqual(set, want) {
			t.Errorf("the pack gives %+v, and the folder %+v", set, want)
		}
		for _, o := range []Options{{Plies: 3}, {Themes: []Theme{Blockade}}, {Themes: []Theme{DoubleMill}}} {
			if _, err := Set(t.Context(), d, 0, o); errors.Is(err, db.ErrNoDistances) != (kind == db.Results) {
				t.Errorf("%v pack: %+v gives %v", kind, o, err)
			}
		}
	}

	dir = t.TempDir()
	if err := solver.Solve(t.Context(), dir, solver.Options{Targets: []engine.Sector{{Mover: 3, Opponent: 3}}}); err != nil {
		t.Fatal(err)
	}
	endingAlone := dbtest.OpenPath(t, dir)
	check(t, endingAlone, mustSet(t, endingAlone, 1, quick))
	if p, err := WinIn(t.Context(), endingAlone, 5, 1); err != nil || (twin{T: t, d: endingAlone}).probe(p).Plies != 5 {
		t.Errorf("the win in 5 is %v, %v", p, err)
	}
}

func TestRequestsThatCannotBeFilledEnd(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{NoFlying: true}, 3)
	for _, c := range []struct {
		n    int
		o    Options
		want error
	}{
		{1, Options{Themes: []Theme{DoubleMill}}, ErrScarce}, // which takes five men
		{1, Options{Start: engine.Start(engine.MaxMen + 1)}, fs.ErrInvalid},
		{1, Options{Plies: 4}, fs.ErrInvalid},
		{1, Options{Plies: -1}, fs.ErrInvalid},
		{1, Options{Plies: 3, Themes: []Theme{OnlyDraw}}, fs.ErrInvalid},
		{1, Options{Themes: []Theme{noTheme}}, fs.ErrInvalid},
		{1, Options{Grades: []Grade{Master + 1}}, fs.ErrInvalid},
		{-1, Options{}, fs.ErrInvalid},
		{MaxCount + 1, Options{}, fs.ErrInvalid},
	} {
		if set, err := Set(t.Context(), d, c.n, c.o); !errors.Is(err, c.want) || set != nil {
			t.Errorf("%d with %+v gives %v, %v", c.n, c.o, set, err)
		}
	}
	if _, err := Set(t.Context(), nil, 1, Options{}); !errors.Is(err, db.ErrClosed) {
		t.Errorf("no database gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Set(ctx, d, MaxCount, Options{Progress: func(float64, string) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted search gives %v", err)
	}
}

func TestPositionsOneMoveApartAreNear(t *testing.T) {
	for name, text := range map[string]string{ // in each, a man on d7 takes two
		"lasker+double-capture":   "white a7 g7 d6 d5 g4 black a1 b2 f2 c4 w 2 2",
		"double-capture+fly-at-5": "white a7 g7 d6 d5 g4 black a1 b2 f2 c4 e3 w",
	} {
		rules := dbtest.Rules(t, name)
		p, err := rules.ParsePosition(text)
		if err != nil {
			t.Fatal(err)
		}
		c := collection{puzzles: []Puzzle{{Entry: db.Entry{Position: p}}}}
		for _, m := range rules.Moves(p) {
			for _, image := range images(rules.Apply(p, m)) {
				if !c.hasNear(rules, image) {
					t.Fatalf("%v, an image of what %v leads to, is not near", image, m)
				}
			}
		}
		if c.hasNear(rules, rules.Start()) {
			t.Error("the empty board is near")
		}
	}
}

// Small games hardly ever come to a blockade by themselves, so these start near one.
func TestPuzzlesWhereABlockadeDoesNotWin(t *testing.T) {
	for name, start := range map[string]string{
		"no-flying+blocked-passes": "white a7 d2 g4 d6 black a1 d1 g1 w",
		"no-flying+blocked-draws":  "white a7 d2 g4 black a1 d1 g1 w",
	} {
		d := dbtest.OpenPath(t, dbtest.SolvedHands(t, dbtest.Rules(t, name), 4, 3))
		o := Options{Themes: []Theme{Blockade}}
		o.Start, _ = d.Rules().ParsePosition(start)
		check(t, d, mustSet(t, d, 1, o))
		check(t, d, mustSet(t, d, 3, quick))
	}
}

func TestMistakesHaveEverySolution(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{NoFlying: true}, 3), rand.New(rand.NewPCG(1, 1))
	w, wrong := twin{T: t, d: d, rules: d.Rules()}, map[engine.Position]bool{}
	var found Mistakes
	for range 10 {
		g, _ := engine.NewGame(d.Rules(), d.Start())
		for !g.Outcome().Over && g.Plies() < 8 { // too short for a repetition
			p, moves := g.Position(), d.Rules().Moves(g.Position())
			m := moves[random.IntN(len(moves))]
			if _ = g.Play(m); w.valueOf(p, m).Result != w.probe(p).Result {
				wrong[p.Canonical()] = true
			}
		}
		a, err := play.Analyze(t.Context(), d, &record.Game{Game: *g})
		if err == nil {
			err = found.Add(t.Context(), d, "games", a, MaxCount, Options{})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(found.Puzzles) != len(wrong) || len(wrong) < 5 {
		t.Errorf("%d puzzles from %d positions", len(found.Puzzles), len(wrong))
	}
	for _, p := range found.Puzzles {
		for _, m := range d.Rules().Moves(p.Position) {
			if solves := m == p.Line[0] || slices.Contains(p.Others, m); solves != (w.valueOf(p.Position, m).Result == w.probe(p.Position).Result) || solves && m == p.Mistake.Move {
				t.Errorf("%v in %+v", m, p)
			}
		}
	}
}
