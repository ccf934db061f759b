package compare

import (
	"cmp"
	"context"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/lists"
)

// An Opening is what [Earliest] has found.
type Opening struct {
	// Plies is the number after which a result first differs, or else up to which none does.
	Plies int
	// Differences has one position of each class whose result differs then.
	Differences []Difference
	// Whole says that none differs anywhere in the game, as no position is left to look at.
	Whole bool
}

// maxPositions bounds the memory of [Earliest]. It holds the first seven plies of the standard game.
const maxPositions = 2_000_000

// A node is a position, and how play has come to it.
type node struct {
	position engine.Position
	move     engine.Move
	parent   int32
}

// Earliest finds the first positions of a game at which the result differs. It plays the moves that both
// rule sets allow, ply by ply, until it has met two million classes. Both databases must hold the start.
func Earliest(ctx context.Context, a, b *db.DB, start engine.Position) (o Opening, err error) {
	if err := check(ctx, a, b); err != nil {
		return o, err
	}
	nodes, seen := []node{{position: start}}, map[engine.Position]struct{}{start.Canonical(): {}}
	counting := engine.Rules{DrawLimit: max(a.Rules().DrawLimit, b.Rules().DrawLimit)} // advances the counter if either has one
	for first := 0; ; o.Plies++ {
		end := len(nodes)
		if o.Differences, err = differences(ctx, a, b, nodes, first); err != nil || len(o.Differences) > 0 {
			return o, err
		}
		for ; first < end; first++ {
			p := nodes[first].position
			for _, m := range a.Rules().Moves(p) {
				next := counting.Apply(p, m)
				class := next.Canonical()
				if _, met := seen[class]; met {
					continue
				}
				if after, err := b.Rules().Play(p, m); err == nil && after.Owed == 0 {
					seen[class], nodes = struct{}{}, append(nodes, node{next, m, int32(first)})
				}
			}
			if len(nodes) > maxPositions {
				return o, nil
			}
		}
		if o.Whole = len(nodes) == end; o.Whole {
			return o, nil
		}
	}
}

// differences looks at the nodes from one on.
func differences(ctx context.Context, a, b *db.DB, nodes []node, first int) (found []Difference, err error) {
	positions := lists.Map(nodes[first:], func(n node) engine.Position { return n.position })
	_, errA := a.Derived(nodes[0].position.Sector())
	_, errB := b.Derived(nodes[0].position.Sector())
	from, probeA := a.ProbeAllContext(ctx, positions, db.BatchOptions{})
	to, probeB := b.ProbeAllContext(ctx, positions, db.BatchOptions{})
	err = cmp.Or(errA, errB, probeA, probeB)
	for i := 0; err == nil && i < len(positions); i++ {
		if from[i].Result != to[i].Result {
			d := Difference{Position: positions[i], From: from[i], To: to[i]}
			for at := first + i; at > 0; at = int(nodes[at].parent) {
				d.Moves = slices.Insert(d.Moves, 0, nodes[at].move)
			}
			found = append(found, d)
		}
	}
	return found, err
}
