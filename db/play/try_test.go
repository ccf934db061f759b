package play

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

func TestTriesMatchTheValues(t *testing.T) {
	good := 0
	for _, d := range []*db.DB{dbtest.OpenPath(t, "../testdata/results.pack"), dbtest.Open(t, engine.Rules{Lasker: true, DrawLimit: 10}, 3)} {
		for _, p := range sample(d, db.Draw, 10, rand.New(rand.NewPCG(1, 1))) {
			moves := must(d.Moves(p))
			tries := must(Tries(t.Context(), d, p, moves))
			if len(tries) != len(drawsOf(moves)) {
				t.Fatalf("%v: %d tries for %v", p, len(tries), moves)
			}
			for i, try := range tries {
				replies := must(d.Moves(d.Rules().Apply(p, try.Move)))
				wrong := slices.ContainsFunc(replies, func(m db.Move) bool {
					return slices.Contains(try.Losing, m.Move) != (m.Value.Result == db.Loss) || slices.Contains(try.Safe, m.Move) != (m.Value.Result == db.Draw)
				})
				if wrong || try.Move != moves[i].Move || len(try.Losing)+len(try.Safe) != len(replies) ||
					try.Chance >= 1 || try.Chance > 0 && len(try.Losing) == 0 || try.Natural && try.Chance == 0 {
					t.Fatalf("%v: the replies are %v, and the try %#v", p, replies, try)
				}
				if try.Good() {
					good++
				}
			}
		}
	}
	if good == 0 {
		t.Error("no try was good")
	}
}

// Nearly every reply loses to a mill in one, but nobody misses that.
func TestAnOpenMillIsNoGoodTry(t *testing.T) {
	d, found := dbtest.Open(t, engine.Rules{}, 3), 0
	for _, p := range sample(d, db.Draw, 20, rand.New(rand.NewPCG(3, 3))) {
		for _, try := range must(Tries(t.Context(), d, p, must(d.Moves(p)))) {
			replies := must(d.Moves(d.Rules().Apply(p, try.Move)))
			if len(try.Losing) == 0 || replies[len(try.Safe)].Value.Plies > 2 {
				continue
			}
			if found++; try.Natural || try.Good() {
				t.Errorf("%v gives %#v", p, try)
			}
		}
	}
	if found == 0 {
		t.Error("no try was an open mill")
	}
}

func TestTheWordsOfATry(t *testing.T) {
	d2, other := must(engine.ParseMove("d2")), engine.Move{}
	for want, try := range map[string]Try{
		"no reply loses":                                 {Safe: []engine.Move{d2}},
		"1 of 2 replies loses, d2":                       {Losing: []engine.Move{d2}, Safe: []engine.Move{other}},
		"1 of 2 replies loses, the natural d2":           {Losing: []engine.Move{d2}, Safe: []engine.Move{other}, Natural: true},
		"2 of 3 replies lose, d2 among them":             {Losing: []engine.Move{d2, other}, Safe: []engine.Move{other}},
		"2 of 3 replies lose, the natural d2 among them": {Losing: []engine.Move{d2, other}, Safe: []engine.Move{other}, Natural: true},
	} {
		if got := try.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnAnalysisFindsTheTriesThatWerePlayed(t *testing.T) {
	d, random, found := dbtest.OpenPath(t, "../testdata/exact.pack"), rand.New(rand.NewPCG(2, 2)), 0
	for _, start := range sample(d, db.Draw, 20, random) {
		g, want := newGame(d, start), make(map[int]string)
		for g.Plies() < 3 && !g.Outcome().Over {
			tries := must(Tries(t.Context(), d, g.Position(), must(d.Moves(g.Position()))))
			try := tries[max(0, slices.IndexFunc(tries, Try.Good))]
			if try.Good() {
				want[g.Plies()] = try.String()
			}
			play(t, g, try.Move.String())
		}
		a := must(Analyze(t.Context(), d, &record.Game{Game: *g}))
		if err := a.FindTries(t.Context(), d); err != nil || len(a.Tries) != len(want) {
			t.Fatalf("%v has the tries %v (%v), want %v", g.Moves(), a.Tries, err, want)
		}
		for ply, reason := range want {
			if found++; a.Tries[ply].String() != reason || !strings.Contains(strings.ReplaceAll(a.PGN(), "\n", " "), "[%try "+reason+"]") {
				t.Errorf("%q is missing from ply %d of\n%s", reason, ply, a.PGN())
			}
		}
		again := must(Analyze(t.Context(), d, read(t, d, a.PGN())))
		if err := again.FindTries(t.Context(), d); err != nil || again.PGN() != a.PGN() {
			t.Errorf("annotating\n%s\nagain gives\n%s (%v)", a.PGN(), again.PGN(), err)
		}
	}
	if found == 0 {
		t.Error("no game had a good try")
	}
}

func TestTriesRefuseBadArguments(t *testing.T) {
	d := dbtest.OpenPath(t, "../testdata/exact.pack")
	for name, err := range map[string]error{
		"no database":            failure(Tries(t.Context(), nil, d.Start(), nil)),
		"an impossible position": failure(Tries(t.Context(), d, engine.Position{Turn: 7}, nil)),
		"an illegal move":        failure(Tries(t.Context(), d, d.Start(), []db.Move{{}})),
		"no game":                new(Analysis).FindTries(t.Context(), d),
		"a game and no database": (&Analysis{Game: read(t, d, "d6")}).FindTries(t.Context(), nil),
	} {
		if !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
