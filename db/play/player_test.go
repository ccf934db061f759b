package play

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newGame(d *db.DB, p engine.Position) *engine.Game { return must(engine.NewGame(d.Rules(), p)) }

func play(t *testing.T, g *engine.Game, moves string) {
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

func TestAWonGameNeverGoesRoundInCircles(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {SafeMills: true, DoubleCapture: true, DrawLimit: 12}, {NoFlying: true}, {Board: engine.DiagonalBoard}, {Lasker: true}} {
		d, random := dbtest.Open(t, rules, 4), rand.New(rand.NewPCG(2, 2))
		perfect := Player{DB: d}
		for i, p := range sample(d, db.Win, 20, random) {
			g, defender := newGame(d, p), Player{DB: d, Level: []Level{Beginner, Casual, Perfect}[i%3], Rand: random}
			for left := math.MaxInt; !g.Outcome().Over; {
				mover := defender
				if g.Position().Turn == p.Turn {
					mover = perfect
				}
				plies := must(d.Probe(g.Position())).Plies
				if plies >= left || g.Occurrences(g.Position()) > 1 {
					t.Fatalf("%v: no progress from %v after %v", rules, p, g.Moves())
				}
				m := must(mover.Choose(t.Context(), g)).Move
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
			if _, err := perfect.Choose(t.Context(), g); !errors.Is(err, ErrGameOver) {
				t.Fatalf("a finished game gives %v", err)
			}
		}
	}
}

func TestAPlayPackWins(t *testing.T) {
	for _, dir := range []string{dbtest.Solved(t, engine.Rules{}, 3), dbtest.Solved(t, engine.Rules{Lasker: true}, 3), dbtest.SolvedHands(t, engine.Rules{}, 3, 4)} {
		d := dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Play))
		for _, p := range sample(d, db.Win, 8, rand.New(rand.NewPCG(5, 5))) {
			g, perfect := newGame(d, p), Player{DB: d}
			for !g.Outcome().Over {
				play(t, g, must(perfect.Choose(t.Context(), g)).Move.String())
			}
			if outcome := g.Outcome(); outcome.Drawn || outcome.Winner != p.Turn {
				t.Fatalf("%v: %v ends %+v after %v", d.Rules(), p, outcome, g.Moves())
			}
		}
	}
}

// repeated returns a game at p in which q, one or two shifts on, has occurred twice, or nil if it finds none.
// The game goes round from p through q and back, twice over. Only the end of that is p's third time,
// so it starts one move later.
func repeated(d *db.DB, p engine.Position, there ...engine.Move) *engine.Game {
	round := slices.Clone(there)
	if len(round) == 1 {
		replies := d.Rules().Moves(d.Rules().Apply(p, round[0]))
		round = append(round, replies[0])
	}
	round = append(round, engine.Move{From: round[0].To, To: round[0].From}, engine.Move{From: round[1].To, To: round[1].From})
	g := newGame(d, d.Rules().Apply(p, round[0]))
	for _, m := range slices.Concat(round[1:], round) {
		if g.Play(m) != nil || g.IdlePlies() != g.Plies() {
			return nil
		}
	}
	return g
}

func TestHistoryChangesTheChoice(t *testing.T) {
	checkHistory(t, dbtest.Open(t, engine.Rules{}, 4), 100, func(engine.Position) bool { return false })
}

func TestHistoryCountsWhileMenAreInHand(t *testing.T) {
	checkHistory(t, dbtest.Open(t, engine.Rules{Lasker: true}, 4), 1000, func(p engine.Position) bool { return p.Hand == [2]uint8{} })
}

// checkHistory repeats positions near those of a sample, less the ones to skip.
func checkHistory(t *testing.T, d *db.DB, count int, skip func(engine.Position) bool) {
	perfect, random := Player{DB: d}, rand.New(rand.NewPCG(3, 3))
	quiet := func(m db.Move) bool { return m.Move.From != engine.NoPoint && m.Move.Takes == 0 }
	saved, avoided := 0, 0
	for _, p := range slices.DeleteFunc(sample(d, db.Loss, count, random), skip) {
		moves := slices.DeleteFunc(must(d.Moves(p)), func(m db.Move) bool { return !quiet(m) })
		if len(moves) < 2 {
			continue
		}
		if g := repeated(d, p, moves[1].Move); g != nil {
			if got := must(perfect.Choose(t.Context(), g)); got.Move != moves[1].Move || got.Value.Result != db.Draw {
				t.Errorf("%v: %v is played, though %v draws by repetition", p, got, moves[1].Move)
			}
			saved++
		}
	}
	for _, p := range slices.DeleteFunc(sample(d, db.Win, count*3/2, random), skip) {
		line := must(d.Line(p))
		if len(line) < 3 || !quiet(line[0]) || !quiet(line[1]) {
			continue
		}
		if g := repeated(d, p, line[0].Move, line[1].Move); g != nil {
			before, moves := g.Moves(), must(perfect.Moves(t.Context(), g))
			fastest := moves[slices.IndexFunc(moves, func(m db.Move) bool { return m.Move == line[0].Move })]
			if fastest.Value.Result != db.Draw || !slices.IsSortedFunc(moves, func(a, b db.Move) int { return cmp.Compare(b.Value.Result, a.Value.Result) }) {
				t.Errorf("%v: after %v the moves are %v", p, before, moves)
			}
			if !slices.Equal(before, g.Moves()) {
				t.Errorf("%v: the game has changed from %v to %v", p, before, g.Moves())
			}
			avoided++
		}
		g := newGame(d, p)
		g.NoProgressLimit = 2
		if best := must(perfect.Moves(t.Context(), g))[0]; quiet(best) && best.Value.Result == db.Win {
			t.Errorf("%v: %v is said to win, though the limit stops it", p, best.Move)
		}
	}
	if saved == 0 || avoided == 0 {
		t.Errorf("only %d losses and %d wins were tried", saved, avoided)
	}
}

// Two plies before the limit, only a capture or the end of the game keeps the opponent's win.
func TestTheLoserSeesADrawComing(t *testing.T) {
	d, saved := dbtest.Open(t, engine.Rules{}, 4), 0
	for _, p := range sample(d, db.Loss, 20, rand.New(rand.NewPCG(5, 5))) {
		g := newGame(d, p)
		if g.NoProgressLimit = 2; g.Outcome().Over {
			continue
		}
		for _, m := range must(Player{DB: d}.Moves(t.Context(), g)) {
			lost := m.Move.From == engine.NoPoint || m.Move.Takes != 0 || slices.ContainsFunc(must(d.Moves(d.Rules().Apply(p, m.Move))), func(reply db.Move) bool {
				return reply.Value.Result == db.Win && (reply.Move.Takes != 0 || reply.Value.Plies == 1)
			})
			if lost != (m.Value.Result == db.Loss) {
				t.Errorf("%v: %v is a %v", p, m.Move, m.Value)
			}
			if !lost {
				saved++
			}
		}
	}
	if saved == 0 {
		t.Error("no move held the draw")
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
			m := must(Player{DB: d, Level: level, Rand: random}.Choose(t.Context(), newGame(d, p))).Move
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

func TestErrorsCanBeToldApart(t *testing.T) {
	d, ctx := dbtest.Open(t, engine.Rules{}, 3), t.Context()
	g, other := newGame(d, d.Start()), must(engine.NewGame(engine.Rules{NoFlying: true}, d.Start()))
	ended, cancel := context.WithCancel(ctx)
	cancel()
	closed := must(db.Open(dbtest.Solved(t, engine.Rules{}, 3), nil))
	closed.Close()
	for name, c := range map[string]struct{ got, want error }{
		"no database":          {failure(Player{}.Choose(ctx, g)), fs.ErrInvalid},
		"no game":              {failure(Player{DB: d}.Moves(ctx, nil)), fs.ErrInvalid},
		"no such level":        {failure(Player{DB: d, Level: 9}.Choose(ctx, g)), fs.ErrInvalid},
		"no such level's name": {failure(ParseLevel(Level(9).String())), fs.ErrInvalid},
		"a zero game":          {failure(Player{DB: d}.Choose(ctx, new(engine.Game))), ErrGameOver},
		"other rules":          {failure(Player{DB: d}.Choose(ctx, other)), fs.ErrInvalid},
		"an ended context":     {failure(Player{DB: d}.Choose(ended, g)), context.Canceled},
		"a closed database":    {failure(Player{DB: closed}.Choose(ctx, g)), db.ErrClosed},
		"rank, no database":    {failure(Rank(ctx, nil, d.Start())), fs.ErrInvalid},
		"rank, ended":          {failure(Rank(ended, d, d.Start())), context.Canceled},
		"analyze, no database": {failure(Analyze(ctx, nil, &record.Game{Game: *g})), fs.ErrInvalid},
		"analyze, no game":     {failure(Analyze(ctx, d, nil)), fs.ErrInvalid},
		"analyze, other rules": {failure(Analyze(ctx, d, &record.Game{Game: *other})), fs.ErrInvalid},
		"analyze, ended":       {failure(Analyze(ended, d, read(t, d, "d6 d2"))), context.Canceled},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s gives %v, want %v", name, c.got, c.want)
		}
	}
	if failure(Rank(ctx, d, engine.Position{Turn: 7})) == nil || failure(Analyze(ctx, d, new(record.Game))) == nil || new(Analysis).PGN() != "" {
		t.Error("an impossible position has a value")
	}
}

func failure[T any](_ T, err error) error { return err }

func TestASearchStandsInForTheDatabase(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	g := newGame(d, d.Rules().Start())
	play(t, g, "a7 b2 d7")
	if got := must(Player{DB: d}.Choose(t.Context(), g)).Move; got.String() != "g7" {
		t.Errorf("%v is played, and the mill on g7 is not stopped", got)
	}
}
