package verify

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"morris/db"
	"morris/engine"
)

// A referee judges one position at a time, in the plainest way. It is safe for concurrent use.
type referee struct {
	*game
	db *db.DB
	// derived has the sectors in use, and says which of them the referee works out for itself,
	// because the database leaves them to a search.
	derived map[engine.Sector]bool
}

// newReferee prepares to read some sectors, and if they are to be judged, their
// successors too. Its error names each of these that cannot be opened.
func newReferee(d *db.DB, sectors []engine.Sector, judged bool) (*referee, error) {
	r := &referee{game: newGame(d.Rules()), db: d, derived: map[engine.Sector]bool{}}
	r.toCapture = r.toCapture || d.Kind() == db.Compact
	var errs []error
	r.explore(sectors, func(s engine.Sector, given bool) bool {
		derived, err := d.Derived(s)
		if err != nil {
			errs = append(errs, err)
			return false
		}
		r.derived[s] = derived && !r.circular(s)
		return derived || judged && given
	})
	return r, errors.Join(errs...)
}

// circular reports whether the quiet moves of a derived sector lead back to it by
// way of no stored one. Its values cannot be worked out then, but only asked for.
func (r *referee) circular(s engine.Sector) bool {
	if !r.goesRound(s) {
		return false
	}
	derived, _ := r.db.Derived(after(s, shifting, 0)) // it is explored too, and any error is reported from there
	return derived
}

// inUse lists the sectors in use, in the order of solving.
func (r *referee) inUse() []engine.Sector { return sorted(slices.Collect(maps.Keys(r.derived))) }

// bestMove returns what the best legal move is worth, by the values of the positions after it.
func (r *referee) bestMove(p engine.Position) (value, error) {
	return r.bestUnless(p, func(value) bool { return false })
}

// bestUnless is bestMove, but it returns early with a move that is good enough.
func (r *referee) bestUnless(p engine.Position, enough func(value) bool) (value, error) {
	best := lost // any move does better
	for next, taken := range r.successors(p) {
		// One reply that makes this move no better than an earlier one disposes of it.
		v, err := r.successor(next, func(reply value) bool { return r.gain(reply, taken).merit() <= best.merit() })
		if err != nil {
			return value{}, err
		}
		if v = r.gain(v, taken); v.merit() > best.merit() {
			best = v
		}
		if enough(best) {
			break
		}
	}
	if best == lost {
		return r.blocked, nil
	}
	return best, nil
}

// successor returns the value of a position. Only a stored one is taken from the database.
func (r *referee) successor(p engine.Position, enough func(value) bool) (value, error) {
	s := sectorOf(p)
	if v, over := r.settled(s); over {
		return v, nil
	}
	if r.derived[s] {
		return r.bestUnless(p, enough)
	}
	return r.probe(p)
}

func (r *referee) probe(p engine.Position) (value, error) {
	v, err := r.db.Probe(p)
	if err == nil && v.Result == db.Unknown {
		err = fmt.Errorf("sector %v is %w: it has no value for %v", sectorOf(p), db.ErrNotSolved, p)
	}
	return valueOf(v), err
}

// judge compares the database's answer for a position with its best move, both
// as it is and with so many plies on the draw limit's counter.
func (r *referee) judge(p engine.Position, counter int) ([]WrongValue, error) {
	want, err := r.bestMove(p)
	if err != nil {
		return nil, err
	}
	wrong, err := r.expect(p, want)
	if err != nil || wrong != nil || counter == 0 {
		return wrong, err
	}
	if p.Counter = uint16(counter); counter+want.plies > r.limit {
		want = draw
	}
	return r.expect(p, want)
}

// expect returns the position, if the database's answer for it is not this one.
func (r *referee) expect(p engine.Position, want value) ([]WrongValue, error) {
	got, err := r.probe(p)
	resultsOnly := r.db.Kind() == db.Results || r.db.Kind() != db.Exact && p.Hand != [2]uint8{}
	switch {
	case err != nil || got == want || resultsOnly && got.result == want.result:
		return nil, err
	case resultsOnly:
		return []WrongValue{{p, db.Value{Result: got.result}, db.Value{Result: want.result}}}, nil
	}
	return []WrongValue{{p, r.export(got), r.export(want)}}, nil
}

// imageValued returns the image of a position for which the database answers with a
// wrong value. A symmetric position may be stored twice, and be wrong only once.
func (r *referee) imageValued(p engine.Position, wrong value) (engine.Position, error) {
	for i := range symmetries {
		image := symmetries[i].position(p)
		if v, err := r.probe(image); err != nil || v == wrong {
			return image, err
		}
	}
	return p, nil
}
