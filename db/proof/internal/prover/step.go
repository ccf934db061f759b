package prover

import (
	"context"
	"errors"
	"sync"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/subset"
	"morris/internal/system/parallel"
)

// A step answers all questions in one sector, in which we are to move.
type step struct {
	*prover
	sector   engine.Sector
	asked    *table
	answered []bitmap // by formation
	targets  []*target
}

// A target is a sector to which answers lead.
type target struct {
	engine.Edge
	listed       *table    // nil if the game is over there
	quiet        []quietly // for placements and for shifts, as far as the opponent has them
	slidesOnly   bool      // the opponent neither places nor flies
	questionCost cost
	wins         func() (*db.Sieve, error) // the opponent's
}

// quietly holds the questions that a target's entries pose by one kind of move, with no capture.
type quietly struct {
	engine.Edge
	asked  *table
	passes bool // the opponent does so if it has no move
}

// passes reports whether a blocked mover of a sector goes along an edge.
func (p *prover) passes(from engine.Sector, edge engine.Edge) bool {
	return p.rules.IfBlocked() == engine.Passes && !p.rules.Places(from) && edge.Taken == 0
}

// ErrMemory means that the bitmaps of some step may not fit.
var ErrMemory = errors.New("the extraction has too little memory")

// memory bounds the bytes that the largest of some steps holds at once.
func (p *prover) memory(sectors []engine.Sector) (most int64) {
	for _, s := range sectors {
		all := 2 * positions(s)
		for _, edge := range p.rules.Edges(s) {
			all += 2 * positions(edge.To) // with its sieve
			for _, back := range p.rules.Edges(edge.To) {
				if back.Taken == 0 && back.To != s {
					all += positions(back.To)
				}
			}
		}
		most = max(most, all)
	}
	// A bit stands for 16 images. Half as much again allows for symmetric formations, the allocator and the collector.
	const catalogs, eachThread = 96 << 20, 16 << 20
	return most/16/8*3/2 + catalogs + int64(len(p.workers))*eachThread
}

// answerSector takes a step, and calls pause now and then.
func (p *prover) answerSector(ctx context.Context, sector engine.Sector, pause func()) error {
	s := &step{prover: p, sector: sector}
	for from := range p.lists {
		for _, edge := range p.rules.Edges(from) {
			if edge.To != sector {
				continue
			}
			if s.asked == nil {
				s.asked = p.newTable(sector.Mover, sector.Opponent)
			}
			if err := p.pose(ctx, from, edge, s.asked); err != nil {
				return err
			}
		}
	}
	list := entries{}
	if s.asked == nil {
		return p.save(ctx, list)
	}
	for _, edge := range p.rules.Edges(sector) {
		t, err := s.newTarget(ctx, edge)
		if err != nil {
			return err
		}
		if s.targets = append(s.targets, t); t.listed != nil {
			list[t.To] = t.listed
		}
	}
	if err := s.sweep(ctx, pause); err != nil {
		return err
	}
	return p.save(ctx, list)
}

// newTarget loads what earlier steps have listed at the end of an edge.
func (s *step) newTarget(ctx context.Context, edge engine.Edge) (*target, error) {
	t := &target{Edge: edge}
	if t.To.Over() {
		return t, nil
	}
	t.listed = s.newTable(t.To.Opponent, t.To.Mover)
	t.questionCost, t.slidesOnly = s.questionCost(t.To), !s.rules.Places(t.To) && !s.rules.FliesIn(t.To)
	t.wins = sync.OnceValues(func() (*db.Sieve, error) { return s.db.Sieve(t.To, db.Win) })
	for _, back := range s.rules.Edges(t.To) {
		if back.Taken > 0 {
			continue
		}
		asked := s.asked
		if back.To != s.sector {
			asked = s.newTable(back.To.Mover, back.To.Opponent)
			if err := s.pose(ctx, t.To, back, asked); err != nil {
				return nil, err
			}
		}
		t.quiet = append(t.quiet, quietly{back, asked, s.passes(t.To, back)})
	}
	return t, s.eachGroup(ctx, t.To, func(_ *worker, ours engine.Set, slots []uint32) {
		t.listed.add(t.listed.viewOf(ours).number, slots)
	})
}

// pose adds to a table the questions that the moves along an edge pose from a sector's entries.
func (p *prover) pose(ctx context.Context, from engine.Sector, edge engine.Edge, asked *table) error {
	if len(p.lists[from]) == 0 {
		return nil
	}
	sets, passes := subset.All(engine.Points-from.Opponent, from.Mover), p.passes(from, edge)
	return p.eachGroup(ctx, from, func(w *worker, ours engine.Set, slots []uint32) {
		var byDue [3][]engine.Set
		for due := range byDue {
			byDue[due] = w.byDue[due][:0]
		}
		g := gridOf(ours)
		for _, slot := range slots {
			for _, l := range w.landings(from, edge, g.open(sets[slot]), ours, passes) {
				if int(l.Due) >= edge.Taken {
					byDue[l.Due] = append(byDue[l.Due], l.Men)
				}
			}
		}
		w.byDue = byDue
		for due, questions := range byDue {
			for _, survivors := range w.survivorsOf(ours, int32(due), edge.Taken) {
				page := asked.pageOf(survivors)
				w.slots = w.slots[:0]
				for _, theirs := range questions {
					w.slots = append(w.slots, page.slot(page.turn.Apply(theirs)))
				}
				asked.add(page.number, w.slots)
			}
		}
	})
}

// landings lists the opponent's, with a pass if it has no other and may make one.
func (w *worker) landings(from engine.Sector, edge engine.Edge, theirs, ours engine.Set, passes bool) []engine.Landing {
	landings := w.Landings(from, edge, theirs, ours)
	if len(landings) == 0 && passes {
		return append(landings, engine.Landing{Men: theirs})
	}
	return landings
}

// sweep goes through the formations until none has a new question. Answers lead mostly
// to cheaper formations, whose questions pile up until the sweep comes to them.
//
// It works on a batch of formations at a time, and what their answers add takes effect
// only when the batch is done. So the order in which the threads work cannot matter.
func (s *step) sweep(ctx context.Context, pause func()) error {
	formations := len(s.asked.formations)
	s.answered = make([]bitmap, formations)
	// Small batches keep the list small, as each sees what the ones before it have added.
	batch := make([]int, 0, min(max(formations/256, 8), 256))
	for more := true; more; {
		more = false
		for next := 0; next < formations; {
			for batch = batch[:0]; next < formations && len(batch) < cap(batch); next++ {
				if grown := &s.asked.grown[next]; grown.Load() {
					grown.Store(false)
					batch, more = append(batch, next), true
				}
			}
			err := parallel.Each(ctx, len(s.workers), len(batch), func(thread, i int) error { return s.workers[thread].answerFormation(s, batch[i]) })
			if err == nil {
				err = parallel.Each(ctx, len(s.workers), len(s.workers), func(_, i int) error { s.workers[i].commit(); return nil })
			}
			if err != nil {
				return err
			}
			pause()
		}
	}
	return nil
}
