// Package verify proves a database right from the rules alone, and takes its fingerprint.
//
// If each position has the value of its best move, then all the values are the
// true ones; docs/guide/verify.md has the argument. The package states the board and the
// rules for itself. Of package engine it uses only the plain data types, and it
// reads values through package db, as any other program would.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"morris/db"
	"morris/engine"
)

// ErrWrong is wrapped by the error for a database whose files are sound, but whose values or counts are not.
var ErrWrong = errors.New("the database is wrong")

// maxWrong is the number of wrong positions that are named for a sector.
const maxWrong = 20

// Options says what to work on, and how. The zero value takes all sectors on all cores.
type Options struct {
	Sectors []engine.Sector
	Threads int
	// Progress is told the fraction of the work that is done. Several goroutines may call it at once.
	Progress func(fraction float64, doing string)
}

// A Report says what was checked, and what was found wrong.
type Report struct {
	Sectors int
	// Resumed counts those of the sectors that an interrupted run had passed.
	Resumed int
	// Positions counts the samples, or else the classes of symmetric positions.
	Positions int64
	// Wrong has the first wrong positions of the earliest sectors that have any.
	Wrong []WrongValue
}

// A WrongValue is a position whose value is not that of its best move. The
// fault is either in it or in a position to which it leads.
type WrongValue struct {
	Position     engine.Position
	Stored, Want db.Value
}

// begin fills in the defaults, and makes sure that all the sectors needed are there.
func (o *Options) begin(d *db.DB, judged bool) (r *referee, err error) {
	if len(o.Sectors) == 0 {
		if o.Sectors, err = d.Sectors(); err != nil {
			return nil, err
		}
	}
	if len(o.Sectors) == 0 {
		return nil, fmt.Errorf("%w: the database holds no sector; \"morris solve\" fills it", db.ErrNotSolved)
	}
	o.Sectors, o.Threads = sorted(o.Sectors), cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	if o.Progress == nil {
		o.Progress = func(float64, string) {}
	}
	return newReferee(d, o.Sectors, judged)
}

// Checksums compares the sectors, and those that they need, with their
// checksums. Its error names each file that is damaged or missing.
func Checksums(ctx context.Context, d *db.DB, o Options) (Report, error) {
	r, missing := o.begin(d, true)
	if r == nil {
		return Report{}, missing
	}
	stamps, err := r.checkFiles(ctx, o.Threads, o.Progress)
	return Report{Sectors: len(stamps)}, errors.Join(missing, err)
}

func (r *referee) checkFiles(ctx context.Context, threads int, progress func(float64, string)) ([]db.Stamp, error) {
	sectors := r.inUse()
	stamps, errs := make([]db.Stamp, len(sectors)), make([]error, len(sectors))
	m := newMeter(progress, sectors, arrangements)
	err := parallel(ctx, threads, len(sectors), func(_, i int) error {
		stamps[i], errs[i] = r.db.Check(sectors[i])
		m.add(arrangements(sectors[i]), "checksums")
		return nil
	})
	return stamps, cmp.Or(err, errors.Join(errs...))
}

// eachSector checks sectors until one is wrong. It still goes on to the end of that
// stage, since a wrong value in one half of an endgame shows in the other half too.
func (report *Report) eachSector(sectors []engine.Sector, check func(engine.Sector) ([]WrongValue, error)) error {
	var errs []error
	for i, s := range sectors {
		if errs != nil && compareStages(sectors[i-1], s) != 0 {
			break
		}
		wrong, err := check(s)
		switch {
		case len(wrong) > 0:
			report.Wrong = append(report.Wrong, wrong[:min(len(wrong), maxWrong)]...)
			errs = append(errs, fmt.Errorf("%w: sector %v has values that are not those of the best moves", ErrWrong, s), err)
		case errors.Is(err, ErrWrong):
			errs = append(errs, err)
		case err != nil:
			return errors.Join(append(errs, err)...)
		default:
			report.Sectors++
		}
	}
	return errors.Join(errs...)
}

// arrangements returns the number of ways to put a sector's men on the board.
func arrangements(s engine.Sector) int64 {
	choose := func(n, k int) int64 {
		ways := int64(1)
		for i := range k {
			ways = ways * int64(n-i) / int64(i+1)
		}
		return ways
	}
	return choose(points, s.Mover) * choose(points-s.Mover, s.Opponent)
}

// A meter turns pieces of work into reports of progress. It is safe for concurrent use.
type meter struct {
	progress func(float64, string)
	total    int64
	done     atomic.Int64
}

func newMeter(progress func(float64, string), sectors []engine.Sector, work func(engine.Sector) int64) *meter {
	m := &meter{progress: progress}
	for _, s := range sectors {
		m.total += work(s)
	}
	return m
}

func (m *meter) add(work int64, doing string) {
	m.progress(float64(m.done.Add(work))/float64(max(m.total, 1)), doing)
}
