// Package search finds the positions of a database that meet some conditions.
//
// They come as a stream, in level memory. An error ends the stream, and one about a
// bad argument wraps [fs.ErrInvalid].
package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/progress"
)

// Find yields one position of each class that meets a query, with its value, in a fixed order.
func Find(ctx context.Context, d *db.DB, q Query) iter.Seq2[db.Entry, error] {
	return func(yield func(db.Entry, error) bool) {
		sectors, err := solvedSectors(d, q.Sectors)
		err = cmp.Or(err, q.check(d, sectors))
		f := finder{Query: q, db: d, sectors: sectors, yield: func(e db.Entry) bool { return yield(e, nil) }}
		for i := 0; i < len(sectors) && err == nil && !f.stopped; i++ {
			err = f.scan(ctx, sectors[i])
		}
		if err != nil {
			yield(db.Entry{}, err)
		}
	}
}

// solvedSectors returns the sectors named, or if none is, all. So a missing one is reported before any position.
func solvedSectors(d *db.DB, named []engine.Sector) ([]engine.Sector, error) {
	for _, s := range named {
		if _, err := d.Derived(s); err != nil {
			return nil, err
		}
	}
	if len(named) == 0 {
		return d.Sectors()
	}
	return named, nil
}

// A finder is one run of [Find].
type finder struct {
	Query
	db      *db.DB
	sectors []engine.Sector
	yield   func(db.Entry) bool
	stopped bool
	seen    int64
	meter   *progress.Meter
}

// reportEvery is the number of positions between reports of progress.
const reportEvery = 1 << 12

func (f *finder) scan(ctx context.Context, s engine.Sector) error {
	if classes, err := f.classesIn(s); classes == 0 {
		return cmp.Or(err, ctx.Err())
	}
	var failed error
	err := f.db.Scan(s, func(e db.Entry) bool {
		matches := false
		if failed = ctx.Err(); failed == nil && f.allowsValue(e.Value) {
			e.Position, matches, failed = f.match(f.db, e)
		}
		if f.seen++; f.seen%reportEvery == 0 && f.Progress != nil {
			f.report(s)
		}
		f.stopped = matches && !f.yield(e)
		return failed == nil && !f.stopped
	})
	return cmp.Or(err, failed)
}

// classesIn returns the number of positions that a scan of a sector looks at. It
// is 0 where the sector's counts show that none can match.
func (f *finder) classesIn(s engine.Sector) (classes int64, err error) {
	if !f.allowsSector(s) {
		return 0, nil
	}
	stats, err := f.db.Stats(s)
	q := f.Query
	if f.db.Kind() == db.Compact {
		q.Plies = nil // the counts have other distances than the positions
	}
	if slices.ContainsFunc(stats.Counts, func(c db.Count) bool { return q.allowsValue(c.Value) }) {
		classes = stats.Total().Classes
	}
	return classes, err
}

// report adds up the work only when it is first called, so that a short search does not read every sector's counts.
func (f *finder) report(s engine.Sector) {
	if f.meter == nil {
		var total int64
		for _, s := range f.sectors {
			classes, _ := f.classesIn(s) // the scan will come to any error
			total += classes
		}
		f.meter = progress.NewMeter(float64(total), f.Progress)
	}
	f.meter.Add(reportEvery, "sector "+s.String())
}
