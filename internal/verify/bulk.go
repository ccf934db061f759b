package verify

import (
	"bytes"
	"context"
	"iter"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"morris/db"
	"morris/engine"
)

// A bulk goes through whole sectors with several workers, a block at a time.
type bulk struct {
	*referee
	*atlas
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
func newBulk(r *referee, sectors []engine.Sector, threads int) *bulk {
	k := &bulk{referee: r, atlas: theAtlas()}
	for i := range threads {
		k.workers = append(k.workers, &worker{stepper{atlas: k.atlas, groups: map[groupKey][]group{}}, i, newGrades(maxWidth * maxWidth), newGrades(maxWidth * maxWidth)})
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

// parallel calls work with each number below n, and the number of the goroutine that it runs in.
func parallel(ctx context.Context, threads, n int, work func(thread, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for thread := range threads {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(thread, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// eachBlock calls work for each block with so many men. One worker takes all those of a middle, in order.
func (k *bulk) eachBlock(ctx context.Context, mover, opponent int, work func(*worker, block) error) error {
	return parallel(ctx, len(k.workers), len(k.middles), func(thread, i int) error {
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
		k.spare = append(k.spare, &table{atlas: k.atlas, grades: newGrades(k.room)})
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

// play prepares to grade the best move of each position of a sector, by the
// values of its successors. The caller releases the tables when it is done.
func (k *bulk) play(ctx context.Context, s engine.Sector) (source, []*table, error) {
	owed := func(mills int) int { return min(k.earned(mills), s.Opponent) }
	byOwed := make([]*table, owed(k.mostMills(s))+1)
	for n := len(byOwed) - 1; n >= 0; n-- { // this order needs the least memory
		var err error
		if byOwed[n], err = k.gains(ctx, s, 0, n); err != nil {
			return nil, nil, err
		}
	}
	byMills := make([]*table, k.mostMills(s)+1)
	for mills := range byMills {
		byMills[mills] = byOwed[owed(mills)]
	}
	moves := k.moves(s)
	return func(w *worker, b block, best []grade) error {
		setAll(best, lostGrade) // it stays so if there is no move
		w.improve(best, b, moves, byMills)
		return nil
	}, byOwed, nil
}

// gains grades each board that can occur within a turn from sector s, for the
// side that is making the turn: it has moved, has taken some men, and owes some captures.
func (k *bulk) gains(ctx context.Context, s engine.Sector, taken, owed int) (*table, error) {
	if owed == 0 {
		return k.outcomes(ctx, after(s, taken), taken > 0)
	}
	removed, err := k.gains(ctx, s, taken+1, owed-1)
	if err != nil {
		return nil, err
	}
	t, removals := k.newTable(removed.mover, removed.opponent+1), k.removals()
	err = k.fill(ctx, t, func(w *worker, b block, best []grade) error {
		clear(best)
		w.improve(best, b, removals, []*table{removed, nil, nil, nil}) // only men in no mill
		if !k.safeMills {
			for cell := range eachUngraded(best) { // all are in mills, so any may be taken
				mover, opponent := b.men(cell)
				for man := range each(opponent) {
					best[cell] = max(best[cell], removed.at(mover, opponent&^man))
				}
			}
		}
		return nil
	})
	k.release(removed)
	if err != nil || !k.safeMills {
		return t, err
	}
	ended, err := k.gains(ctx, s, taken, 0)
	if err != nil {
		return nil, err
	}
	defer k.release(ended)
	for cell := range eachUngraded(t.grades) { // all are in mills, so the turn ends here
		t.grades[cell] = ended.grades[cell]
	}
	return t, nil
}

// outcomes grades the positions of a sector for the side that has just moved into it.
func (k *bulk) outcomes(ctx context.Context, s engine.Sector, taken bool) (*table, error) {
	code := func(v value) grade { return k.grade(k.gain(v, taken)) }
	if v, over := settled(s); over {
		t := k.newTable(s.Opponent, s.Mover)
		setAll(t.grades, code(v))
		return t, nil
	}
	if k.derived[s] {
		return k.derive(ctx, s, code)
	}
	readers, err := k.readers(s, code)
	if err != nil {
		return nil, err
	}
	t := k.newTable(s.Opponent, s.Mover)
	return t, k.fill(ctx, t, func(w *worker, b block, grades []grade) error {
		return readers[w.number].Read(grades, b.outer.swapped, swapped(b.middle.Ring), b.inner.swapped)
	})
}

// derive is outcomes for a sector that the database leaves out: its values come from the rules.
func (k *bulk) derive(ctx context.Context, s engine.Sector, code func(value) grade) (*table, error) {
	played, tables, err := k.play(ctx, s)
	if err != nil {
		return nil, err
	}
	values := k.newTable(s.Mover, s.Opponent)
	defer k.release(values)
	err = k.fill(ctx, values, played)
	k.release(tables...)
	if err != nil {
		return nil, err
	}
	t, codes := k.newTable(s.Opponent, s.Mover), k.recoding(code)
	return t, k.fill(ctx, t, func(_ *worker, b block, grades []grade) error {
		v := values.view(k.kind(b.outer.swapped[0]), swapped(b.middle.Ring), k.kind(b.inner.swapped[0]))
		for i, outer := range b.outer.swapped {
			from, to := v.grades[v.outer.offset(k.places[key(outer)].rank):], grades[i*b.width():]
			for j, inner := range b.inner.swapped {
				to[j] = codes[from[v.inner.offset(k.places[key(inner)].rank)]]
			}
		}
		return nil
	})
}

// recoding returns the code for the value of each grade.
func (g *game) recoding(code func(value) grade) (codes [256]grade) {
	for c := int(lostGrade); c < len(codes); c++ {
		codes[c] = code(g.value(grade(c)))
	}
	return codes
}

// claims are the values that a database gives for a sector.
type claims struct {
	// grades gives exact grades only. value has the rest, and must follow it in the same worker.
	grades source
	value  func(w *worker, b block, cell int) (value, error)
	tables []*table // to be released
}

// claimsFor reads a stored sector, and works a derived one out.
func (k *bulk) claimsFor(ctx context.Context, s engine.Sector) (claims, error) {
	if !k.derived[s] {
		readers, err := k.readers(s, k.exactGrade)
		return claims{
			grades: func(w *worker, b block, grades []grade) error {
				return readers[w.number].Read(grades, b.outer.rings, b.middle.Ring, b.inner.rings)
			},
			value: func(w *worker, b block, cell int) (value, error) {
				v, err := readers[w.number].Value(b.rings(cell))
				return valueOf(v), err
			},
		}, err
	}
	played, tables, err := k.play(ctx, s)
	exact := k.recoding(k.exactGrade)
	return claims{
		grades: func(w *worker, b block, grades []grade) error {
			err := played(w, b, grades)
			for i, c := range grades {
				grades[i] = exact[c]
			}
			return err
		},
		value:  func(_ *worker, b block, cell int) (value, error) { return k.bestMove(b.position(s, cell)) },
		tables: tables,
	}, err
}

func (b block) position(s engine.Sector, cell int) engine.Position {
	mover, opponent := b.men(cell)
	return positionIn(s, mover, opponent)
}

func setAll(grades []grade, c grade) {
	grades[0] = c
	for done := 1; done < len(grades); done *= 2 {
		copy(grades[done:], grades[:done])
	}
}

// eachUngraded returns an iterator over the cells that have no grade.
func eachUngraded(grades []grade) iter.Seq[int] {
	return func(yield func(int) bool) {
		for cell := 0; ; cell++ {
			skip := bytes.IndexByte(grades[cell:], ungraded)
			if cell += skip; skip < 0 || !yield(cell) {
				return
			}
		}
	}
}
