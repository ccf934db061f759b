package db

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/parallel"
)

// Probe returns the value of a position for the side to move, with the draw
// limit's counter taken into account. A position that the database does not
// hold is [Unknown], which is no error, unless it holds all the positions that
// the moves lead to. A position that the rules rule out is an error.
func (d *DB) Probe(p engine.Position) (Value, error) {
	if err := d.check(p); err != nil {
		return Value{}, err
	}
	distance := d.distanceIn(p.Sector())
	v, err := d.value(p, distance)
	if err != nil || v.Result != Unknown || p.Owed > 0 {
		return v, err
	}
	// Most such positions lie far outside the database, which one move shows.
	var buffer [moveRoom]engine.Move
	if v, err := d.value(d.rules.Apply(p, d.rules.AppendMoves(buffer[:0], p)[0]), distance); err != nil || v.Result == Unknown {
		return Value{}, err
	}
	return d.valueByMoves(p, distance)
}

func (d *DB) check(p engine.Position) error {
	if !d.isOpen() {
		return ErrClosed
	}
	if err := d.rules.Check(p); err != nil {
		return invalidf("impossible position: %w", err)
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
	score, presence, err := d.score(s, p)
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
	if err != nil && d.closed.Load() {
		return ErrClosed
	}
	return err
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
			requests[i].place = uint64(sectorfile.Number(s))<<32 | uint64(index.For(s).Index(p.Men[p.Turn], p.Men[p.Turn.Other()]))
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

// each does n probes until one fails. Only those that wait for a server are worth a goroutine.
func (d *DB) each(n int, probe func(i int) error) (err error) {
	if n > 1 && d.threads > 1 {
		return parallel.Each(context.Background(), d.threads, n, func(_, i int) error { return probe(i) })
	}
	for i := 0; i < n && err == nil; i++ {
		err = probe(i)
	}
	return err
}
