package play

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

func TestRankOrdersOnlyTheDraws(t *testing.T) {
	standard := dbtest.Solved(t, engine.Rules{}, 4)
	paths := []string{standard, "../testdata/exact.pack", "../testdata/play.pack", "../testdata/results.pack", dbtest.SolvedHands(t, engine.Rules{}, 3, 4)}
	for _, rules := range []engine.Rules{{SafeMills: true, DoubleCapture: true, DrawLimit: 12}, {Board: engine.DiagonalBoard, NoFlying: true}, {Lasker: true, NoFlying: true}} {
		paths = append(paths, dbtest.Solved(t, rules, 3))
	}
	for _, path := range paths {
		d, reordered := dbtest.OpenPath(t, path), false
		for _, p := range sample(d, db.Draw, 4, rand.New(rand.NewPCG(1, 1))) {
			plain, ranked := must(d.Moves(p)), must(Rank(t.Context(), d, p))
			draws := len(drawsOf(plain))
			lost := slices.ContainsFunc(plain[:draws], func(m db.Move) bool { return !slices.Contains(ranked[:draws], m) })
			if lost || !slices.Equal(plain[draws:], ranked[draws:]) {
				t.Fatalf("%v: %v is ranked as %v", p, plain, ranked)
			}
			if again := must(Player{DB: d}.Moves(t.Context(), newGame(d, p))); !slices.Equal(again, ranked) {
				t.Fatalf("%v is ranked as %v, and then as %v", p, ranked, again)
			}
			reordered = reordered || !slices.Equal(plain, ranked)
		}
		if !reordered {
			t.Errorf("%v in %s: the ranking has changed nothing", d.Rules(), path)
		}
	}
}

// naiveValue is the value of the position after a drawing move, with every likely reply and every drawing move followed so many times.
func naiveValue(r *ranking, n node, rounds int) (value float64) {
	rules := r.db.Rules()
	all := r.model.replies(r.ctx, n.position, 0)
	if n.parent.parent != nil {
		all = likelyOf(all)
	}
	for i := range all {
		v := must(r.db.Probe(rules.Apply(n.position, all[i].move)))
		all[i].loses, all[i].plies = v.Result == db.Win, v.Plies
	}
	value = weigh(all)
	for _, reply := range slices.DeleteFunc(likelyOf(all), func(r reply) bool { return r.loses }) {
		next := r.step(&n, reply.move)
		later := r.prospect(next.position)
		if rounds > 0 {
			later = 0
			for _, m := range drawsOf(must(r.db.Moves(next.position))) {
				later = max(later, naiveValue(r, r.step(&next, m.Move), rounds-1))
			}
		}
		value += reply.chance * next.worth * patience * later
	}
	return n.worth * value
}

func TestTheTreeMatchesNaive(t *testing.T) {
	d, changed := dbtest.Open(t, engine.Rules{}, 4), 0
	for _, p := range sample(d, db.Draw, 12, rand.New(rand.NewPCG(2, 2))) {
		r := (&lookahead{ctx: t.Context(), db: d}).newRanking(effort{replies: math.MaxInt, moves: math.MaxInt}, nil)
		traps, _ := r.firstTraps(p, must(d.Moves(p))[:1])
		r.set(traps, 0)
		first := traps[0].value()
		r.follow(traps)
		for rounds, got := range []float64{first, traps[0].value()} {
			if want := naiveValue(r, traps[0].node, rounds); math.Abs(got-want) > 1e-9 || r.err != nil {
				t.Fatalf("%v: the value after %d rounds is %v, want %v (%v)", p, rounds, got, want, r.err)
			}
		}
		if first != traps[0].value() {
			changed++
		}
	}
	if changed == 0 {
		t.Error("no round has changed a value")
	}
}

func TestTheRoundsReorderOnlyTheMovesThatStayIn(t *testing.T) {
	d, reordered := dbtest.Open(t, engine.Rules{}, 4), false
	for _, p := range sample(d, db.Draw, 20, rand.New(rand.NewPCG(6, 6))) {
		l, first, later := &lookahead{ctx: t.Context(), db: d}, drawsOf(must(d.Moves(p))), drawsOf(must(d.Moves(p)))
		l.rank(p, first, glance, nil)
		l.rank(p, later, effort{rounds: []int{3, 2}, replies: 2, moves: 4}, nil)
		classes := func(moves []db.Move) (all []engine.Position) {
			for _, m := range moves {
				all = append(all, d.Rules().Apply(p, m.Move).Canonical())
			}
			return slices.Compact(all)
		}
		a, b := classes(first), classes(later)
		if in := min(3, len(a)); l.err != nil || !slices.Equal(a[in:], b[in:]) {
			t.Fatalf("%v: the rounds turn %v into %v (%v)", p, first, later, l.err)
		}
		reordered = reordered || a[0] != b[0]
	}
	if !reordered {
		t.Error("the rounds have never changed the choice")
	}
}

func TestTheHintIsTheShareOfWins(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 3), rand.New(rand.NewPCG(3, 3))
	const samples = 2000
	wins := 0.0
	for range samples {
		if must(d.Probe(index.RandomPosition(random, engine.Sector{Mover: 3, Opponent: 3}))).Result == db.Win {
			wins++
		}
	}
	r := (&lookahead{ctx: t.Context(), db: d}).newRanking(glance, nil)
	if got := r.hint(d.Start()); math.Abs(got-wins/samples) > 0.03 || r.hint(engine.Start(9)) != 0 || r.err != nil {
		t.Errorf("the hint is %v (%v), and %v of %d positions are won", got, r.err, wins, samples)
	}
}

func TestAThirdOccurrenceComesLast(t *testing.T) {
	d, tried := dbtest.Open(t, engine.Rules{}, 4), 0
	for _, p := range sample(d, db.Draw, 40, rand.New(rand.NewPCG(4, 4))) {
		if p.Hand != [2]uint8{} || tried == 3 {
			continue
		}
		draws := drawsOf(must(Rank(t.Context(), d, p)))
		if g := repeated(d, p, draws[0].Move); g != nil && len(draws) > 1 {
			tried++
			if got := must(Player{DB: d}.Moves(t.Context(), g)); got[len(draws)-1] != draws[0] {
				t.Errorf("%v: %v ends the game, but the order is %v", p, draws[0].Move, got)
			}
		}
	}
	if tried == 0 {
		t.Error("no position was repeated")
	}
}

// The static site waits for each probe, and longest for those that need a search.
func TestAPackIsProbedNoFurtherThanTheReplies(t *testing.T) {
	d, probes, searches := dbtest.OpenPath(t, "../testdata/play.pack"), 0, 0
	for _, p := range sample(d, db.Draw, 20, rand.New(rand.NewPCG(5, 5))) {
		draws, replies, most := drawsOf(must(d.Moves(p))), 0, packReads
		for _, m := range draws {
			replies += len(d.Rules().Moves(d.Rules().Apply(p, m.Move)))
		}
		if derived, _ := d.Derived(d.Rules().Apply(p, draws[0].Move).Sector().After(0)); derived {
			most, searches = packReads/6, searches+1
		}
		l := &lookahead{ctx: t.Context(), db: d}
		if l.rank(p, draws, effortIn(d, p), nil); l.probes > min(replies, most) || l.err != nil {
			t.Errorf("%v takes %d probes for %d replies (%v)", p, l.probes, replies, l.err)
		}
		probes += l.probes
	}
	if probes == 0 || searches == 0 {
		t.Errorf("there were %d probes, and %d positions that need searches", probes, searches)
	}
}

func TestTheBestTrapLooksGoodAndLosesLate(t *testing.T) {
	risk := func(losing reply) float64 {
		losing.loses = true
		return weigh([]reply{{}, losing})
	}
	if late, soon, ugly := risk(reply{plies: 50}), risk(reply{plies: 9}), risk(reply{plies: 50, score: -3}); soon >= late || ugly >= late {
		t.Errorf("the risks are %v for a late loss, %v for an early one, and %v for one that looks bad", late, soon, ugly)
	}
}

// placingPhases counts those of twenty games as Black against an opponent who never varies. Mirror images count as one.
func placingPhases(t *testing.T, d *db.DB, seed func(game int) uint64) int {
	phases := map[string]bool{}
	for game := range 20 {
		g, phase, player := newGame(d, d.Start()), "", Player{DB: d, Rand: rand.New(rand.NewPCG(seed(game), 0))}
		for p := g.Position(); p.Hand[engine.Black] > 0 && !g.Outcome().Over; p = g.Position() {
			if phase += p.Canonical().String(); p.Turn == engine.Black {
				play(t, g, must(player.Choose(t.Context(), g)).Move.String())
				continue
			}
			// The opponent's choice must not depend on how the board is turned.
			moves := must(d.Moves(p))
			class := func(m db.Move) string { return d.Rules().Apply(p, m.Move).Canonical().String() }
			play(t, g, slices.MinFunc(moves, func(a, b db.Move) int { return cmp.Or(b.Value.Compare(a.Value), cmp.Compare(class(a), class(b))) }).Move.String())
		}
		phases[phase] = true
	}
	return len(phases)
}

func TestPerfectPlayVariesWithTheSeed(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 4)
	if same, varied := placingPhases(t, d, func(int) uint64 { return 1 }), placingPhases(t, d, func(game int) uint64 { return uint64(game) }); same != 1 || varied < 10 {
		t.Errorf("one seed gives %d placing phases, and twenty give %d", same, varied)
	}
}
