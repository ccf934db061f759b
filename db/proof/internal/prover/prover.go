// Package prover extracts from a database a certificate of a position's value,
// which package certificate can check without it.
//
// A certificate lists positions in which the side to move, the opponent, is held.
// Each of its moves poses a question, which needs an answer: a move of ours back
// into the list. Where there is none the prover adds an entry, which poses more
// questions.
//
// The work goes in steps, one for each sector in the order of play. A step reads from a journal the
// entries that it needs, and writes back those that it has added to, so the memory does not grow
// with the list. Within a step the work goes by formation, the points on which our men stand:
// one formation's questions all have the same few moves for answers, and fit in a small bitmap.
package prover

import (
	"context"
	"fmt"
	"os"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/subset"
	"morris/internal/system/lists"
	"morris/internal/system/progress"
)

// Options says how to work.
type Options struct {
	// Threads is at least 1.
	Threads int
	// Memory bounds the bytes of the bitmaps, unless it is 0.
	Memory   int64
	Progress func(fraction float64, doing string)
}

type prover struct {
	*Proof
	db       *db.DB
	workers  []worker
	catalogs [engine.MaxMen + 1]*catalog // by our men; nil until it is needed
}

// Extract proves the value of a position. It keeps its work in a file, and goes on from what an
// earlier call has left there. The same values always give the same proof.
func Extract(ctx context.Context, d *db.DB, root engine.Position, work *os.File, o Options) (*Proof, error) {
	rules := d.Rules()
	if rules.DrawLimit == 0 {
		root.Counter = 0
	}
	p := &prover{Proof: &Proof{rules: rules, root: root}, db: d, workers: make([]worker, o.Threads)}
	for i := range p.workers {
		p.workers[i].Generator = rules.Generator()
	}
	var err error
	if p.value, err = p.probe(root); err != nil {
		return nil, err
	}
	first, err := p.answerRoot()
	if err != nil {
		return nil, err
	}
	// An answer and the next question are two moves, which lead to the same sector or to one nearer the end.
	sectors := rules.Reachable(first.sectors()...)
	slices.Reverse(sectors)
	if need := p.memory(sectors); o.Memory > 0 && need > o.Memory {
		return nil, fmt.Errorf("%w: beside the database's cache it needs %d MiB, and may use %d", ErrMemory, need>>20+1, o.Memory>>20)
	}
	if p.journal, err = openJournal(work, p.header()); err != nil {
		return nil, err
	}
	if p.steps == 0 {
		if err := p.save(ctx, first); err != nil {
			return nil, err
		}
	}
	meter := progress.NewMeter(lists.Sum(sectors, p.work), o.Progress)
	for i, s := range sectors {
		doing := fmt.Sprintf("sector %v, after %d positions", s, p.Len())
		if i+1 == p.steps { // the root was the first
			if err := p.answerSector(ctx, s, func() { meter.Add(0, doing) }); err != nil {
				return nil, err
			}
		}
		meter.Add(p.work(s), doing)
	}
	return p.Proof, nil
}

// work guesses what the questions in a sector take, from its size.
func (p *prover) work(s engine.Sector) float64 {
	if p.rules.Cycle(s) != nil {
		return 20 * float64(positions(s)) // its answers pose questions of their own
	}
	return float64(positions(s))
}

// positions counts the ways to stand the men of a sector.
func positions(s engine.Sector) int64 {
	return int64(subset.Count[engine.Points][s.Mover]) * int64(subset.Count[engine.Points-s.Mover][s.Opponent])
}
