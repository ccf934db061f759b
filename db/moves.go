package db

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
	"morris/internal/system/parallel"
)

// A Move is a legal move and its value for the side that plays it, the move itself counted.
type Move struct {
	Move  engine.Move
	Value Value

	after Value // of the position that it leads to
}

// Moves returns every legal move, best first, so that the first has the value
// of the position. Moves are listed even where their values are unknown.
//
// Playing the first move each time wins a won game without repeating a position,
// except in a database of the kind [Results].
func (d *DB) Moves(p engine.Position) ([]Move, error) {
	if err := d.check(p); err != nil {
		return nil, err
	}
	moves, err := d.rank(p, d.distanceIn(p.Sector()))
	if err != nil {
		return nil, err
	}
	unknown := slices.IndexFunc(moves, func(m Move) bool { return m.Value.Result == Unknown })
	if unknown < 0 || p.Owed > 0 {
		return moves, nil
	}
	// A solved sector's children were all solved before it, so one of them has been lost.
	if _, presence, err := d.score(p.Sector(), p); err != nil || presence != absent {
		return nil, cmp.Or(err, d.store.missing(d.rules.Apply(p, moves[unknown].Move).Sector()))
	}
	return moves, nil
}

func (d *DB) unvalued(p engine.Position) []Move {
	var buffer [moveRoom]engine.Move
	return lists.Map(d.rules.AppendMoves(buffer[:0], p), func(m engine.Move) Move { return Move{Move: m} })
}

func (d *DB) rank(p engine.Position, distance Distance) ([]Move, error) {
	moves := d.unvalued(p)
	err := d.each(len(moves), func(i int) (err error) {
		m := &moves[i]
		m.after, err = d.value(d.rules.Apply(p, m.Move), distance)
		m.Value = m.after.Earlier(m.Move.Takes != 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	sortMoves(moves, distance)
	return moves, nil
}

func sortMoves(moves []Move, distance Distance) {
	slices.SortStableFunc(moves, func(a, b Move) int {
		if order := b.Value.Compare(a.Value); order != 0 || distance != NoDistance {
			// Where distances run to a capture all captures tie, and what follows them decides.
			return cmp.Or(order, a.after.Compare(b.after))
		}
		return b.Move.Takes.Len() - a.Move.Takes.Len() // with no distances, a capture is the best sign of progress
	})
}

// MovesAll is [DB.Moves] for many positions. Like [DB.ProbeAllContext] it is much quicker than a loop.
func (d *DB) MovesAll(ctx context.Context, positions []engine.Position, o BatchOptions) ([][]Move, error) {
	if err := d.checkAll(ctx, positions); err != nil {
		return nil, err
	}
	all, order, firsts := make([][]Move, len(positions)), make([]int, len(positions)), make([]int, len(positions))
	for i, p := range positions {
		all[i], order[i] = d.unvalued(p), i
	}
	// The children may fill several batches, which read few blocks twice if they go by sector.
	slices.SortFunc(order, func(i, j int) int {
		return sectorfile.Number(positions[i].Sector()) - sectorfile.Number(positions[j].Sector())
	})
	children := make([]engine.Position, 0, lists.Sum(all, func(moves []Move) int { return len(moves) }))
	for _, i := range order {
		firsts[i] = len(children)
		for _, m := range all[i] {
			children = append(children, d.rules.Apply(positions[i], m.Move))
		}
	}
	values, err := d.ProbeAllContext(ctx, children, o)
	if err != nil {
		return nil, err
	}
	return all, parallel.Guarded(ctx, parallel.Count(o.Threads), len(all), func(i int) (err error) {
		distance := d.distanceIn(positions[i].Sector())
		for k := range all[i] {
			if !d.holds(children[firsts[i]+k].Sector()) { // a probe then looks a ply further, and does not ask whether a sector is lost
				all[i], err = d.Moves(positions[i])
				return err
			}
			m := &all[i][k]
			if m.after = values[firsts[i]+k]; distance == NoDistance {
				m.after = Value{Result: m.after.Result}
			}
			m.Value = m.after.Earlier(m.Move.Takes != 0)
		}
		sortMoves(all[i], distance)
		return nil
	})
}

func (d *DB) holds(s engine.Sector) bool {
	if s.Over() {
		return true
	}
	_, err := d.store.part(s)
	return err == nil
}

// Line returns the moves of perfect play from a won or lost position to the end
// of the game. It is empty if the position is drawn or unknown.
//
// In a database of the kind [Play] the placements keep the result, but need not be
// the quickest or the most stubborn, and in one of the kind [Compact] no move need be.
// One of the kind [Results] gives [ErrNoDistances].
func (d *DB) Line(p engine.Position) ([]Move, error) { return d.LineContext(context.Background(), p) }

// LineContext is [DB.Line], but stops when the context ends.
func (d *DB) LineContext(ctx context.Context, p engine.Position) ([]Move, error) {
	var line []Move
	for len(line) <= cell.MaxPlies {
		moves, err := d.Moves(p)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if len(moves) == 0 || moves[0].Value.Result == Draw || moves[0].Value.Result == Unknown {
			return line, nil
		}
		if d.kind == Results {
			return nil, fmt.Errorf("%w, and cannot play a game out: that takes a pack of the kind compact, play or exact, or a solved folder", ErrNoDistances)
		}
		line, p = append(line, moves[0]), d.rules.Apply(p, moves[0].Move)
	}
	return nil, fmt.Errorf("%w: perfect play from %v does not end; \"morris verify\" finds the wrong values", ErrCorrupt, p)
}

// FirstSteps returns each step with which some of a position's moves can begin: a placement or shift without its
// captures, or one capture that is owed. The moves must come best first, as a step takes the value of the first that it begins.
func FirstSteps(rules engine.Rules, p engine.Position, moves []Move) []Move {
	steps := make([]Move, 0, len(moves))
	for _, m := range moves {
		for _, step := range rules.FirstSteps(p, m.Move) {
			// Only moves that capture can share a step.
			if m.Move.Takes == 0 || !slices.ContainsFunc(steps, func(listed Move) bool { return listed.Move == step }) {
				steps = append(steps, Move{Move: step, Value: m.Value})
			}
		}
	}
	return steps
}
