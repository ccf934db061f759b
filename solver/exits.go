package solver

import (
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/solver/internal/kernel"
	"morris/solver/internal/table"
)

// An exit is a move that leaves its step for good, so that its value is known before the
// step begins. Placements and captures are exits. So is a shift or a pass that the other side cannot answer with one,
// and a draw by being blocked counts as one.

// solveOneWay settles a sector in one pass, as all its moves are exits.
func (j job) solveOneWay(s engine.Sector) *table.Table {
	recoding := backUp(j.rules)
	return j.bestExits(s, &recoding)
}

// bestExits finds the greatest child of each position among its exits, and recodes them into a new table.
func (j job) bestExits(s engine.Sector, recoding *kernel.Recoding) *table.Table {
	placed, shifted := j.exitChildren(s, true), j.exitChildren(s, false)
	exits := []moves{{placing, placed}, {shifting(j.rules.FliesIn(s)), shifted}}
	exits = slices.DeleteFunc(exits, func(m moves) bool { return len(m.next) == 0 })
	out := j.NewTable(s)
	j.eachMatrix(out, opponentSide, func(w *worker, m index.Matrix) {
		best := w.bestMoves(frameOf(m), exits...)
		switch fate := ifBlocked(j.rules, s); {
		case fate == engine.Draws:
			setRare(m, best, w.blocked, func(_, _ engine.Set) byte { return cell.Draw })
		case fate == engine.Passes && len(j.rules.Cycle(s)) == 0:
			setRare(m, best, w.blocked, shifted[0].at)
		}
		w.store(out, m, best, recoding)
	})
	for _, m := range exits {
		for _, src := range m.next {
			j.Release(src.Table)
		}
	}
	return out
}

// exitChildren returns the tables for a sector's placements, or for those of its shifts that are exits.
func (j job) exitChildren(s engine.Sector, places bool) children {
	// These lead to the sectors after taking no man, one, and perhaps two.
	edges := slices.DeleteFunc(j.rules.Edges(s), func(e engine.Edge) bool { return e.Places != places })
	var quiet, two source
	if len(edges) > 0 && !slices.Contains(j.Sectors, edges[0].To) {
		quiet = afterMove(j.Load(edges[0].To))
	}
	switch {
	case len(edges) < 2 && quiet.Table == nil:
		return nil
	case len(edges) < 2:
		return children{quiet}
	}
	// A shift and a placement that take a man into the same sector can share their capture table. The shift is solved first.
	shared := len(edges) == 2 && j.alwaysTakes
	if shared && places {
		if t := j.Inherit(edges[1].To); t != nil {
			return children{quiet, {Table: t}}
		}
	}
	one, landed := afterMove(j.Load(edges[1].To)), edges[0].To.Opponent
	defer j.Release(one.Table)
	if len(edges) > 2 {
		both := afterMove(j.Load(edges[2].To))
		second := j.captureTable(landed, s.Opponent-1, both, one)
		j.Release(both.Table)
		two = j.captureTable(landed, s.Opponent, second, quiet)
		j.Release(second.Table)
	}
	captures := j.captureTable(landed, s.Opponent, one, quiet)
	if shared && !places {
		j.Leave(captures.Table, edges[1].To)
	}
	return children{quiet, captures, two}[:len(edges)]
}
