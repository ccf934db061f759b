package prover

import (
	"math/bits"
	"slices"

	"morris/engine"
)

// A draft is what the answers by one option have added so far. Later answers
// from the same formation see it, although the tables change only after the batch.
type draft struct {
	begun   bool
	entries []uint32
	quiet   [2]struct { // as in the option's target
		asked bitmap // a copy of the table's, with the fresh ones
		fresh []uint32
	}
	mayLose bool           // a mill takes one of our men
	sliding bool           // [worker.freshSlides] applies
	paths   [64]engine.Set // [engine.PathEnds], closed up
}

var pathEnds = engine.PathEnds()

func (w *worker) begin(o *option) {
	d := o.draft
	d.begun, d.entries = true, d.entries[:0]
	for kind, q := range o.target.quiet {
		d.quiet[kind].asked, d.quiet[kind].fresh = append(d.quiet[kind].asked[:0], q.asked.bitmap(o.number)...), d.quiet[kind].fresh[:0]
	}
	d.mayLose = w.Takings(o.ours, 1)[0] != 0
	if d.sliding = o.target.slidesOnly && o.symmetries == 0 && d.mayLose; d.sliding {
		for i, ends := range &pathEnds {
			d.paths[i] = o.close(ends)
		}
	}
}

// freshQuestions weighs the questions that an entry would add, and adds them to the draft if it is told to.
// It also reports whether the entry poses none at all. The opponent's men are turned as ours are into their formation.
func (w *worker) freshQuestions(o *option, theirs engine.Set, add bool) (weight int, blocked bool) {
	if !o.draft.begun {
		w.begin(o)
	}
	if o.draft.sliding {
		if weight, blocked = w.freshSlides(o, theirs, add); !blocked { // or else there may be a pass
			return weight, false
		}
	}
	blocked = true
	for kind := range o.target.quiet {
		q, draft := &o.target.quiet[kind], &o.draft.quiet[kind]
		for _, l := range w.landings(o.target.To, q.Edge, theirs, o.ours, q.passes) {
			if blocked = false; l.Due > 0 && o.draft.mayLose {
				weight += millWeight
				continue
			}
			if o.symmetries != 0 {
				l.Men = o.least(l.Men)
			}
			slot := q.asked.slots.of(o.close(l.Men))
			fresh := 1 - draft.asked.bit(slot)
			if weight += fresh; add && fresh != 0 {
				draft.asked.set(slot)
				draft.fresh = append(draft.fresh, slot)
			}
		}
	}
	return weight, blocked
}

// freshSlides is [worker.freshQuestions] for the usual case, in which most of the time goes: the opponent
// can only slide, any mill takes a man, and our formation has no symmetry. A slide then flips two bits of the closed-up set.
func (w *worker) freshSlides(o *option, theirs engine.Set, add bool) (weight int, blocked bool) {
	quiet, closing := w.Slides(theirs, o.ours)
	weight, blocked = millWeight*bits.OnesCount64(closing), quiet|closing == 0
	closed, slots, paths, draft := o.close(theirs), o.target.quiet[0].asked.slots, &o.draft.paths, &o.draft.quiet[0]
	if !add {
		for ; quiet != 0; quiet &= quiet - 1 {
			weight += 1 - draft.asked.bit(slots.of(closed^paths[bits.TrailingZeros64(quiet)&63]))
		}
		return weight, blocked
	}
	// Each slot is written, and kept only if it is new: a branch here could not be predicted.
	n := len(draft.fresh)
	fresh := slices.Grow(draft.fresh, len(paths))[:n+len(paths)]
	for ; quiet != 0; quiet &= quiet - 1 {
		slot := slots.of(closed ^ paths[bits.TrailingZeros64(quiet)&63])
		fresh[n] = slot
		n += 1 - draft.asked.bit(slot)
		draft.asked.set(slot)
	}
	weight, draft.fresh = weight+n-len(draft.fresh), fresh[:n]
	return weight, blocked
}
