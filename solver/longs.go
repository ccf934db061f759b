package solver

import (
	"bytes"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
	"morris/solver/internal/table"
)

// A longPosition is a long cell whose distance is being worked out.
type longPosition struct {
	table *table.Table
	long  *cell.Long
	// settled is the best of its moves that lead to a known score, and open holds what the others lead to.
	settled cell.Score
	open    []longChild
}

type longChild struct {
	long *cell.Long
	cell byte
}

// resolveLongs finds the exact distances of the long cells of a job's tables.
// Their results are exact already and they are few, so the engine's own moves will do.
// It is told the other sectors in which their best moves may end.
func (j job) resolveLongs(tables []*table.Table, scale cell.Scale, exits []engine.Sector) {
	var positions []longPosition
	for _, t := range tables {
		t.Longs = j.findLongs(t)
		for i := range t.Longs {
			positions = append(positions, longPosition{table: t, long: &t.Longs[i], settled: cell.Loss(0)})
		}
	}
	examineAll := func(next *table.Table, open bool) {
		const batch = 256
		j.each((len(positions)+batch-1)/batch, func(_ *worker, i int) {
			for k := i * batch; k < min((i+1)*batch, len(positions)); k++ {
				positions[k].examine(j.rules, scale, next, open)
			}
		})
	}
	for _, t := range tables {
		examineAll(t, true)
	}
	for _, s := range exits { // one at a time, since a step has no room for all
		next := j.Load(s)
		examineAll(next, false)
		j.Release(next)
	}
	for shortened := !j.Failed(); shortened; {
		shortened = false
		for i := range positions {
			shortened = positions[i].shorten() || shortened
		}
	}
}

func (j job) findLongs(t *table.Table) []cell.Long {
	const unknown = cell.MaxPlies - 1
	found := make([][]cell.Long, sectorfile.Runs(len(t.Cells)))
	j.each(len(found), func(_ *worker, run int) {
		cells := sectorfile.Run(t.Cells, run)
		if !bytes.Contains(cells, []byte{cell.LongWin}) && !bytes.Contains(cells, []byte{cell.LongLoss}) {
			return
		}
		for i, c := range cells {
			if c == cell.LongWin || c == cell.LongLoss {
				found[run] = append(found[run], cell.Long{Index: uint32(run*sectorfile.RunCells + i), Plies: unknown})
			}
		}
	})
	return slices.Concat(found...)
}

// examine looks at the moves that lead into a table. If its long distances are still open, it sets aside the moves that lead to them.
func (l *longPosition) examine(rules engine.Rules, scale cell.Scale, t *table.Table, open bool) {
	var buffer [128]engine.Move
	p := l.table.Sector.Position(l.table.Layout.Position(int(l.long.Index)))
	for _, m := range rules.AppendMoves(buffer[:0], p) {
		child := rules.Apply(p, m)
		if child.Sector() != t.Sector {
			continue
		}
		at := t.Layout.Index(child.Men[child.Turn], child.Men[p.Turn])
		if c := t.Cells[at]; scale.IsLong(c) && open {
			i, _ := cell.FindLong(t.Longs, at)
			l.open = append(l.open, longChild{&t.Longs[i], c})
		} else {
			l.settled = max(l.settled, t.Score(scale, at).Earlier())
		}
	}
}

// shorten brings the distance down to what the best move now gives, and reports whether it fell.
func (l *longPosition) shorten() bool {
	best := l.settled
	for _, child := range l.open {
		best = max(best, child.long.Score(child.cell).Earlier())
	}
	before := l.long.Plies
	l.long.Plies = min(before, uint16(best.Plies()))
	return l.long.Plies < before
}
