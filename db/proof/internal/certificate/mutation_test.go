package certificate

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// Some changes leave a proof whole, so a slow twin of the checker says which must be refused.
func TestAThousandMutationsAreRefused(t *testing.T) {
	var (
		flying  = dbtest.Open(t, engine.Rules{}, 3)
		sliding = dbtest.Open(t, engine.Rules{NoFlying: true}, 3)
		lasker  = dbtest.Open(t, engine.Rules{Lasker: true}, 3)
		limited = dbtest.Open(t, engine.Rules{NoFlying: true, DrawLimit: 6}, 4)
		oneEach = engine.Sector{Mover: 2, Opponent: 2, MoverHand: 1, OpponentHand: 1}
		fours   = engine.Sector{Mover: 4, Opponent: 4}
	)
	draws := []forgery{
		extract(t, sliding, position(t, sliding, db.Draw, 0)),
		extract(t, limited, position(t, limited, db.Draw, 0)),
	}
	proofs := []forgery{
		extract(t, sliding, positionIn(t, sliding, oneEach, db.Loss, 8)),
		extract(t, flying, position(t, flying, db.Win, 9)),
		extract(t, flying, position(t, flying, db.Loss, 6)),
		extract(t, lasker, positionIn(t, lasker, oneEach, db.Win, 5)),
		extract(t, limited, positionIn(t, limited, fours, db.Win, 5)),
	}
	random, refused, passed := rand.New(rand.NewPCG(9, 10)), 0, 0
	for n := 0; refused < 1000; n++ {
		f := proofs[n%len(proofs)]
		if n%41 == 0 { // seldom, as they list thousands of positions
			f = draws[n%len(draws)]
		}
		f = f.mutated(random)
		data := f.seal()
		if !f.rules.Lasker && random.IntN(4) == 0 {
			data = f.sealFormat1()
		}
		switch err, whole := check(t, data), f.slowlyProves(); {
		case whole && err == nil:
			passed++
		case !whole && errors.Is(err, ErrFails):
			refused++
		default:
			t.Fatalf("after mutation %d the twin says %v, and the checker %v, of\n%s", n, whole, err, f.header())
		}
	}
	if t.Logf("%d refused, and %d left whole", refused, passed); passed == 0 {
		t.Error("no mutation left a proof whole, so the twin may be refusing everything")
	}
}

// mutated makes one small change to the list or to the claim.
func (f forgery) mutated(random *rand.Rand) forgery {
	// moved puts one of some men on an empty point.
	moved := func(men, others set) set {
		from, to := slices.Collect(men.each()), slices.Collect((everyPoint &^ (men | others)).each())
		return men ^ from[random.IntN(len(from))] ^ to[random.IntN(len(to))]
	}
	victim := f.entries[random.IntN(len(f.entries))]
	changed, rest := victim, f.without(func(s state) bool { return s == victim })
	switch random.IntN(12) {
	case 0:
		return rest
	case 1:
		return f.without(func(s state) bool { return s.others == victim.others })
	case 2:
		changed.men = moved(victim.men, victim.others)
	case 3:
		changed.others = moved(victim.others, victim.men)
	case 4:
		changed.men, changed.others, changed.hand, changed.otherHand = victim.others, victim.men, victim.otherHand, victim.hand
	case 5:
		changed.hand++
	case 6:
		changed.left = max(0, changed.left+int32(random.IntN(5)-2))
	case 7:
		changed.men, rest = moved(victim.men, victim.others), f
	case 8:
		side := engine.Color(random.IntN(2))
		f.root.Men[side] = engine.Set(moved(set(f.root.Men[side]), set(f.root.Men[side.Other()])))
		return f
	case 9:
		if f.result = []db.Result{db.Win, db.Draw, db.Loss}[random.IntN(3)]; f.result == db.Draw {
			f.plies = 0
		}
		return f.timing(func(left int32) int32 { return min(left, 9999) })
	case 10:
		if f.rules.DrawLimit > 0 {
			f.rules.DrawLimit += random.IntN(5) - 2
		}
		f.plies -= min(f.plies, 1+random.IntN(2))
		return f
	case 11:
		switches := []*bool{&f.rules.NoFlying, &f.rules.SafeMills, &f.rules.DoubleCapture, &f.rules.Lasker}
		if i := random.IntN(len(switches) + 1); i < len(switches) {
			*switches[i] = !*switches[i]
		} else {
			f.rules.Board = engine.DiagonalBoard
		}
		return f
	}
	return rest.with(changed)
}

// slowlyProves is the checker's twin. It shares no code with it, and tries the engine's moves one by one.
func (f forgery) slowlyProves() bool {
	const always = 1 << 30
	rules, decisive, timed := f.rules, f.result != db.Draw, f.timed()
	rules.DrawLimit = 0 // the clock is kept here
	type entry struct {
		p    engine.Position
		left int
	}
	class := func(p engine.Position) engine.Position {
		us, them := p.Turn, p.Turn.Other()
		return engine.Position{Men: [2]engine.Set{p.Men[us], p.Men[them]}, Hand: [2]uint8{p.Hand[us], p.Hand[them]}}.Canonical()
	}
	entries, listed := []entry{}, map[engine.Position][]int{}
	for _, s := range f.entries {
		e := entry{engine.Position{Men: [2]engine.Set{engine.Set(s.men), engine.Set(s.others)}, Hand: [2]uint8{s.hand, s.otherHand}}, always}
		if timed {
			e.left = int(s.left)
		}
		entries, listed[class(e.p)] = append(entries, e), append(listed[class(e.p)], e.left)
	}
	lost := func(e entry) bool { return rules.Status(e.p).Lost() }
	over := func(e entry) bool { return rules.Status(e.p) != engine.InPlay || e.left == 0 }
	// anyMove reports whether a test holds after some move.
	anyMove := func(e entry, test func(entry) bool) bool {
		return slices.ContainsFunc(rules.Moves(e.p), func(m engine.Move) bool {
			next := entry{rules.Apply(e.p, m), e.left - 1}
			if f.rules.DrawLimit > 0 && m.Takes != 0 {
				next.left = f.rules.DrawLimit
			}
			return test(next)
		})
	}
	answered := func(question entry) bool {
		if over(question) {
			return !decisive && !lost(question)
		}
		return anyMove(question, func(e entry) bool {
			if over(e) {
				return lost(e) || !decisive
			}
			return slices.ContainsFunc(listed[class(e.p)], func(left int) bool { return decisive && left <= e.left || !decisive && left >= e.left })
		})
	}
	held := func(e entry) bool {
		if over(e) {
			return lost(e) || !decisive
		}
		return !anyMove(e, func(question entry) bool { return !answered(question) })
	}
	root := entry{f.root, always}
	if f.rules.DrawLimit > 0 {
		root.left = f.rules.DrawLimit - int(f.root.Counter)
	} else if decisive {
		root.left = f.plies
	}
	return (f.result == db.Win || held(root)) && (f.result == db.Loss || answered(root)) && !slices.ContainsFunc(entries, func(e entry) bool { return !held(e) })
}
