package malom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
)

// Malom has files for sectors that play cannot reach, such as those in which men have been taken before any
// mill could stand, and some readers insist on them. A database lacks them. But they are small and lead into
// those that it has, so the export values them itself, in the plain way: a position is worth what its best move is.

// unreached lists the sectors that have to be valued for the sake of some, each after those that it leads to.
func (g game) unreached(d *db.DB, wanted []engine.Sector) (sectors []engine.Sector, _ error) {
	reached := g.rules.Reachable(g.start())
	lacked := slices.DeleteFunc(slices.Clone(wanted), func(s engine.Sector) bool { _, err := d.Derived(s); return err == nil })
	for _, s := range slices.Backward(g.rules.Reachable(lacked...)) { // so that an error names a sector that was asked for
		if _, err := d.Derived(s); err != nil && (slices.Contains(reached, s) || !errors.Is(err, db.ErrNotSolved)) {
			return nil, err
		} else if err != nil {
			sectors = slices.Insert(sectors, 0, s)
		}
	}
	return sectors, nil
}

// valueUnreached fills in the export's scores.
func (e *export) valueUnreached(ctx context.Context, sectors []engine.Sector) error {
	for _, s := range sectors {
		if e.scores[s] == nil {
			if err := e.valueCycle(ctx, s); err != nil {
				return err
			}
		}
		e.meter.Add(float64(slotsIn(s)), "valuing sector "+s.String())
	}
	return nil
}

// valueCycle values a sector, and the other of its cycle. All positions start as draws, and are valued again until none changes.
func (e *export) valueCycle(ctx context.Context, s engine.Sector) error {
	cycle, exits := e.rules.Cycle(s), map[engine.Sector][]cell.Score{}
	if cycle == nil {
		cycle = []engine.Sector{s}
	}
	for _, s := range cycle {
		e.scores[s] = make([]cell.Score, index.For(s).Size)
		exits[s] = slices.Repeat([]cell.Score{cell.Loss(0)}, index.For(s).Size)
		if err := e.raise(ctx, s, exits[s], func(to engine.Sector) bool { return !slices.Contains(cycle, to) }); err != nil {
			return err
		}
	}
	for changed := true; changed; {
		changed = false
		for _, s := range cycle {
			scores := exits[s]
			if e.rules.Cycle(s) != nil {
				scores = slices.Clone(scores)
				if err := e.raise(ctx, s, scores, func(to engine.Sector) bool { return slices.Contains(cycle, to) }); err != nil {
					return err
				}
			}
			changed, e.scores[s] = changed || !slices.Equal(scores, e.scores[s]), scores
		}
	}
	return nil
}

// raise raises each of a sector's scores to that of its best move into some sectors.
func (e *export) raise(ctx context.Context, s engine.Sector, scores []cell.Score, into func(engine.Sector) bool) error {
	const run = 1 << 12
	layout := index.For(s)
	return e.threads.Each(ctx, (len(scores)+run-1)/run, func(_, number int) error {
		var moves []engine.Move
		for i := number * run; i < min((number+1)*run, len(scores)); i++ {
			p := s.Position(layout.Position(i))
			moves = e.rules.AppendMoves(moves[:0], p)
			for _, m := range moves {
				if next := e.rules.Apply(p, m); into(next.Sector()) {
					score, err := e.score(next)
					if err != nil {
						return err
					}
					scores[i] = max(scores[i], score.Earlier())
				}
			}
		}
		return nil
	})
}

// score values a position of any sector.
func (e *export) score(p engine.Position) (cell.Score, error) {
	s := p.Sector()
	if scores := e.scores[s]; scores != nil {
		return scores[index.For(s).Index(p.Men[p.Turn], p.Men[p.Turn.Other()])], nil
	}
	switch v, err := e.db.Probe(p); {
	case err != nil || v.Result == db.Draw:
		return 0, err
	case v.Result == db.Win:
		return cell.Win(v.Plies), nil
	case v.Result == db.Loss:
		return cell.Loss(v.Plies), nil
	}
	return 0, fmt.Errorf("sector %v is %w: it has left the database during the export; \"morris solve\" builds it", s, db.ErrNotSolved)
}
