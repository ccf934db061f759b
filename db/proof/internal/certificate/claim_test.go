package certificate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestFalseClaimsWithNoListAreRefused(t *testing.T) {
	for _, lines := range []string{
		"position WWW......B.B..........B. w 0 0 x,result win,plies 0",
		"position WWW......B.B.B........B. w 0 0 xx,result win,plies 1",
		"position ........................ w 5 3 x,draw-limit 1",
		"position WW.......B.B............ w 1 0,result win,plies 1",
		"position ........................ w 13 13 1,draw-limit 1",
	} {
		if err := check(t, bareDraw.saying(strings.Split(lines, ",")...).seal()); err == nil {
			t.Errorf("%s passes", lines)
		}
	}
}

// Headers are drawn near those of true certificates, so that many pass, and are tried with the true list and with none.
func TestEveryClaimThatPassesIsTrue(t *testing.T) {
	for name, men := range map[string]int{"standard": 4, "wmd+limit-9": 3, "lasker": 3, "morabaraba+no-flying+limit-7": 3} {
		random := rand.New(rand.NewPCG(1, 1))
		d, passed := dbtest.Open(t, dbtest.Rules(t, name), men), map[bool]int{}
		for i := range 15 {
			truth := extract(t, d, quickRoot(d, i%5, random))
			for range 60 {
				f := truth
				f.root, f.plies = disturbed(f.root, random), max(0, f.plies+random.IntN(4)-2)
				if random.IntN(3) == 0 {
					f.result = db.Loss + db.Result(random.IntN(3))
				}
				if f.result == db.Draw || f.rules.DrawLimit > 0 {
					f.plies = 0
				}
				if random.IntN(2) == 0 {
					f.entries = nil
				}
				if c, err := read(f.seal()); err == nil && c.Check(t.Context(), 1, func(int) {}) == nil && agrees(t, d, f, c.Claim()) {
					passed[len(f.entries) > 0]++
				}
			}
		}
		if min(passed[false], passed[true]) < 20 {
			t.Errorf("%s: only %d claims passed with no list, and %d with one", name, passed[false], passed[true])
		}
	}
}

// quickRoot returns a position of a random game, or the middle of its move, whose certificate is small. A win takes at least so many plies.
func quickRoot(d *db.DB, least int, random *rand.Rand) engine.Position {
	rules := d.Rules()
	for p := d.Start(); ; {
		moves := rules.Moves(p)
		if len(moves) == 0 {
			p = d.Start()
			continue
		}
		p, _ = rules.Play(p, rules.Steps(p, moves[random.IntN(len(moves))])[0])
		v, _ := d.Probe(p)
		if (v.Result != db.Draw && least <= v.Plies && v.Plies <= 5 || rules.DrawLimit > 0 && int(p.Counter)+2 >= rules.DrawLimit) && (p.Owed > 0 || random.IntN(10) == 0) {
			return p
		}
	}
}

// disturbed changes up to two things about a position, which may make it impossible.
func disturbed(p engine.Position, random *rand.Rand) engine.Position {
	for range random.IntN(3) {
		switch side, point := random.IntN(2), engine.Point(random.IntN(engine.Points)).Set(); random.IntN(7) {
		case 0:
			p.Turn = p.Turn.Other()
		case 1:
			p.Owed = uint8(random.IntN(3))
		case 2:
			p.Counter = uint16(random.IntN(8))
		case 3:
			p.Hand[side] = uint8(random.IntN(5))
		case 4:
			p.Men[side] |= point & p.Empty()
		case 5:
			p.Men[side] &= p.Men[side] - 1
		case 6:
			p.Men, p.Hand = [2]engine.Set{}, [2]uint8{3, 3}
		}
	}
	return p
}

// agrees tests a claim that has passed against the engine and the database, and reports whether that holds the position.
func agrees(t *testing.T, d *db.DB, f forgery, claim string) bool {
	p := f.root
	v, err := d.Probe(p) // which refuses an impossible position
	if err != nil || v.Result != db.Unknown && v.Result != f.result || v.Distance == db.ToEnd && v.Plies > f.plies {
		t.Fatalf("the value is %v (%v), but this passes:\n%s", v, err, claim)
	}
	winner, counts := map[db.Result]engine.Color{db.Win: p.Turn, db.Loss: p.Turn.Other()}[f.result], f.rules.DrawLimit > 0 && p.Counter > 0 && p.Owed == 0
	for words, want := range map[string]bool{
		"Position: " + p.String() + " (": true,
		"Result:   a draw":               f.result == db.Draw,
		fmt.Sprintf("Result:   %v wins in at most %d pl", winner, f.plies): f.result != db.Draw && f.rules.DrawLimit == 0,
		fmt.Sprintf("Result:   %v wins in spite", winner):                  f.result != db.Draw && f.rules.DrawLimit > 0,
		"the empty board":                   p.Empty() == engine.AllPoints && !counts,
		"Black begins":                      p.Empty() == engine.AllPoints && !counts && p.Turn == engine.Black,
		p.Turn.String() + " to take":        p.Owed > 0,
		fmt.Sprintf("%d of the", p.Counter): counts,
	} {
		if strings.Contains(claim, words) != want {
			t.Fatalf("%q should be there: %v, in\n%s", words, want, claim)
		}
	}
	return v.Result != db.Unknown
}
