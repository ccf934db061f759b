package verify

import (
	"context"

	"morris/engine"
)

// The plain way to value a move that closes a mill tries each man that it may take. But
// the best capture depends only on the board, not on the move that led there. So it
// is found once for each board, in a table, and a mill then costs one look-up like a quiet move.

// play prepares to grade the best move of each position of a sector, by the
// values of its successors. The caller releases the tables when it is done.
func (k *bulk) play(ctx context.Context, s engine.Sector) (_ source, tables []*table, err error) {
	var (
		steps   [placing + 1][]step
		byMills [placing + 1][]*table
	)
	owed := func(mills int) int { return min(k.earned(mills), s.Opponent) }
	for _, way := range k.ways(s) {
		var byOwed []*table
		for taken := owed(k.mostMills(s, way)); taken >= 0; taken-- {
			if byOwed, err = k.gains(ctx, after(s, way, taken), taken > 0, byOwed); err != nil {
				return nil, nil, err
			}
		}
		for mills := range k.mostMills(s, way) + 1 {
			byMills[way] = append(byMills[way], byOwed[owed(mills)])
		}
		steps[way], tables = k.moves(s, way), append(tables, byOwed...)
	}
	return func(w *worker, b block, best []grade) error {
		clear(best)
		for way := range steps {
			w.improve(best, b, steps[way], byMills[way])
		}
		for cell := range eachUngraded(best) { // there is no move, and so no man in hand
			if best[cell] = k.grade(k.blocked); k.passes {
				best[cell] = byMills[shifting][0].at(b.men(cell))
			}
		}
		return nil
	}, tables, nil
}

// gains grades the boards in the midst of a move, for the side that has moved. If it took no
// more men, the move would end in the sector next. There is a table for each number of captures
// that it still owes. They follow from those for one more man taken, which are released.
func (k *bulk) gains(ctx context.Context, next engine.Sector, taken bool, later []*table) (byOwed []*table, err error) {
	byOwed = make([]*table, 1+len(later))
	for owed, removed := range later {
		if byOwed[owed+1], err = k.captures(ctx, removed); err != nil {
			return nil, err
		}
		k.release(removed)
	}
	if byOwed[0], err = k.outcomes(ctx, next, taken); err != nil {
		return nil, err
	}
	for _, t := range byOwed[1:] {
		for cell := range eachUngraded(t.grades) { // no man can be taken, so the move ends here
			t.grades[cell] = byOwed[0].grades[cell]
		}
	}
	return byOwed, nil
}

// captures grades each board by the best man to take, given the boards without him.
func (k *bulk) captures(ctx context.Context, removed *table) (*table, error) {
	t, removals := k.newTable(removed.mover, removed.opponent+1), k.removals()
	byMills := []*table{removed, nil, nil, nil} // only men in no mill
	if k.noProtection {
		byMills = []*table{removed, removed, removed, removed}
	}
	return t, k.fill(ctx, t, func(w *worker, b block, best []grade) error {
		clear(best)
		w.improve(best, b, removals, byMills)
		if k.safeMills {
			return nil
		}
		for cell := range eachUngraded(best) { // all are in mills, so any may be taken
			mover, opponent := b.men(cell)
			for man := range each(opponent) {
				best[cell] = max(best[cell], removed.at(mover, opponent&^man))
			}
		}
		return nil
	})
}

// outcomes grades the positions of a sector for the side that has just moved into it.
func (k *bulk) outcomes(ctx context.Context, s engine.Sector, taken bool) (*table, error) {
	code := func(v value) grade { return k.grade(k.gain(v, taken)) }
	if v, over := k.settled(s); over {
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
