package db

import (
	"cmp"
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/cell"
)

// Probe returns the value of a position for the side to move, with the draw
// limit's counter taken into account. A position that the database does not
// hold is [Unknown], which is no error; one that the rules rule out is an error.
func (d *DB) Probe(p engine.Position) (Value, error) {
	if err := d.check(p); err != nil {
		return Value{}, err
	}
	return d.value(p)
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

func (d *DB) value(p engine.Position) (Value, error) {
	if p.Owed > 0 {
		return d.search(p)
	}
	s := p.Sector()
	if s.Over() {
		return d.byRules(p), nil
	}
	score, presence, err := d.store.score(s, p.Men[p.Turn], p.Men[p.Turn.Other()])
	switch limit := d.rules.DrawLimit; {
	case err != nil:
		return Value{}, err
	case presence == absent:
		return d.byRules(p), nil
	case presence == derivable:
		return d.derive(p)
	case limit > 0 && score.Plies() > limit-int(p.Counter):
		return Value{Result: Draw}, nil
	}
	return valueOf(score, d.distance), nil
}

// byRules returns the value of a finished game. Any other is unknown.
func (d *DB) byRules(p engine.Position) Value {
	switch status := d.rules.Status(p); {
	case status == engine.InPlay:
		return Value{}
	case status.Lost():
		return valueOf(cell.Loss(0), d.distance)
	}
	return Value{Result: Draw}
}

// derive finds the value of a position that the store leaves to a search.
func (d *DB) derive(p engine.Position) (Value, error) {
	moves, err := d.Moves(p)
	if err != nil {
		return Value{}, err
	}
	if len(moves) == 0 {
		return d.byRules(p), nil
	}
	return moves[0].Value, nil
}

// search returns the value of the best move, unless a move of unknown value might be better.
func (d *DB) search(p engine.Position) (Value, error) {
	moves, err := d.rank(p)
	if err != nil || slices.ContainsFunc(moves, func(m Move) bool { return m.Value.Result == Unknown }) {
		return Value{}, err
	}
	return moves[0].Value, nil
}

// A Move is a legal turn and its value for the side that plays it, the move itself counted.
type Move struct {
	Move  engine.Move
	Value Value

	after Value // of the position that it leads to
}

// Moves returns every legal turn, best first, so that the first has the value
// of the position. Moves are listed even where their values are unknown.
func (d *DB) Moves(p engine.Position) ([]Move, error) {
	if err := d.check(p); err != nil {
		return nil, err
	}
	moves, err := d.rank(p)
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

func (d *DB) rank(p engine.Position) ([]Move, error) {
	var buffer [64]engine.Move
	legal := d.rules.AppendMoves(buffer[:0], p)
	moves := make([]Move, len(legal))
	for i, m := range legal {
		after, err := d.value(d.rules.Apply(p, m))
		if err != nil {
			return nil, err
		}
		moves[i] = Move{m, after.earlier(m.Takes != 0), after}
	}
	// Where distances run to a capture all captures tie, and what follows them decides.
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Or(b.Value.Compare(a.Value), a.after.Compare(b.after)) })
	return moves, nil
}

// Line returns the moves of perfect play from a won or lost position to the end
// of the game. It is empty if the position is drawn or unknown.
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
		line, p = append(line, moves[0]), d.rules.Apply(p, moves[0].Move)
	}
	return nil, fmt.Errorf("%w: perfect play from %v does not end; \"morris verify\" finds the wrong values", ErrCorrupt, p)
}
