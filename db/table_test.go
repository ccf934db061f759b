package db_test

import (
	"math/rand/v2"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// likeRings returns some random rings with the same numbers of men.
func likeRings(random *rand.Rand, men [2]int) []db.Ring {
	rings := make([]db.Ring, 1+random.IntN(5))
	for i := range rings {
		for n, point := range random.Perm(8)[:men[0]+men[1]] {
			if n < men[0] {
				rings[i].Mover |= 1 << point
			} else {
				rings[i].Opponent |= 1 << point
			}
		}
	}
	return rings
}

func TestTableMatchesProbe(t *testing.T) {
	d, random := dbtest.Open(t, engine.Rules{}, 3), rand.New(rand.NewPCG(1, 1))
	code := func(v db.Value) byte { return byte(v.Result)<<6 | byte(v.Plies) }
	for _, s := range []engine.Sector{{Mover: 3, Opponent: 3}, {Mover: 2, Opponent: 3, MoverHand: 1}} {
		table, err := d.Table(s, code)
		if err != nil {
			t.Fatal(err)
		}
		for range 500 {
			var men [3][2]int
			for man := range s.Mover + s.Opponent {
				men[random.IntN(3)][min(man/s.Mover, 1)]++
			}
			outers, middle, inners := likeRings(random, men[0]), likeRings(random, men[1])[0], likeRings(random, men[2])
			codes := make([]byte, len(outers)*len(inners))
			if err := table.Read(codes, outers, middle, inners); err != nil {
				t.Fatal(err)
			}
			for i, c := range codes {
				outer, inner := outers[i/len(inners)], inners[i%len(inners)]
				p := s.Position(engine.Set(outer.Mover)|engine.Set(middle.Mover)<<8|engine.Set(inner.Mover)<<16,
					engine.Set(outer.Opponent)|engine.Set(middle.Opponent)<<8|engine.Set(inner.Opponent)<<16)
				want, _ := d.Probe(p)
				if got, err := table.Value(outer, middle, inner); err != nil || got != want || c != code(want) {
					t.Fatalf("%v: the table gives %v (%v) and the code %d, want %v", p, got, err, c, want)
				}
			}
		}
	}
}

func TestTableRefusesRingsThatDoNotFit(t *testing.T) {
	table, err := dbtest.Open(t, engine.Rules{}, 3).Table(engine.Sector{Mover: 3, Opponent: 3}, func(db.Value) byte { return 0 })
	if err != nil {
		t.Fatal(err)
	}
	pair := db.Ring{Mover: 1, Opponent: 2}
	for name, test := range map[string]struct {
		size   int
		outers []db.Ring
	}{
		"the wrong size":   {2, []db.Ring{pair}},
		"too few men":      {1, []db.Ring{{Mover: 1}}},
		"unlike rings":     {2, []db.Ring{pair, {Mover: 3}}},
		"two on one point": {1, []db.Ring{{Mover: 1, Opponent: 1}}},
	} {
		if err := table.Read(make([]byte, test.size), test.outers, pair, []db.Ring{pair}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
