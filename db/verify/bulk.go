package verify

import (
	"context"

	"morris/db"
	"morris/engine"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// A bulk goes through whole sectors with several workers, a block at a time.
type bulk struct {
	*referee
	*numbering
	meter   *progress.Meter // counts arrangements
	workers []*worker
	spare   []*table
	room    int // for the grades of a new table
}

type worker struct {
	stepper
	number       int
	stored, best []grade // room for a block each
}

// A source fills in the grades of a block. Workers may call it at once.
type source func(w *worker, b block, grades []grade) error

// newBulk prepares to work on some sectors.
func newBulk(r *referee, sectors []engine.Sector, o Options) *bulk {
	k := &bulk{referee: r, numbering: ringNumbering(), meter: progress.NewMeter(float64(arrangements(o.Sectors...)), o.Progress)}
	for i := range o.Threads {
		k.workers = append(k.workers, &worker{stepper{numbering: k.numbering, groups: map[groupKey][]group{}}, i, newGrades(maxWidth * maxWidth), newGrades(maxWidth * maxWidth)})
	}
	// Tables that grew with the sectors would leave gigabytes to the collector.
	var largest engine.Sector
	for _, s := range sectors {
		for _, next := range k.needs(s) {
			if arrangements(next) > arrangements(largest) {
				largest = next
			}
		}
	}
	k.room = k.cells(largest.Opponent, largest.Mover) * 21 / 20 // the copies in a table vary a little
	return k
}

// eachBlock calls work for each block with so many men. One worker takes all those of a middle, in order.
func (k *bulk) eachBlock(ctx context.Context, mover, opponent int, work func(*worker, block) error) error {
	return parallel.Each(ctx, len(k.workers), len(k.middles), func(thread, i int) error {
		for b := range k.blocks(k.middles[i], mover, opponent) {
			if err := work(k.workers[thread], b); err != nil {
				return err
			}
		}
		return nil
	})
}

func (k *bulk) newTable(mover, opponent int) *table {
	if len(k.spare) == 0 {
		k.spare = append(k.spare, &table{numbering: k.numbering, grades: newGrades(k.room)})
	}
	t := k.spare[len(k.spare)-1]
	k.spare = k.spare[:len(k.spare)-1]
	t.reset(mover, opponent)
	return t
}

func (k *bulk) release(tables ...*table) { k.spare = append(k.spare, tables...) }

func (k *bulk) fill(ctx context.Context, t *table, from source) error {
	return k.eachBlock(ctx, t.mover, t.opponent, func(w *worker, b block) error { return from(w, b, t.block(b)) })
}

// readers returns a reader of a stored sector for each worker.
func (k *bulk) readers(s engine.Sector, code func(value) grade) ([]*db.Table, error) {
	readers := make([]*db.Table, len(k.workers))
	for i := range readers {
		var err error
		if readers[i], err = k.db.Table(s, func(v db.Value) byte { return code(valueOf(v)) }); err != nil {
			return nil, err
		}
	}
	return readers, nil
}
