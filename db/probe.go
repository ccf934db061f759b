package db

import (
	"context"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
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
		score, err = search{d, distance, d.strategy()}.best(p, presence, -bound(distance), bound(distance), 0)
	}
	switch {
	case err != nil:
		return Value{}, d.explain(err)
	case presence == absent:
		return d.byRules(p, distance), nil
	}
	return d.valueAt(p, score, distance), nil
}

// heldValue is [DB.value] in a sector that the database should hold.
func (d *DB) heldValue(p engine.Position, distance Distance) (Value, error) {
	v, err := d.value(p, distance)
	if err == nil && v.Result == Unknown {
		err = d.store.missing(p.Sector())
	}
	return v, err
}

// valueAt returns the value of a position that would have this score if its counter were 0.
func (d *DB) valueAt(p engine.Position, score cell.Score, distance Distance) Value {
	if limit := d.rules.DrawLimit; limit > 0 && score.Plies() > limit-int(p.Counter) {
		return Value{Result: Draw}
	}
	return valueOf(score, distance)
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

// each does n probes until one fails. Only those that wait for a server are worth a goroutine.
func (d *DB) each(n int, probe func(i int) error) (err error) {
	if n > 1 && d.threads > 1 {
		return parallel.Guarded(context.Background(), d.threads, n, probe)
	}
	for i := 0; i < n && err == nil; i++ {
		err = probe(i)
	}
	return err
}
