package db

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
)

// Probe returns the value of a position for the side to move, with the draw
// limit's counter taken into account. A position that the database does not
// hold is [Unknown], which is no error; one that the rules rule out is an error.
func (d *DB) Probe(p engine.Position) (Value, error) {
	if err := d.check(p); err != nil {
		return Value{}, err
	}
	return d.value(p, d.distanceAt(p))
}

func (d *DB) check(p engine.Position) error {
	if d.closed.Load() {
		return ErrClosed
	}
	if err := d.rules.Check(p); err != nil {
		return fmt.Errorf("impossible position: %w", err)
	}
	return nil
}

// value gives a position's value with a distance that the database has for it, or with none.
func (d *DB) value(p engine.Position, distance Distance) (Value, error) {
	if p.Owed > 0 {
		return d.valueByMoves(p, distance)
	}
	s := p.Sector()
	if s.Over() {
		return d.byRules(p, distance), nil
	}
	score, presence, err := d.store.score(s, p.Men[p.Turn], p.Men[p.Turn.Other()])
	if err == nil && presence >= derivable {
		score, err = d.derive(p, presence, distance)
	}
	switch limit := d.rules.DrawLimit; {
	case err != nil:
		return Value{}, d.explain(err)
	case presence == absent:
		return d.byRules(p, distance), nil
	case limit > 0 && score.Plies() > limit-int(p.Counter):
		return Value{Result: Draw}, nil
	}
	return valueOf(score, distance), nil
}

// explain blames [DB.Close] for a read that it cut short.
func (d *DB) explain(err error) error {
	if d.closed.Load() {
		return ErrClosed
	}
	return err
}

// distanceAt returns what the value of a position counts, even where a capture is owed.
func (d *DB) distanceAt(p engine.Position) Distance {
	return d.distanceIn(engine.Sector{MoverHand: int(max(p.Hand[engine.White], p.Hand[engine.Black]))})
}

// byRules returns the value of a finished game. Any other is unknown.
func (d *DB) byRules(p engine.Position, distance Distance) Value {
	switch status := d.rules.Status(p); {
	case status == engine.InPlay:
		return Value{}
	case status.Lost():
		return valueOf(cell.Loss(0), distance)
	}
	return Value{Result: Draw}
}

// valueByMoves returns the value of the best move, unless a move of unknown value might be better.
func (d *DB) valueByMoves(p engine.Position, distance Distance) (Value, error) {
	moves, err := d.rank(p, distance)
	if err != nil || slices.ContainsFunc(moves, func(m Move) bool { return m.Value.Result == Unknown }) {
		return Value{}, err
	}
	return moves[0].Value, nil
}

// ProbeAll is [DB.Probe] for many positions. It reads them in the order in which
// they are stored, which is much quicker if they do not all fit in the cache.
func (d *DB) ProbeAll(positions []engine.Position) ([]Value, error) {
	type request struct {
		place  uint64
		number int
	}
	requests := make([]request, len(positions))
	for i, p := range positions {
		if err := d.check(p); err != nil {
			return nil, fmt.Errorf("position %d: %w", i, err)
		}
		requests[i].number = i
		if s := p.Sector(); p.Owed == 0 && !s.Over() {
			requests[i].place = sectorKey(s) | uint64(index.For(s).Index(p.Men[p.Turn], p.Men[p.Turn.Other()]))
		}
	}
	slices.SortFunc(requests, func(a, b request) int { return cmp.Compare(a.place, b.place) })
	values := make([]Value, len(positions))
	err := d.each(len(requests), func(i int) (err error) {
		number := requests[i].number
		values[number], err = d.Probe(positions[number])
		return err
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// each does n probes until one fails: in turn, or side by side where they wait for a server.
func (d *DB) each(n int, probe func(i int) error) error {
	if !d.remote {
		for i := range n {
			if err := probe(i); err != nil {
				return err
			}
		}
		return nil
	}
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(maxRequests)
	for i := range n {
		group.Go(func() error {
			if failed.Err() != nil {
				return nil //nolint:nilerr // the group has the first error
			}
			return probe(i)
		})
	}
	return group.Wait()
}

// A Move is a legal turn and its value for the side that plays it, the move itself counted.
type Move struct {
	Move  engine.Move
	Value Value

	after Value // of the position that it leads to
}

// Moves returns every legal turn, best first, so that the first has the value
// of the position. Moves are listed even where their values are unknown.
//
// Playing the first move each time wins a won game without repeating a position,
// except in a database of the kind [Results].
func (d *DB) Moves(p engine.Position) ([]Move, error) {
	if err := d.check(p); err != nil {
		return nil, err
	}
	moves, err := d.rank(p, d.distanceAt(p))
	if err != nil {
		return nil, err
	}
	unknown := slices.IndexFunc(moves, func(m Move) bool { return m.Value.Result == Unknown })
	if unknown < 0 || p.Owed > 0 {
		return moves, nil
	}
	// A solved sector's successors were all solved before it, so one of them has been lost.
	_, presence, err := d.store.score(p.Sector(), p.Men[p.Turn], p.Men[p.Turn.Other()])
	if err == nil && presence != absent {
		err = d.store.missing(d.rules.Apply(p, moves[unknown].Move).Sector())
	}
	if err != nil {
		return nil, err
	}
	return moves, nil
}

func (d *DB) rank(p engine.Position, distance Distance) ([]Move, error) {
	var buffer [moveRoom]engine.Move
	legal := d.rules.AppendMoves(buffer[:0], p)
	moves := make([]Move, len(legal))
	for i, m := range legal {
		moves[i].Move = m
	}
	err := d.each(len(moves), func(i int) (err error) {
		m := &moves[i]
		m.after, err = d.value(d.rules.Apply(p, m.Move), distance)
		m.Value = m.after.Earlier(m.Move.Takes != 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(moves, func(a, b Move) int {
		if order := b.Value.Compare(a.Value); order != 0 || distance != NoDistance {
			// Where distances run to a capture all captures tie, and what follows them decides.
			return cmp.Or(order, a.after.Compare(b.after))
		}
		return b.Move.Takes.Len() - a.Move.Takes.Len() // with no distances, a capture is the best sign of progress
	})
	return moves, nil
}

// Line returns the moves of perfect play from a won or lost position to the end
// of the game. It is empty if the position is drawn or unknown.
//
// In a database of the kind [Play] the placements keep the result, but need not be
// the quickest or the most stubborn. One of the kind [Results] gives [ErrNoDistances].
func (d *DB) Line(p engine.Position) ([]Move, error) {
	var line []Move
	for len(line) <= cell.MaxPlies {
		moves, err := d.Moves(p)
		if err != nil {
			return nil, err
		}
		if len(moves) == 0 || moves[0].Value.Result == Draw || moves[0].Value.Result == Unknown {
			return line, nil
		}
		if d.kind == Results {
			return nil, fmt.Errorf("%w, and cannot play a game out: that takes a pack of the kind play or exact, or a solved folder", ErrNoDistances)
		}
		line, p = append(line, moves[0]), d.rules.Apply(p, moves[0].Move)
	}
	return nil, fmt.Errorf("%w: perfect play from %v does not end; \"morris verify\" finds the wrong values", ErrCorrupt, p)
}
