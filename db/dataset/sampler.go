package dataset

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/system/progress"
)

// A sampler keeps a queue for each kind of position, and takes from them by turns. When one
// is empty it sorts a new batch into them all, except those that are long enough already.
type sampler struct {
	SampleOptions
	db          *db.DB
	source      source
	batch       int   // the tries of the next
	tries       int64 // so far
	turns       []kind
	queues      map[kind][]db.Entry
	done, total int64
	meter       *progress.Meter
}

func newSampler(d *db.DB, n int64, o SampleOptions) (*sampler, error) {
	s := &sampler{SampleOptions: o, db: d, queues: map[kind][]db.Entry{}, total: n, meter: progress.NewMeter(float64(n), o.Progress)}
	sectors, err := s.sectors()
	if err != nil {
		return nil, err
	}
	censuses, err := s.censuses(d, sectors)
	if err != nil {
		return nil, err
	}
	if s.source = arrangements(censuses, s.Seed); len(s.Levels) > 0 {
		s.source = games(d, s.SampleOptions, s.meter)
	}
	s.batch = s.source.firstBatch
	s.turns, err = s.kinds(censuses)
	return s, err
}

// sectors returns those that the positions can come from, and settles where games begin.
func (s *sampler) sectors() ([]engine.Sector, error) {
	sectors, err := s.db.Sectors()
	switch {
	case err != nil:
		return nil, err
	case len(sectors) == 0:
		return nil, fmt.Errorf("%w: the database holds no sector; run \"morris solve\" first", db.ErrNotSolved)
	case len(s.Levels) > 0:
		s.Start = cmp.Or(s.Start, s.db.Start())
		if sectors, err = s.sectorsOfGames(); err != nil {
			return nil, err
		}
	}
	if len(s.Sectors) > 0 {
		return s.Sectors, nil
	}
	return sectors, nil
}

func (s *sampler) sectorsOfGames() ([]engine.Sector, error) {
	rules, start := s.db.Rules(), s.Start
	switch v, err := s.db.Probe(start); {
	case err != nil:
		return nil, err
	case v.Result == db.Unknown:
		return nil, fmt.Errorf("the game from %v is %w: solve it, or start from a position that the database holds", start, db.ErrNotSolved)
	case start.Owed > 0 || rules.Status(start) != engine.InPlay:
		return nil, fmt.Errorf("%w: games cannot start from %v, where a capture is owed or the game is over", fs.ErrInvalid, start)
	case s.ByResult && slices.Max(s.Levels) == play.Perfect:
		return nil, fmt.Errorf("%w to balance by result: perfect play never changes the result; add a weaker level", ErrScarce)
	}
	sectors := rules.Reachable(start.Sector())
	for _, named := range s.Sectors {
		if !slices.Contains(sectors, named) {
			return nil, fmt.Errorf("%w: no game from %v reaches sector %v", fs.ErrInvalid, start, named)
		}
	}
	return sectors, nil
}

func (s *sampler) next(ctx context.Context) (db.Entry, error) {
	k := s.turns[s.done%int64(len(s.turns))]
	for ; len(s.queues[k]) == 0; s.batch = min(2*s.batch, s.source.largestBatch) {
		if s.tries >= s.source.patience+s.source.perRow*s.done {
			return db.Entry{}, fmt.Errorf("%w: %d %s gave only %d rows, for want of %v that fit; %s", ErrScarce, s.tries, s.source.name, s.done, k, s.source.remedy)
		}
		s.meter.Add(0, "looking for "+k.String())
		if err := s.refill(ctx, k.phase); err != nil {
			return db.Entry{}, err
		}
		s.tries += int64(s.batch)
	}
	e := s.queues[k][0]
	s.queues[k] = s.queues[k][1:]
	s.done++
	s.meter.Add(1, "sampling")
	return e, nil
}

func (s *sampler) refill(ctx context.Context, wanted phase) error {
	positions, err := s.source.try(ctx, s.batch, wanted)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	positions = slices.DeleteFunc(positions, func(p engine.Position) bool { return !s.Part.Has(p) })
	if len(s.turns) == 1 { // then every position is used, and none is needed beyond the sample's end
		positions = positions[:min(int64(len(positions)), s.total-s.done)]
	}
	values, err := s.db.ProbeAllContext(ctx, positions, db.BatchOptions{Threads: s.Threads})
	if err != nil {
		return err
	}
	full := map[kind]bool{}
	for k, queue := range s.queues {
		full[k] = len(queue) >= largestBatch
	}
	for i, p := range positions {
		if values[i].Result == db.Unknown {
			return fmt.Errorf("sector %v is %w: it has left the database; \"morris solve\" builds it", p.Sector(), db.ErrNotSolved)
		}
		if k := s.kindOf(s.db.Rules(), p.Sector(), values[i].Result); !full[k] {
			s.queues[k] = append(s.queues[k], db.Entry{Position: p, Value: values[i]})
		}
	}
	return nil
}
