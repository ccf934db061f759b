// Package dataset makes training data: positions with their values, and if asked with those of their moves.
//
// The rows come as a stream, in level memory, and do not depend on the number of
// threads. An error ends the stream, and one about a bad argument wraps [fs.ErrInvalid].
package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"slices"

	"morris/db"
	"morris/db/play"
	"morris/db/search"
	"morris/engine"
	"morris/internal/system/parallel"
)

// ErrScarce means that a sample needs positions of a kind of which there are none, or too few to find.
var ErrScarce = errors.New("too few positions")

// Options says which rows to make. The zero value is fine.
type Options struct {
	// Sectors says where to take positions from. None means everywhere.
	Sectors []engine.Sector
	// Part keeps to one part of a split.
	Part Part
	// Moves fills in [Row.Moves], which takes about ten times as long as the position's own value.
	Moves bool
	// Threads is the number of cores to use. Less than 1 means all.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
}

// SampleOptions says how to draw a sample. The zero value is fine.
type SampleOptions struct {
	Options
	// Seed decides the sample.
	Seed uint64
	// Levels, if there are any, takes the positions from games. Each side of each game plays at one of them, by lot.
	// Without them every arrangement of the men is as likely as any other.
	Levels []play.Level
	// Start is where those games begin. The zero value means [db.DB.Start].
	Start engine.Position
	// ByResult gives as many wins as draws and losses. ByPhase does the same for the phases that the sectors have:
	// placing while the mover has men in hand, and after that moving or flying. Both together balance every pair.
	// The kinds come by turns, so that any stretch of rows is balanced too.
	ByResult, ByPhase bool
}

// A Row is a position, with the draw limit's counter at 0, and its value.
type Row struct {
	db.Entry
	// Moves holds every legal move, best first, if the options ask for them.
	// Those that lead into a lower [Part] come last, and their values are unknown.
	Moves []db.Move

	whole []db.Move // Moves with every value, if it hides any
}

// keep returns the moves whose true values pass a test.
func (r Row) keep(passes func(db.Value) bool) []db.Move {
	if r.whole != nil {
		r.Moves = r.whole
	}
	return slices.DeleteFunc(slices.Clone(r.Moves), func(m db.Move) bool { return !passes(m.Value) })
}

// BestMoves returns the moves that keep the value: the quickest wins, the slowest losses, or all draws.
// It is the label of a policy, so like [Row.GoodMoves] it hides nothing.
func (r Row) BestMoves() []db.Move {
	return r.keep(func(v db.Value) bool { return v == r.Value })
}

// GoodMoves returns the moves that keep the result, however long it then takes.
func (r Row) GoodMoves() []db.Move {
	return r.keep(func(v db.Value) bool { return v.Result == r.Value.Result })
}

// All yields one position of each class, in a fixed order.
func All(ctx context.Context, d *db.DB, o Options) iter.Seq2[Row, error] {
	return stream(ctx, d, o, func(add func(db.Entry) error) error {
		for e, err := range search.Find(ctx, d, search.Query{Sectors: o.Sectors, Progress: o.Progress}) {
			if err == nil && o.Part.Has(e.Position) {
				err = add(e)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Sample yields n random positions, of which some may be the same. A larger n gives the same rows first.
//
// A seed gives the same arrangements from any database with the same sectors, and
// the same games from any that also has the same distances.
func Sample(ctx context.Context, d *db.DB, n int64, o SampleOptions) iter.Seq2[Row, error] {
	return stream(ctx, d, o.Options, func(add func(db.Entry) error) error {
		if n < 0 {
			return fmt.Errorf("%w: a sample cannot have %d positions", fs.ErrInvalid, n)
		}
		s, err := newSampler(d, n, o)
		for err == nil && s.done < n {
			var e db.Entry
			if e, err = s.next(ctx); err == nil {
				err = add(e)
			}
		}
		return err
	})
}

// Work is done in batches, which start small, so that the first rows come soon and a small sample wastes little.
const firstBatch, largestBatch = 1 << 4, 1 << 12

var errStopped = errors.New("the caller wants no more rows")

// stream makes rows of the entries that a function adds.
func stream(ctx context.Context, d *db.DB, o Options, run func(add func(db.Entry) error) error) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var rows []Row
		size := firstBatch
		flush := func() error {
			if err := addMoves(ctx, d, o, rows); err != nil {
				return err
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return errStopped
				}
			}
			rows, size = rows[:0], min(2*size, largestBatch)
			return nil
		}
		err := o.Part.check()
		if err == nil {
			err = run(func(e db.Entry) error {
				if rows = append(rows, Row{Entry: e}); len(rows) < size {
					return nil
				}
				return flush()
			})
		}
		if err == nil {
			err = flush()
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Row{}, err)
		}
	}
}

func addMoves(ctx context.Context, d *db.DB, o Options, rows []Row) error {
	if !o.Moves {
		return ctx.Err()
	}
	return parallel.Each(ctx, parallel.Count(o.Threads), len(rows), func(_, i int) (err error) {
		r := &rows[i]
		if r.Moves, err = d.Moves(r.Position); o.Part.From > 0 {
			r.Moves, r.whole = o.Part.hide(d.Rules(), r.Position, r.Moves), r.Moves
		}
		return err
	})
}
