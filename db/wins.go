package db

import (
	"context"
	"errors"

	"morris/engine"
)

// Wins reports for each position whether the side to move wins. Where the database has to
// search, that takes much less than a value does: it need not tell a draw from a loss, nor find
// the quickest win. A position that the database does not hold is an error that wraps [ErrNotSolved].
//
// Unlike [DB.ProbeAll] it keeps to one core, but its waits for a web server overlap.
func (d *DB) Wins(ctx context.Context, positions []engine.Position) ([]bool, error) {
	if err := d.checkAll(ctx, positions); err != nil {
		return nil, err
	}
	if !d.isOpen() {
		return nil, ErrClosed
	}
	wins := make([]bool, len(positions))
	err := d.each(len(positions), func(i int) (err error) {
		if err = ctx.Err(); err == nil {
			wins[i], err = d.wins(positions[i])
		}
		return err
	})
	if err != nil {
		return nil, d.explain(err)
	}
	return wins, nil
}

func (d *DB) wins(p engine.Position) (bool, error) {
	if p.Owed == 0 && d.rules.DrawLimit == 0 { // under a limit the result depends on the distance
		s := search{d, NoDistance, d.strategy()}
		if score, err := s.score(p, 0, 1, 0); !errors.Is(err, ErrNotSolved) {
			return score > 0, err
		}
	}
	v, err := d.Probe(p)
	if err == nil && v.Result == Unknown {
		err = d.store.missing(p.Sector())
	}
	return v.Result == Win, err
}
