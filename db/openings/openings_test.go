package openings

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

// parse reads a position, or moves from the database's largest game.
func parse(t testing.TB, d *db.DB, text string) *record.Game {
	t.Helper()
	read := record.Parse
	if !strings.Contains(text, "white") {
		read = record.ParseMoves
	}
	g, err := read(text, record.Options{Rules: d.Rules(), Start: d.Start()})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func walk(t testing.TB, d *db.DB, from string, o Options) *Tree {
	t.Helper()
	tree, err := Walk(t.Context(), d, &parse(t, d, from).Game, o)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func after(t *testing.T, rules engine.Rules, p engine.Position, moves ...engine.Move) engine.Position {
	t.Helper()
	for _, m := range moves {
		var err error
		if p, err = rules.Play(p, m); err != nil {
			t.Fatalf("%v: %v", moves, err)
		}
	}
	return p
}

func TestTreesAgreeWithEverySequenceOfMoves(t *testing.T) {
	standard := dbtest.Open(t, engine.Rules{}, 3)
	for _, c := range []struct {
		d     *db.DB
		from  string
		plies int
	}{
		{standard, "", 3},
		{standard, "d6 a1 d7", 3},
		{standard, "d6 a1 d7 g1 d5", 2},                  // a capture is owed, and ends the game
		{standard, "white a7 d7 g4 black b6 e3 d1 b", 2}, // flying
		{dbtest.Open(t, dbtest.Rules(t, "lasker+no-flying"), 3), "d6 d2", 3},
		{dbtest.Open(t, dbtest.Rules(t, "morabaraba+no-flying"), 3), "a7 b6", 2},
		{dbtest.Open(t, engine.Rules{NoFlying: true, DrawLimit: 4}, 3), "white a7 d7 g4 black b6 e3 d1 b", 5},
		{dbtest.Open(t, engine.Rules{NoFlying: true}, 3), "white a7 d7 g4 black b6 e3 d1 b", 5}, // positions come again
		{dbtest.Open(t, dbtest.Rules(t, "no-flying+blocked-passes"), 3), "white a7 d2 g4 black a1 d1 g1 w", 4},
		{dbtest.Open(t, dbtest.Rules(t, "no-flying+blocked-draws"), 3), "white a7 d2 g4 black a1 d1 g1 w", 3},
		{dbtest.OpenPath(t, "../testdata/results.pack"), "d6 a1 d7 d5 a7", 1},
	} {
		tree := walk(t, c.d, c.from, Options{Plies: c.plies})
		checkLines(t, c.d, tree, c.plies)
		checkPGN(t, tree)
	}
}

// A cost is the plies and the mistakes of a sequence of moves.
type cost [2]int

// cheapest tries every sequence, and merges none.
func cheapest(t *testing.T, d *db.DB, p engine.Position, so cost, plies int, least map[engine.Position]cost) {
	if known, ok := least[p.Canonical()]; !ok || slices.Compare(so[:], known[:]) < 0 {
		least[p.Canonical()] = so
	}
	if so[0] == plies {
		return
	}
	moves, err := d.Moves(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range moves {
		next := cost{so[0] + 1, so[1]}
		if m.Value.Result != moves[0].Value.Result {
			next[1]++
		}
		cheapest(t, d, d.Rules().Apply(p, m.Move), next, plies, least)
	}
}

func checkLines(t *testing.T, d *db.DB, tree *Tree, plies int) {
	t.Helper()
	rules, root, least := d.Rules(), tree.Root.Position, map[engine.Position]cost{}
	cheapest(t, d, root, cost{}, plies, least)
	for l := range tree.Lines() {
		name := tree.Name(l.Route)
		mistakes := strings.Count(strings.ReplaceAll(name, "??", "?"), "?")
		if want, ok := least[l.Position.Canonical()]; !ok || want != (cost{l.Plies, mistakes}) {
			t.Fatalf("%s is listed twice, or has not the plies and mistakes %v", name, want)
		}
		delete(least, l.Position.Canonical())
		if v, err := d.Probe(after(t, rules, root, l.path()...)); err != nil || v != l.Value || after(t, rules, root, l.path()...) != l.Position {
			t.Fatalf("%s has %v and %v, want %v, %v", name, l.Position, l.Value, v, err)
		}
		for _, route := range l.Transpositions {
			if after(t, rules, root, route.path()...).Canonical() != l.Position.Canonical() {
				t.Fatalf("%s does not transpose to %s", tree.Name(route), name)
			}
		}
		moves, err := d.Moves(l.Position)
		if err != nil || !slices.EqualFunc(moves, l.Moves, func(a db.Move, b Move) bool { return a.Move == b.Move && a.Value == b.Value }) {
			t.Fatalf("%s has the moves %v, want %v, %v", name, l.Moves, moves, err)
		}
	}
	if len(least) > 0 {
		t.Errorf("the tree from %v lacks %d classes", root, len(least))
	}
}

// checkPGN reads a tree's PGN back and replays its variations. It counts the games, and says which classes a move with a "?" leads to.
func checkPGN(t *testing.T, tree *Tree) (games int, marked map[engine.Position]bool) {
	t.Helper()
	var text strings.Builder
	if err := tree.WritePGN(&text); err != nil {
		t.Fatal(err)
	}
	reached, marked := map[engine.Position]bool{}, map[engine.Position]bool{}
	for g, err := range record.Read(t.Context(), strings.NewReader(text.String()), record.Options{Rules: tree.Rules()}) {
		if err != nil {
			t.Fatal(err)
		}
		games++
		reached[g.PositionAt(0).Canonical()] = true
		for ply := range g.Plies() {
			class := g.PositionAt(ply + 1).Canonical()
			reached[class], marked[class] = true, marked[class] || len(g.Notes[ply].Glyphs) > 0
			for _, variation := range g.Notes[ply].Variations {
				replayVariation(t, tree.Rules(), g.PositionAt(ply), variation, reached, marked)
			}
		}
	}
	for l := range tree.Lines() {
		if !reached[l.Position.Canonical()] {
			t.Fatalf("the PGN lacks %s", tree.Name(l.Route))
		}
	}
	return games, marked
}

var comment = regexp.MustCompile(`\{[^}]*\}`)

func replayVariation(t *testing.T, rules engine.Rules, p engine.Position, text string, reached, marked map[engine.Position]bool) {
	t.Helper()
	var (
		before = p
		outer  [][2]engine.Position
	)
	for word := range strings.FieldsSeq(comment.ReplaceAllString(text, "")) {
		switch m, err := engine.ParseMove(word); {
		case word == "(":
			outer, p = append(outer, [2]engine.Position{before, p}), before
		case word == ")":
			before, p, outer = outer[len(outer)-1][0], outer[len(outer)-1][1], outer[:len(outer)-1]
		case word[0] == '?':
			marked[p.Canonical()] = true
		case err == nil:
			before, p = p, after(t, rules, p, m)
			reached[p.Canonical()] = true
		case !strings.HasSuffix(word, ".") || strings.HasSuffix(word, "...") != (p.Turn == engine.Black):
			t.Fatalf("%q is no move number for %v", word, p.Turn)
		}
	}
}

func TestThreeMen(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	for name, test := range map[string]func(*testing.T, *db.DB){
		"a large tree is several games": testLargePGN, "traps": testTraps, "games": testGames, "a late start": testLateStart, "refusals": testRefusals,
		"a repertoire": testRepertoire,
	} {
		t.Run(name, func(t *testing.T) { test(t, d) })
	}
}

func testLargePGN(t *testing.T, d *db.DB) {
	if games, _ := checkPGN(t, walk(t, d, "", Options{Plies: 4})); games < 2 {
		t.Errorf("the PGN has %d games", games)
	}
}

// testTraps pins no move, as the ranking is package play's to improve.
func testTraps(t *testing.T, d *db.DB) {
	const drawn = "white d7 e4 d3 black c5 d5 e5 w"
	all := slices.Collect(walk(t, d, drawn, Options{Plies: 2, Traps: 100}).Lines())
	found := 0
	for i, l := range slices.Collect(walk(t, d, drawn, Options{Plies: 2, Traps: 1}).Lines()) {
		traps, classes := all[i].Traps, map[engine.Position]bool{}
		if len(l.Traps) != min(len(traps), 1) || len(traps) > 0 && l.Traps[0].Move != traps[0].Move {
			t.Errorf("%v has the best trap %+v of %+v", l.Position, l.Traps, traps)
		}
		best, err := play.Tries(t.Context(), d, l.Position)
		if err != nil {
			t.Fatal(err)
		}
		for _, trap := range traps {
			i := slices.IndexFunc(best, func(try play.Try) bool { return try.Move == trap.Move })
			if best = best[i+1:]; i < 0 {
				t.Errorf("%v: %v is no good try, or out of order", l.Position, trap.Move)
			}
			p := after(t, d.Rules(), l.Position, trap.Move)
			if v, err := d.Probe(p); err != nil || v.Result != db.Draw || classes[p.Canonical()] {
				t.Errorf("%v has the traps %+v, %v", l.Position, traps, err)
			}
			classes[p.Canonical()] = true
			found++
		}
	}
	if found == 0 {
		t.Error("no line has a trap")
	}
}

// randomGames returns games that begin alike, and the same games, each turned by some symmetry.
func randomGames(t *testing.T, d *db.DB) (analyses []*play.Analysis, plain, turned Games) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		y, g, image := engine.Symmetry(random.IntN(engine.Symmetries)), parse(t, d, ""), parse(t, d, "")
		for moves, _ := d.Moves(g.Position()); len(moves) > 0 && g.Plies() < 10; moves, _ = d.Moves(g.Position()) {
			if g.Plies() < i%9 { // so that mistakes come early and late
				moves = moves[:min(2, len(moves))]
			}
			m := moves[random.IntN(len(moves))].Move
			if err := errors.Join(g.Play(m), image.Play(y.Move(m))); err != nil {
				t.Fatal(err)
			}
		}
		g.Number, image.Number = i+1, i+1
		analyses = append(analyses, add(t, d, &turned, image))
		add(t, d, &plain, g)
	}
	return analyses, plain, turned
}

func add(t *testing.T, d *db.DB, games *Games, g *record.Game) *play.Analysis {
	t.Helper()
	a, err := play.Analyze(t.Context(), d, g)
	if err == nil {
		err = games.Add("=club.pgn", a)
	}
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func firstMistake(a *play.Analysis) int {
	return slices.IndexFunc(a.Moves, func(v play.Verdict) bool { return v.Mistake })
}

func testGames(t *testing.T, d *db.DB) {
	const plies = 3
	analyses, plain, turned := randomGames(t, d)
	tree := walk(t, d, "", Options{Plies: plies, Games: turned, MinGames: 1})
	var got, want strings.Builder
	err := errors.Join(WriteLines(&got, tree.Lines()), WriteLines(&want, walk(t, d, "", Options{Plies: plies, Games: plain, MinGames: 1}).Lines()))
	if err != nil || got.String() != want.String() || tree.Games != len(analyses) {
		t.Fatalf("%d turned games give\n%s\nwant\n%s\n%v", tree.Games, &got, &want, err)
	}
	_, marked := checkPGN(t, tree)
	missing, late := 0, 0
	for _, a := range analyses {
		missing += min(firstMistake(a)+1, 1)
	}
	for l := range tree.Lines() {
		var games int
		var thrown [2]int
		for _, a := range analyses {
			if a.Game.PositionAt(l.Plies).Canonical() != l.Position.Canonical() {
				continue
			}
			if games++; firstMistake(a) >= 0 {
				thrown[firstMistake(a)%2]++
			}
		}
		if l.Played.Games != games || l.Played.Thrown != thrown || games == 0 {
			t.Errorf("%s has %+v, want %d games and %v thrown", tree.Name(l.Route), l.Played, games, thrown)
		}
		for _, slip := range l.Slips {
			a := analyses[slip.Game-1]
			ply, end := firstMistake(a), after(t, d.Rules(), l.Position, slip.Onward...).Canonical()
			if slip.Ply != ply || slip.Verdict != a.Moves[ply] || l.Plies != min(ply, plies) || end != a.Game.PositionAt(ply+1).Canonical() || !marked[end] {
				t.Errorf("%s has %+v and %v, but the first mistake of %v is at ply %d", tree.Name(l.Route), slip, slip.Onward, a.Game.Moves(), ply)
			}
			if missing--; ply > plies {
				late++
			}
		}
	}
	if missing != 0 || late < 5 {
		t.Errorf("%d mistakes are missing, and %d lie past the tree", missing, late)
	}
	for l := range walk(t, d, "", Options{Plies: 9, Games: turned, MinGames: 5}).Lines() {
		if l.Played.Games < 5 {
			t.Errorf("%v has only %d games", l.path(), l.Played.Games)
		}
	}
}

// testLateStart has games come into a tree by transposition, after their mistake, more than once, and never.
func testLateStart(t *testing.T, d *db.DB) {
	var games Games
	first := add(t, d, &games, parse(t, d, "d6 a1 f4 g4 c5 e3 c5-c4 e3-d3 c4-c5 d3-e3 1-0"))
	add(t, d, &games, parse(t, d, "c5 e3 d6 g4 f4 a1 c5-c4"))
	add(t, d, &games, parse(t, d, "b6 d2"))
	tree := walk(t, d, "d6 a1 f4 g4 c5 e3", Options{Plies: 1, Games: games, MinGames: 1})
	if n := tree.Root.Played; tree.Games != 2 || n.Games != 2 || n.WhiteWon != 1 || len(tree.Root.Children) != 1 || tree.Root.Children[0].Played.Games != 2 {
		t.Fatalf("%d games reach the tree, whose root is %+v", tree.Games, tree.Root)
	}
	if slip := tree.Root.Slips[0]; slip.Ply != firstMistake(first) || slip.Ply >= 6 || len(slip.Onward) > 0 {
		t.Errorf("the slip is %+v, %v", slip, slip.Onward)
	}
	var table strings.Builder
	if err := WriteSlips(&table, tree.Lines()); err != nil || !strings.Contains(table.String(), "\n./=club.pgn\t1\t") {
		t.Errorf("a spreadsheet would find a formula in %s, %v", &table, err)
	}
	checkPGN(t, tree)
}

func testRepertoire(t *testing.T, d *db.DB) {
	for side := engine.White; side <= engine.Black; side++ {
		o := Options{Plies: 3}
		o.Repertoire[side] = true
		tree := walk(t, d, "", o)
		for l := range tree.Lines() {
			for _, m := range l.Moves {
				class := d.Rules().Apply(l.Position, m.Move).Canonical()
				wanted := l.Plies < o.Plies
				if l.Position.Turn == side {
					wanted = class == d.Rules().Apply(l.Position, *l.Choice).Canonical()
				}
				if wanted != (m.Next != nil) || wanted && (m.Next.Position.Canonical() != class || l.Position.Turn == side && m.Value.Result != l.Value.Result) {
					t.Fatalf("%v's repertoire after %s has %+v", side, tree.Name(l.Route), m)
				}
			}
		}
		checkPGN(t, tree)
	}
	// Of the moves that keep the win it takes the one that is played, and never a mistake.
	var games Games
	for _, moves := range []string{"d6 a1 d7 d5 a7", "d6 a1 d7 d5 g7", "d6 a1 d7 d5 g7"} {
		add(t, d, &games, parse(t, d, moves))
	}
	if got := walk(t, d, "d6 a1 d7 d5", Options{Games: games, MinGames: 1, Repertoire: [2]bool{true}}).Root.Choice; got.String() != "a7" {
		t.Errorf("the repertoire has %v", got)
	}
}

func testRefusals(t *testing.T, d *db.DB) {
	start := &parse(t, d, "").Game
	whole, _ := engine.NewGame(d.Rules(), d.Rules().Start())
	other, _ := engine.NewGame(engine.Rules{NoFlying: true}, d.Start())
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct {
		ctx   context.Context
		from  *engine.Game
		plies int
		want  error
	}{
		{t.Context(), nil, 1, fs.ErrInvalid},
		{t.Context(), other, 1, fs.ErrInvalid},
		{t.Context(), start, -1, fs.ErrInvalid},
		{t.Context(), start, MaxPlies + 1, fs.ErrInvalid},
		{t.Context(), start, 7, ErrTooLarge},
		{t.Context(), whole, 1, db.ErrNotSolved},
		{stopped, start, 1, context.Canceled},
	} {
		if _, err := Walk(c.ctx, d, c.from, Options{Plies: c.plies}); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}
