package engine

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// deal puts so many men on random points, those of lines first if mills are wanted.
func deal(rng *rand.Rand, board Board, free Set, men int, mills bool) (dealt Set) {
	for dealt.Len() < men {
		points := []Point{Point(rng.IntN(Points))}
		if lines := board.geometry().lines; mills && rng.IntN(4) > 0 {
			line := lines[rng.IntN(len(lines))]
			points = []Point{line[rng.IntN(3)], line[rng.IntN(3)], line[rng.IntN(3)]}
		}
		for _, p := range points {
			if dealt.Len() < men {
				dealt |= p.Set() & free
			}
		}
	}
	return dealt
}

func randomPosition(rng *rand.Rand, r Rules, s Sector) Position {
	mover := deal(rng, r.Board, AllPoints, s.Mover, true)
	return s.Position(mover, deal(rng, r.Board, AllPoints&^mover, s.Opponent, false))
}

// edgesByTrial returns the kinds of move that random positions of a sector have.
func edgesByTrial(rng *rand.Rand, r Rules, s Sector, found map[Edge]bool) {
	p := randomPosition(rng, r, s)
	for _, m := range r.Moves(p) {
		found[Edge{r.Apply(p, m).Sector(), m.From == NoPoint && m != Pass(), m.Takes.Len()}] = true
	}
}

func TestEdgesAreThoseOfTheMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, r := range everyRuleSet() {
		for _, s := range r.Reachable(Start(5).Sector(), Sector{MoverHand: 3, OpponentHand: 5}) {
			edges, found := r.Edges(s), map[Edge]bool{}
			for trial := 0; trial < 10 || len(found) < len(edges) && trial < 50_000; trial++ {
				edgesByTrial(rng, r, s, found)
			}
			want := slices.SortedFunc(maps.Keys(found), func(a, b Edge) int { return cmp.Or(a.Taken-b.Taken, a.To.Compare(b.To)) })
			if !slices.Equal(edges, want) {
				t.Errorf("%v, %v: the edges are %v, but the moves give %v", r, s, edges, want)
			}
		}
	}
}

func TestPlayStaysWithinTheGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, r := range everyRuleSet() {
		sectors := r.Reachable(r.Start().Sector(), Sector{MoverHand: r.Men(), OpponentHand: 4}, Sector{MoverHand: 5, OpponentHand: 7})
		for i, s := range sectors {
			if i > 0 && sectors[i-1].Compare(s) >= 0 || s.Over() {
				t.Fatalf("%v: %v is out of order, twice in the list, or over", r, s)
			}
			found, cycle, returns := map[Edge]bool{}, r.Cycle(s), false
			edgesByTrial(rng, r, s, found)
			for edge := range found {
				if !slices.Contains(r.Edges(s), edge) {
					t.Fatalf("%v: %v lacks the edge %v", r, s, edge)
				}
			}
			for _, edge := range r.Edges(s) {
				back := slices.ContainsFunc(r.Edges(edge.To), func(e Edge) bool { return e.To == s })
				returns = returns || back
				if _, listed := slices.BinarySearchFunc(sectors, edge.To, Sector.Compare); listed == edge.To.Over() {
					t.Fatalf("%v: %v leads to %v, of which listed is %v", r, s, edge.To, listed)
				}
				if back != slices.Contains(cycle, edge.To) || !back && edge.To.Compare(s) >= 0 {
					t.Fatalf("%v: %v, with the cycle %v, leads to %v", r, s, cycle, edge.To)
				}
			}
			if returns != slices.Contains(cycle, s) || returns && !slices.Equal(cycle, r.Cycle(cycle[0])) {
				t.Fatalf("%v: the cycle of %v is %v", r, s, cycle)
			}
		}
	}
}

func TestAppendShiftsMatchesMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, r := range everyRuleSet() {
		for range 1000 {
			p := randomPosition(rng, r, Sector{Mover: MinMen + rng.IntN(r.Men()-2), Opponent: MinMen + rng.IntN(r.Men()-2)})
			want := []Set{0} // the slice given is kept, and stands for a pass too
			for _, m := range r.Moves(p) {
				want = append(want, m.From.Set()|m.To.Set())
			}
			got := r.Board.AppendShifts([]Set{0}, p.ours(), p.Empty(), r.Flies(p.ours()))
			slices.Sort(got)
			slices.Sort(want)
			if want = slices.Compact(want); !slices.Equal(got, want) {
				t.Fatalf("%v, %v: the shifts are %q, want %q", r, p, got, want)
			}
		}
	}
}

func TestGeneratorMatchesMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	order := func(a, b Change) int { return cmp.Or(cmp.Compare(a.Ours, b.Ours), cmp.Compare(a.Theirs, b.Theirs)) }
	for _, r := range everyRuleSet() {
		g := r.Generator()
		for range 2000 {
			s := Sector{MoverHand: rng.IntN(3), OpponentHand: rng.IntN(3)}
			s.Mover, s.Opponent = MinMen+rng.IntN(MaxMen-2)-s.MoverHand, MinMen+rng.IntN(MaxMen-2)-s.OpponentHand
			p := randomPosition(rng, r, s)
			if r.Status(p) != InPlay || r.blocked(p) {
				continue
			}
			var want, byEdges []Change
			for _, m := range r.Moves(p) {
				want = append(want, Change{m.From.Set() | m.To.Set(), m.Takes})
			}
			for _, edge := range r.Edges(s) {
				for _, l := range g.Landings(s, edge, p.ours(), p.theirs()) {
					for _, taken := range g.Takings(p.theirs(), l.Due) {
						if taken.Len() == edge.Taken {
							byEdges = append(byEdges, Change{l.Men ^ p.ours(), taken})
						}
					}
				}
			}
			slices.SortFunc(want, order)
			for _, got := range [][]Change{g.AppendChanges(nil, p.ours(), p.theirs(), s.MoverHand), byEdges} {
				if slices.SortFunc(got, order); !slices.Equal(got, want) {
					t.Fatalf("%v, %v: the generator gives %q, want %q", r, p, got, want)
				}
			}
		}
	}
}
