package play

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func play(t *testing.T, g *Game, moves string) {
	t.Helper()
	for _, text := range strings.Fields(moves) {
		if err := g.Play(must(engine.ParseMove(text))); err != nil {
			t.Fatal(err)
		}
	}
}

// sample returns positions of a result from random games.
func sample(d *db.DB, result db.Result, count int, random *rand.Rand) (positions []engine.Position) {
	for p := d.Start(); len(positions) < count; {
		moves := d.Rules().Moves(p)
		if len(moves) == 0 || random.IntN(30) == 0 {
			p = d.Start()
			continue
		}
		if must(d.Probe(p)).Result == result {
			positions = append(positions, p)
		}
		p = d.Rules().Apply(p, moves[random.IntN(len(moves))])
	}
	return positions
}

// naiveChance is the chance that a random opponent goes wrong within so many replies to a drawing move.
func naiveChance(d *db.DB, p engine.Position, m engine.Move, replies int) float64 {
	rules, wrong := d.Rules(), 0.0
	p = rules.Apply(p, m)
	for _, reply := range rules.Moves(p) {
		q, best := rules.Apply(p, reply), 0.0
		if must(d.Probe(q)).Result == db.Win {
			best = 1
		} else if replies > 1 {
			for _, next := range rules.Moves(q) {
				if must(d.Probe(rules.Apply(q, next))).Result == db.Draw {
					best = max(best, naiveChance(d, q, next, replies-1))
				}
			}
		}
		wrong += best
	}
	return wrong / float64(max(1, len(rules.Moves(p))))
}

func TestRankMatchesNaive(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 4)
	reordered, deepened := 0, 0
	for _, p := range sample(d, db.Draw, 40, rand.New(rand.NewPCG(1, 1))) {
		plain, ranked := must(d.Moves(p)), must(Rank(d, p))
		draws := drawsOf(ranked)
		if !slices.Equal(plain[len(draws):], ranked[len(draws):]) || must(Best(d, p)) != ranked[0].Move {
			t.Fatalf("%v: %v is ranked as %v", p, plain, ranked)
		}
		for _, m := range drawsOf(plain) {
			if !slices.Contains(draws, m) {
				t.Fatalf("%v: the ranking has lost %v", p, m.Move)
			}
			l := lookahead{db: d}
			got, replies := l.trap(p, m), 1
			if l.deepen(&got) {
				replies, deepened = 2, deepened+1
			}
			if want := naiveChance(d, p, m.Move, replies); math.Abs(got.chance-want) > 1e-9 {
				t.Fatalf("%v: %v has a chance of %v within %d replies, want %v", p, m.Move, got.chance, replies, want)
			}
			if want := naiveChance(d, p, m.Move, 1); got.chance > 0 && naiveChance(d, p, draws[0].Move, 2) < want-1e-9 {
				t.Fatalf("%v: %v comes first, but %v sets a better trap", p, draws[0].Move, m.Move)
			}
			if len(draws) > 8 {
				break // the naive search takes too long for all
			}
		}
		if plain[0] != ranked[0] {
			reordered++
		}
	}
	if reordered == 0 || deepened == 0 {
		t.Errorf("%d positions were reordered and %d moves seen deeper", reordered, deepened)
	}
}

func TestAWonGameNeverGoesRoundInCircles(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {SafeMills: true, DoubleCapture: true, DrawLimit: 12}, {NoFlying: true}, {Board: engine.DiagonalBoard}} {
		d, random := dbtest.Open(t, rules, 4), rand.New(rand.NewPCG(2, 2))
		perfect := Player{DB: d}
		for i, p := range sample(d, db.Win, 20, random) {
			g, defender := NewGame(rules, p), Player{DB: d, Level: []Level{Beginner, Casual, Perfect}[i%3], Rand: random}
			for left := math.MaxInt; !g.Outcome().Over; {
				mover := defender
				if g.Position().Turn == p.Turn {
					mover = perfect
				}
				plies := must(d.Probe(g.Position())).Plies
				if plies >= left || g.seen[uncounted(g.Position())] > 1 {
					t.Fatalf("%v: no progress from %v after %v", rules, p, g.Moves())
				}
				m := must(mover.Choose(g))
				if err := g.Play(m); err != nil {
					t.Fatal(err)
				}
				if left = plies; rules.DrawLimit > 0 && m.Takes != 0 {
					left = math.MaxInt
				}
			}
			if outcome := g.Outcome(); outcome.Drawn || outcome.Winner != p.Turn {
				t.Fatalf("%v: %v ends %+v after %v", rules, p, outcome, g.Moves())
			}
			if _, err := perfect.Choose(g); !errors.Is(err, ErrGameOver) {
				t.Fatalf("a finished game gives %v", err)
			}
		}
	}
}

func TestAPlayPackWins(t *testing.T) {
	d := dbtest.OpenPath(t, dbtest.Packed(t, dbtest.Solved(t, engine.Rules{}, 3), db.Play))
	for _, p := range sample(d, db.Win, 8, rand.New(rand.NewPCG(5, 5))) {
		g, perfect := NewGame(d.Rules(), p), Player{DB: d}
		for !g.Outcome().Over {
			g.apply(must(perfect.Choose(g)))
		}
		if outcome := g.Outcome(); outcome.Drawn || outcome.Winner != p.Turn {
			t.Fatalf("%v ends %+v after %v", p, outcome, g.Moves())
		}
	}
}

func TestGameKnowsItsDraws(t *testing.T) {
	const shuffle = "a7-d7 a1-d1 d7-a7 d1-a1 "
	for _, rules := range []engine.Rules{{}, {DrawLimit: 100}} {
		g := NewGame(rules, must(rules.ParsePosition("white a7 b6 c5 e3 black a1 b2 c3 e5 w")))
		play(t, g, shuffle+shuffle)
		if want := (Outcome{Over: true, Drawn: true, Reason: "threefold repetition"}); g.Outcome() != want {
			t.Errorf("%v: the third occurrence gives %+v", rules, g.Outcome())
		}
		if !g.Undo() || g.Outcome().Over || len(g.Moves()) != 7 {
			t.Errorf("%v: undoing gives %+v after %v", rules, g.Outcome(), g.Moves())
		}
		if g.NoProgressLimit = 7; !g.Outcome().Drawn {
			t.Errorf("%v: the limit gives %+v", rules, g.Outcome())
		}
	}
	g := NewGame(engine.Rules{}, engine.Start(4))
	g.NoProgressLimit = 1
	if play(t, g, "a7 a1 d7"); g.Outcome().Over {
		t.Error("placements count towards the referee's limit")
	}
}

// repeated returns a game at p in which q has occurred twice.
func repeated(rules engine.Rules, p, q engine.Position) *Game {
	g := NewGame(rules, q)
	g.push(state{position: q, quiet: 1})
	g.push(state{position: p, quiet: 2})
	return g
}

func TestHistoryChangesTheChoice(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 4), rand.New(rand.NewPCG(3, 3))
	rules, perfect := d.Rules(), Player{DB: d}
	quiet := func(m db.Move) bool { return m.Move.From != engine.NoPoint && m.Move.Takes == 0 }
	saved, avoided := 0, 0
	for _, p := range sample(d, db.Loss, 100, random) {
		if moves := must(d.Moves(p)); len(moves) > 1 && quiet(moves[1]) {
			if got := must(perfect.Choose(repeated(rules, p, rules.Apply(p, moves[1].Move)))); got != moves[1].Move {
				t.Errorf("%v: %v is played, though %v draws by repetition", p, got, moves[1].Move)
			}
			saved++
		}
	}
	for _, p := range sample(d, db.Win, 150, random) {
		line := must(d.Line(p))
		if len(line) < 3 || !quiet(line[0]) || !quiet(line[1]) {
			continue
		}
		next := rules.Apply(p, line[0].Move)
		for _, q := range []engine.Position{next, rules.Apply(next, line[1].Move)} {
			moves := must(perfect.Moves(repeated(rules, p, q)))
			fastest := moves[slices.IndexFunc(moves, func(m db.Move) bool { return m.Move == line[0].Move })]
			if fastest.Value.Result != db.Draw || !slices.IsSortedFunc(moves, func(a, b db.Move) int { return cmp.Compare(b.Value.Result, a.Value.Result) }) {
				t.Errorf("%v: with %v seen twice the moves are %v", p, q, moves)
			}
		}
		g := NewGame(rules, p)
		g.NoProgressLimit = 2
		if best := must(perfect.Moves(g))[0]; quiet(best) && best.Value.Result == db.Win {
			t.Errorf("%v: %v is said to win, though the limit stops it", p, best.Move)
		}
		avoided++
	}
	if saved == 0 || avoided == 0 {
		t.Errorf("only %d losses and %d wins were tried", saved, avoided)
	}
}

func TestLevelsRiseInStrength(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 4), rand.New(rand.NewPCG(4, 4))
	positions, before := sample(d, db.Win, 100, random), math.MaxInt
	for _, level := range Levels() {
		if got, err := ParseLevel(strings.ToUpper(level.String())); got != level || err != nil {
			t.Errorf("%v is read as %v, %v", level, got, err)
		}
		slips := 0
		for _, p := range positions {
			m := must(Player{DB: d, Level: level, Rand: random}.Choose(NewGame(d.Rules(), p)))
			if after := must(d.Probe(d.Rules().Apply(p, m))); after.Result != db.Loss || after.Plies >= must(d.Probe(p)).Plies {
				slips++
			}
		}
		if slips >= before || (slips == 0) != (level == Perfect) {
			t.Errorf("%v misses the fastest win %d times, and the level below %d", level, slips, before)
		}
		before = slips
	}
}

func TestASearchStandsInForTheDatabase(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	g := NewGame(d.Rules(), d.Rules().Start())
	play(t, g, "a7 b2 d7")
	if got := must(Player{DB: d}.Choose(g)); got.String() != "g7" {
		t.Errorf("%v is played, and the mill on g7 is not stopped", got)
	}
}
