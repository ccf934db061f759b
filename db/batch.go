package db

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

const (
	// A batch has at most 1<<batchBits positions, which bounds its memory. More are cut into several.
	batchBits = 20
	// manyPositions is the size from which the searches of a batch meet in the same tiles often enough to be worth planning.
	manyPositions = 1 << 15
)

// BatchOptions says how to work on many positions. The zero value is fine.
type BatchOptions struct {
	// Threads is the number of cores to use. Less than 1 means all.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
}

// ProbeAll is [DB.Probe] for many positions, on all cores. It takes them in an order in
// which they share what is read, so one large call is much quicker than many small ones.
//
// A call with 32,768 positions or more of a pack has a cache of its own while it
// runs: four times [Options.CacheBytes], up to 256 MiB. If the database's is as large, it uses that.
func (d *DB) ProbeAll(positions []engine.Position) ([]Value, error) {
	return d.ProbeAllContext(context.Background(), positions, BatchOptions{})
}

// ProbeAllContext is [DB.ProbeAll] with options. It stops when the context ends.
func (d *DB) ProbeAllContext(ctx context.Context, positions []engine.Position, o BatchOptions) ([]Value, error) {
	return d.probeAll(ctx, positions, o, 1<<batchBits, manyPositions)
}

// checkAll refuses the bad arguments of a call for many positions, before any work is done.
func (d *DB) checkAll(ctx context.Context, positions []engine.Position) error {
	if ctx == nil {
		return invalidf("the context is nil")
	}
	for i, p := range positions {
		if err := d.check(p); err != nil {
			return fmt.Errorf("position %d: %w", i, err)
		}
	}
	return nil
}

// probeAll cuts the positions into batches of the size most, and plans the searches of those that have many.
func (d *DB) probeAll(ctx context.Context, positions []engine.Position, o BatchOptions, most, many int) ([]Value, error) {
	if err := d.checkAll(ctx, positions); err != nil {
		return nil, err
	}
	values, meter := make([]Value, len(positions)), progress.NewMeter(float64(len(positions)), o.Progress)
	for start := 0; start < len(positions); start += most {
		end := min(start+most, len(positions))
		b := batch{d: d, positions: positions[start:end], values: values[start:end], threads: o.Threads, meter: meter}
		if err := b.run(ctx, end-start >= many); err != nil {
			return nil, d.explain(err)
		}
	}
	return values, nil
}

// A batch values positions in two passes. The first reads those that are stored,
// in the order of their cells. The second, in share.go, searches for the others.
type batch struct {
	d         *DB
	positions []engine.Position
	values    []Value
	threads   int
	meter     *progress.Meter

	// roomy is d with a larger cache, if it is a pack.
	roomy    *DB
	strategy strategy
	// open marks the positions that are left for the second pass, and best has the greatest score yet found for each.
	open []bool
	best []atomic.Int32
}

// A job is the number of a position, below a key by which the jobs are sorted.
type job uint64

func jobOf(key uint64, position int) job { return job(key<<batchBits | uint64(position)) }

func (j job) key() uint64   { return uint64(j >> batchBits) }
func (j job) position() int { return int(j & (1<<batchBits - 1)) }

func (b *batch) run(ctx context.Context, plan bool) error {
	const cellBits = 30 // no sector has more cells
	jobs := make([]job, len(b.positions))
	const length = 1 << 12 // of a run of positions that is worth a thread
	err := parallel.Guarded(ctx, parallel.Count(b.threads), (len(jobs)+length-1)/length, func(run int) error {
		for i := run * length; i < min((run+1)*length, len(jobs)); i++ {
			p, place := b.positions[i], uint64(0)
			if s := p.Sector(); p.Owed == 0 && !s.Over() {
				place = uint64(sectorfile.Number(s))<<cellBits | uint64(index.For(s).Index(p.Men[p.Turn], p.Men[p.Turn.Other()]))
			}
			jobs[i] = jobOf(place, i)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !plan {
		return b.each(ctx, jobs, b.probe)
	}
	b.roomy, b.strategy = b.d.withRoom()
	reader := b.roomy
	if f, ok := b.d.store.(*folder); ok {
		reader = &DB{rules: b.d.rules, store: &sweep{folder: f}}
	}
	b.open, b.best = make([]bool, len(jobs)), make([]atomic.Int32, len(jobs))
	if err := b.each(ctx, jobs, func(j job) (float64, error) { return b.read(reader, j) }); err != nil {
		return err
	}
	return b.searchOpen(ctx, jobs[:0])
}

// each does jobs in the order of their keys, until one fails. A job returns the
// number of positions that it has dealt with, which may be a fraction.
func (b *batch) each(ctx context.Context, jobs []job, do func(job) (float64, error)) error {
	slices.Sort(jobs)
	// A thread takes a run of jobs that is worth waking it for. Runs are short, so that all threads need the same blocks.
	length := 256
	if b.d.threads > 1 {
		length = 1
	} else if _, isPack := b.d.store.(*pack); isPack {
		length = 32
	}
	run := func(number int) error {
		done := 0.0
		for _, j := range jobs[number*length : min((number+1)*length, len(jobs))] {
			if err := ctx.Err(); err != nil {
				return err
			}
			if !b.d.isOpen() {
				return ErrClosed
			}
			share, err := do(j)
			if err != nil {
				return err
			}
			done += share
		}
		b.meter.Add(done, "probing")
		return nil
	}
	if len(jobs) <= length {
		return run(0)
	}
	return parallel.Guarded(ctx, max(parallel.Count(b.threads), b.d.threads), (len(jobs)+length-1)/length, run)
}

func (b *batch) probe(j job) (_ float64, err error) {
	b.values[j.position()], err = b.d.Probe(b.positions[j.position()])
	return 1, err
}

// read is [batch.probe], but leaves a position open if it needs a search.
func (b *batch) read(reader *DB, j job) (float64, error) {
	i := j.position()
	p := b.positions[i]
	if p.Owed > 0 || b.d.rules.Status(p) != engine.InPlay {
		return b.probe(j)
	}
	score, presence, err := reader.score(p.Sector(), p)
	switch {
	case err != nil || presence == absent:
		return b.probe(j) // which finds a file that has been replaced, or else reports the damage
	case presence == stored:
		b.values[i] = b.d.valueAt(p, score, b.d.distanceIn(p.Sector()))
		return 1, nil
	case presence == derivable:
		b.best[i].Store(int32(-bound(b.d.distanceIn(p.Sector()))))
	}
	b.open[i] = true
	return 0, nil
}
