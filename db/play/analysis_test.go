package play

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

func read(t testing.TB, d *db.DB, text string) *record.Game {
	return must(record.ReadOne(t.Context(), strings.NewReader(text), record.Options{Rules: d.Rules(), Start: d.Start()}))
}

func TestValuesMatchTheListOfMoves(t *testing.T) {
	changes := make(map[[2]db.Result]bool)
	for _, rules := range []engine.Rules{{}, {SafeMills: true, DoubleCapture: true, DrawLimit: 14}} {
		d, random := dbtest.Open(t, rules, 4), rand.New(rand.NewPCG(1, 1))
		for range 20 {
			g := newGame(d, d.Start())
			for !g.Outcome().Over && g.Plies() < 30 {
				play(t, g, searched(t, g, 0, random).String())
			}
			a := must(Analyze(t.Context(), d, &record.Game{Game: *g}))
			for ply, move := range g.Moves() {
				p := g.PositionAt(ply)
				moves := must(d.Moves(p))
				played := moves[slices.IndexFunc(moves, func(m db.Move) bool { return m.Move == move })]
				want := Verdict{Side: p.Turn, Move: move, Before: moves[0].Value, Value: played.Value}
				if played.Value.Result != moves[0].Value.Result {
					want.Mistake, want.Best = true, a.Moves[ply].Best
					if !slices.ContainsFunc(moves, func(m db.Move) bool { return m.Move == want.Best && m.Value == want.Before }) {
						t.Fatalf("%v: %v is not the best move in %v", rules, want.Best, p)
					}
					changes[[2]db.Result{want.Before.Result, want.Value.Result}] = true
				}
				if a.Moves[ply] != want {
					t.Fatalf("%v: %v from %v gives %+v, want %+v", rules, move, p, a.Moves[ply], want)
				}
			}
			if again := must(Analyze(t.Context(), d, read(t, d, a.PGN()))).PGN(); again != a.PGN() {
				t.Fatalf("annotating\n%s\nagain gives\n%s", a.PGN(), again)
			}
		}
	}
	if len(changes) != 3 {
		t.Errorf("the games have only the mistakes %v", changes)
	}
}

func TestOwedCaptureAndUnknownPositions(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	a := must(Analyze(t.Context(), d, read(t, d, "a7 a1 d7 d1 b6 {mine} g1")))
	const want = "3. b6?? {[%value loss in 2] mine} (3. g7xd1 {[%value win in 1]}) 3... g1 {[%value win in 1]} *"
	if got := a.PGN(); !strings.Contains(strings.ReplaceAll(got, "\n", " "), want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
	a = must(Analyze(t.Context(), d, read(t, d, `[FEN "white black w 9 9"] a7`)))
	if want := []Verdict{{Move: a.Game.Move(0)}}; !slices.Equal(a.Moves, want) {
		t.Errorf("a game that is not solved gives %+v", a.Moves)
	}
}

// Games that keep going back and forth are judged as the plain way judges them, which lists every position's moves.
func TestAnalyzeHonoursRepetition(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 4), rand.New(rand.NewPCG(6, 6))
	thrownAway, missed := 0, 0
	for _, p := range slices.Concat(sample(d, db.Win, 40, random), sample(d, db.Loss, 100, random)) {
		moves := must(d.Moves(p))
		if len(moves) < 2 || moves[1].Move.From == engine.NoPoint || moves[1].Move.Takes != 0 {
			continue
		}
		g := repeated(d, p, moves[1].Move)
		if g == nil {
			continue
		}
		play(t, g, moves[random.IntN(2)].Move.String())
		a := must(Analyze(t.Context(), d, &record.Game{Game: *g}))
		if g.Outcome().Drawn && a.Final.Result != db.Draw {
			t.Errorf("%v ends in a %v", g.Moves(), a.Final)
		}
		for _, got := range slices.Backward(a.Moves) {
			want := Verdict{Side: got.Side, Move: got.Move, Repeats: g.Outcome().Drawn}
			g.Undo()
			choices := must(Player{DB: d}.Moves(t.Context(), g))
			want.Before = choices[0].Value
			want.Value = choices[slices.IndexFunc(choices, func(m db.Move) bool { return m.Move == got.Move })].Value
			if want.Mistake = want.Value.Result != want.Before.Result; want.Mistake {
				want.Best = choices[slices.IndexFunc(choices, func(m db.Move) bool { return m.Move == got.Best && m.Value == want.Before })].Move
			}
			if got != want {
				t.Fatalf("after %v from %v: got %+v, want %+v", g.Moves(), g.PositionAt(0), got, want)
			}
			if got.Mistake && got.Repeats {
				thrownAway++
			} else if got.Mistake && must(d.Probe(g.Position())).Result == db.Loss {
				missed++
			}
		}
	}
	if thrownAway == 0 || missed == 0 {
		t.Errorf("%d wins were thrown away by repetition, and %d draws by repetition missed", thrownAway, missed)
	}
}

// circling returns a game that goes round a circle of four plies for at least so many. Its last
// move wins by the database, but lets the loser fly back into the circle.
func circling(t *testing.T, d *db.DB, plies int) *record.Game {
	for _, p := range sample(d, db.Win, 1000, rand.New(rand.NewPCG(6, 6))) {
		first := must(d.Moves(p))[0].Move
		if p.Hand != [2]uint8{} || p.Total(p.Turn.Other()) != 3 || first.Takes != 0 {
			continue
		}
		g := repeated(d, p, first)
		if g == nil {
			continue
		}
		for g.Plies() < plies || g.Plies()%4 != 2 {
			play(t, g, g.Move(g.Plies()-4).String())
		}
		for _, aside := range d.Rules().Moves(g.Position()) {
			q := d.Rules().Apply(g.Position(), aside)
			wins := slices.ContainsFunc(must(d.Moves(q)), func(m db.Move) bool { return m.Move == first && m.Value.Result == db.Win })
			if wins && aside.From == g.Move(0).To && aside.Takes == 0 && g.Occurrences(q) == 0 {
				play(t, g, aside.String())
				play(t, g, first.String())
				return &record.Game{Game: *g}
			}
		}
	}
	t.Fatal("no game goes round")
	return nil
}

func TestForcedRepetitionsAreFoundToTheEndOfALongGame(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	for _, plies := range []int{10, 20_000} {
		a := must(Analyze(t.Context(), d, circling(t, d, plies)))
		if last := a.Moves[len(a.Moves)-1]; last.Value.Result != db.Draw || last.Repeats {
			t.Errorf("after %d plies the last move is %+v", plies, last)
		}
	}
	defer func(usual int) { replayProbes = usual }(replayProbes)
	replayProbes = 100
	if _, err := Analyze(t.Context(), d, circling(t, d, 10)); !errors.Is(err, record.ErrTooLong) {
		t.Errorf("a search that passes its bound gives %v", err)
	}
}
