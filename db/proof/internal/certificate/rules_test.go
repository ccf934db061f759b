package certificate

import (
	"fmt"
	"go/build"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
)

func TestCheckerIsShort(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	if err != nil {
		t.Fatal(err)
	}
	all, trusted := 0, 0
	for _, name := range pkg.GoFiles {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Count(string(source), "\n")
		if all += lines; name != "read.go" {
			trusted += lines
		}
	}
	if trusted > 800 || all > 1000 {
		t.Errorf("the checker has grown to %d lines, %d of them trusted: too many to audit in an hour", all, trusted)
	}
}

func TestSymmetriesAreDistinctAndKeepMillsAndPaths(t *testing.T) {
	distinct := map[set]bool{}
	for symmetry := range 16 {
		distinct[(point("a7") | point("d7")).image(symmetry)] = true
		if everyPoint.image(symmetry) != everyPoint {
			t.Fatalf("symmetry %d is no permutation", symmetry)
		}
		for _, b := range []board{newBoard(plainLines), newBoard(plainLines + diagonalLines)} {
			for _, line := range b.lines {
				if !slices.Contains(b.lines, line.image(symmetry)) {
					t.Errorf("symmetry %d maps line %06x to no line", symmetry, line)
				}
			}
			for p := range everyPoint.each() {
				if b.neighbours[p.image(symmetry).first()] != b.neighbours[p.first()].image(symmetry) {
					t.Errorf("symmetry %d changes the neighbours of %s", symmetry, points[p.first()])
				}
			}
		}
	}
	if len(distinct) != 16 {
		t.Errorf("there are %d distinct symmetries, want 16", len(distinct))
	}
}

// claimOnly reads a certificate that lists nothing, and claims a draw.
func claimOnly(t *testing.T, r engine.Rules, p engine.Position) *Certificate {
	t.Helper()
	c, err := read(forgery{rules: r, root: p, result: db.Draw}.seal())
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// The two statements of the rules share no code, so each is the other's twin.
func TestRulesAgreeWithTheEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[string]bool{}
	for switches := range 64 * 12 {
		r := engine.Rules{
			Board: engine.Board(switches & 1), SafeMills: switches&2 != 0, DoubleCapture: switches&4 != 0,
			NoFlying: switches&8 != 0, DrawLimit: switches & 16 / 4, Lasker: switches&32 != 0,
		}
		if switches >= 64 {
			r.NoProtection, r.FlyAt = random.IntN(2) == 0, []uint8{0, 4, 5}[random.IntN(3)]
			r.Blocked, r.FullBoard = []engine.Fate{0, engine.Passes, engine.Draws}[random.IntN(3)], engine.Fate(random.IntN(4))
		}
		if r.Validate() != nil {
			continue
		}
		for range 250 {
			p := randomPosition(random, r)
			c, status := claimOnly(t, r, p), r.Status(p)
			seen[fmt.Sprint(status, status.Lost())] = true
			if got := c.outcome(c.root); (got == open) != (status == engine.InPlay) || (got == moverLost) != status.Lost() {
				t.Fatalf("%v, %v: the outcome is %v, and the engine says %v", r, p, got, status)
			}
			if status != engine.InPlay {
				continue
			}
			got, want := map[state]bool{}, map[state]bool{}
			for _, s := range c.moves(nil, c.root) {
				got[s] = true
			}
			for _, m := range r.Moves(p) {
				want[stateOf(r, r.Apply(p, m))] = true
				seen[fmt.Sprint("owing ", p.Owed, " taking ", m.Takes.Len())] = true
				seen[m.String()] = true
				if m.From != engine.NoPoint {
					seen[fmt.Sprint("shifting with a hand ", p.Hand[p.Turn] > 0, " against a hand ", p.Hand[p.Turn.Other()] > 0, " flying ", r.FliesIn(p.Sector()))] = true
				}
			}
			if !maps.Equal(got, want) {
				t.Fatalf("%v, %v: the turns lead to %v, and the engine's to %v", r, p, got, want)
			}
		}
	}
	for _, kind := range []string{
		"fewer than three men true", "no legal move true", "no legal move false", "the board is full true", "the board is full false", "the draw limit is reached false",
		"pass", "owing 0 taking 2", "owing 1 taking 1", "owing 2 taking 2",
		"shifting with a hand true against a hand true flying true", "shifting with a hand true against a hand false flying false",
		"shifting with a hand false against a hand true flying true",
	} {
		if !seen[kind] {
			t.Errorf("no position was tried with: %s", kind)
		}
	}
}

func randomPosition(random *rand.Rand, r engine.Rules) engine.Position {
	for {
		p := engine.Position{Turn: engine.Color(random.IntN(2)), Owed: uint8(max(0, random.IntN(6)-3))}
		if random.IntN(2) == 0 {
			p.Hand = [2]uint8{uint8(random.IntN(3)), uint8(random.IntN(3))}
		}
		if r.DrawLimit > 0 {
			p.Counter = uint16(random.IntN(r.DrawLimit + 2))
		}
		order := random.Perm(engine.Points)
		for c := range p.Men {
			for _, point := range order[12*c:][:min(random.IntN(engine.MaxMen+3), engine.MaxMen)] {
				p.Men[c] |= 1 << point
			}
		}
		if r.Check(p) == nil {
			return p
		}
	}
}

func stateOf(r engine.Rules, p engine.Position) state {
	s := state{hand: p.Hand[p.Turn], otherHand: p.Hand[p.Turn.Other()], left: forever - 1}
	if r.DrawLimit > 0 {
		s.left = int32(r.DrawLimit - int(p.Counter))
	}
	s.men, s.others = set(p.Men[p.Turn]), set(p.Men[p.Turn.Other()]) // the two number the points alike
	return s
}
