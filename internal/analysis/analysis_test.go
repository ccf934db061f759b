package analysis_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/analysis"
	"morris/internal/dbtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomGame(t *testing.T, d *db.DB, random *rand.Rand) *record.Game {
	g, _ := record.ParseMoves("", record.Options{Rules: d.Rules(), Start: d.Start()})
	for moves := d.Rules().Moves(g.PositionAt(0)); len(moves) > 0 && g.Plies() < 30; moves = d.Rules().Moves(g.Position()) {
		if err := g.Play(moves[random.IntN(len(moves))]); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func read(d *db.DB, text string) iter.Seq2[*record.Game, error] {
	return record.Read(context.Background(), strings.NewReader(text), record.Options{Rules: d.Rules(), Start: d.Start()})
}

func TestValuesMatchTheListOfMoves(t *testing.T) {
	var all analysis.Summary
	for _, rules := range []engine.Rules{{}, {SafeMills: true, DoubleCapture: true, DrawLimit: 14}} {
		d, random := dbtest.Open(t, rules, 4), rand.New(rand.NewPCG(1, 1))
		for range 20 {
			g := randomGame(t, d, random)
			r := must(analysis.Analyze(t.Context(), d, g))
			var mistakes [2]int
			for i, move := range g.Moves() {
				p := g.PositionAt(i)
				moves := must(d.Moves(p))
				played := moves[slices.IndexFunc(moves, func(m db.Move) bool { return m.Move == move })]
				want := analysis.Move{Side: p.Turn, Before: moves[0].Value, Value: played.Value}
				if played.Value.Result != moves[0].Value.Result {
					want.Mistake, want.Best = true, must(play.Rank(d, p))[0].Move
					mistakes[p.Turn]++
				}
				if r.Moves[i] != want {
					t.Fatalf("%v: %v from %v gives %+v, want %+v", rules, move, p, r.Moves[i], want)
				}
			}
			for side, summary := range r.Summaries {
				if all.Add(summary); summary.Mistakes() != mistakes[side] || summary.Moves != (g.Plies()+1-side)/2 {
					t.Fatalf("%v: %+v sums up %d mistakes", rules, summary, mistakes[side])
				}
			}
			annotated := r.Annotated().PGN()
			if again := must(analysis.Analyze(t.Context(), d, must(record.ReadOne(t.Context(), strings.NewReader(annotated), record.Options{Rules: d.Rules(), Start: d.Start()})))).Annotated().PGN(); again != annotated {
				t.Fatalf("annotating\n%s\nagain gives\n%s", annotated, again)
			}
		}
	}
	if min(all.WinToDraw, all.WinToLoss, all.DrawToLoss) == 0 || all.Unknown > 0 {
		t.Errorf("the games have only %+v", all)
	}
}

func TestOwedCaptureAndUnknownPositions(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	r := must(analysis.Analyze(t.Context(), d, must(record.ReadOne(t.Context(), strings.NewReader("a7 a1 d7 d1 b6 {mine} g1"), record.Options{Rules: d.Rules(), Start: d.Start()}))))
	const want = "3. b6?? {[%value loss in 2] mine} (3. g7xd1 {[%value win in 1]}) 3... g1 {[%value win in 1]} *"
	if got := r.Annotated().PGN(); !strings.Contains(strings.ReplaceAll(got, "\n", " "), want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
	r = must(analysis.Analyze(t.Context(), d, must(record.ReadOne(t.Context(), strings.NewReader(`[FEN "white black w 9 9"] a7 a1 d7`), record.Options{Rules: d.Rules(), Start: d.Start()}))))
	if want := (analysis.Summary{Moves: 2, Unknown: 2}); r.Summaries[engine.White] != want {
		t.Errorf("a game that is not solved gives %+v", r.Summaries)
	}
}

func TestStreamKeepsTheOrder(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 3), rand.New(rand.NewPCG(2, 2))
	var text strings.Builder
	const games = 300
	for i := range games {
		g := randomGame(t, d, random)
		g.Tags = []record.Tag{{Name: "White", Value: fmt.Sprint("player ", i%3)}}
		if i%10 == 0 {
			text.WriteString("d6 d6 *\n")
		} else {
			text.WriteString(g.PGN())
		}
	}
	var players analysis.Players
	seen := 0
	err := analysis.Stream(t.Context(), d, read(d, text.String()), 4, func(r *analysis.Report, fault *record.Error) error {
		switch seen++; {
		case seen%10 == 1 && fault != nil && fault.Game == seen:
		case fault == nil && r.Game.Number == seen:
			players.Add(r)
		default:
			t.Errorf("game %d gives %+v, %v", seen, r, fault)
		}
		return nil
	})
	totals := players.Totals()
	if err != nil || seen != games || len(totals) != 4 || totals[0].Name != "Black" || totals[0].Games != 270 || totals[1].Games != 90 {
		t.Errorf("%d games give %+v, %v", seen, totals, err)
	}
	full := errors.New("the disk is full")
	if err := analysis.Stream(t.Context(), d, read(d, text.String()), 4, func(*analysis.Report, *record.Error) error { return full }); !errors.Is(err, full) {
		t.Errorf("a failure to write gives %v", err)
	}
}

func TestPlayersStayWithinBounds(t *testing.T) {
	var players analysis.Players
	for i := range 12_000 {
		players.Add(&analysis.Report{Game: &record.Game{Tags: []record.Tag{{Name: "White", Value: fmt.Sprint(i)}}}})
	}
	if totals := players.Totals(); len(totals) != 10_001 || totals[1].Name != "" || totals[1].Games != 2001 {
		t.Errorf("%d totals, which start %+v", len(totals), totals[:2])
	}
}
