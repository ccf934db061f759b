package play

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

// rated returns a try for each drawing move, good or not.
func rated(t *testing.T, d *db.DB, p engine.Position) (tries []Try) {
	var after []engine.Position
	for _, m := range drawsOf(must(d.Moves(p))) {
		tries, after = append(tries, Try{Move: m.Move}), append(after, d.Rules().Apply(p, m.Move))
	}
	l := lookahead{ctx: t.Context(), db: d}
	if l.rate(tries, after); l.err != nil {
		t.Fatal(l.err)
	}
	return tries
}

func isGood(t Try) bool { return t.chance >= goodChance }

func TestTriesMatchTheValues(t *testing.T) {
	good := 0
	for _, d := range []*db.DB{dbtest.OpenPath(t, "../testdata/results.pack"), dbtest.Open(t, engine.Rules{Lasker: true, DrawLimit: 10}, 3)} {
		for _, p := range sample(d, db.Draw, 10, rand.New(rand.NewPCG(1, 1))) {
			tries, best := rated(t, d, p), must(Tries(t.Context(), d, p))
			if !slices.IsSortedFunc(best, func(a, b Try) int { return cmp.Compare(b.chance, a.chance) }) || len(best) > 0 && !isGood(best[len(best)-1]) {
				t.Fatalf("%v: the good tries are %#v", p, best)
			}
			for _, try := range tries {
				if listed := slices.ContainsFunc(best, func(b Try) bool { return reflect.DeepEqual(b, try) }); listed != isGood(try) {
					t.Fatalf("%v: %#v is listed: %v", p, try, listed)
				}
				replies := must(d.Moves(d.Rules().Apply(p, try.Move)))
				wrong := slices.ContainsFunc(replies, func(m db.Move) bool {
					return slices.Contains(try.Losing, m.Move) != (m.Value.Result == db.Loss)
				})
				if wrong || try.Replies != len(replies) ||
					try.chance >= 1 || try.chance > 0 && len(try.Losing) == 0 || try.Natural && try.chance == 0 {
					t.Fatalf("%v: the replies are %v, and the try %#v", p, replies, try)
				}
				if isGood(try) {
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
		for _, try := range rated(t, d, p) {
			replies := must(d.Moves(d.Rules().Apply(p, try.Move)))
			if len(try.Losing) == 0 || replies[try.Replies-len(try.Losing)].Value.Plies > 2 {
				continue
			}
			if found++; try.Natural || isGood(try) {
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
		"no reply loses":                                 {Replies: 1},
		"1 of 2 replies loses, d2":                       {Losing: []engine.Move{d2}, Replies: 2},
		"1 of 2 replies loses, the natural d2":           {Losing: []engine.Move{d2}, Replies: 2, Natural: true},
		"2 of 3 replies lose, d2 among them":             {Losing: []engine.Move{d2, other}, Replies: 3},
		"2 of 3 replies lose, the natural d2 among them": {Losing: []engine.Move{d2, other}, Replies: 3, Natural: true},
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
			tries := rated(t, d, g.Position())
			try := tries[max(0, slices.IndexFunc(tries, isGood))]
			if isGood(try) {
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
		"no database":            failure(Tries(t.Context(), nil, d.Start())),
		"an impossible position": failure(Tries(t.Context(), d, engine.Position{Turn: 7})),
		"no game":                new(Analysis).FindTries(t.Context(), d),
		"a game and no database": (&Analysis{Game: read(t, d, "d6")}).FindTries(t.Context(), nil),
	} {
		if !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}
