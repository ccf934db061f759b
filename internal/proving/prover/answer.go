package prover

import (
	"cmp"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
)

// A step is one of our landings from the formation in hand.
type step struct {
	landing
	view
	number int // of the formation to which it leads
	placed int // men
	cost   cost
}

// A candidate is a position to which an answer could lead.
type candidate struct {
	*step
	target *sector
	theirs engine.Set
	left   int
	looked bool // its cost includes its questions
	cost   cost
}

func (c *candidate) position() engine.Position { return c.target.Position(c.theirs, c.men) }

// sector returns the entries of a sector, or nil if the game is over there.
func (p *prover) sector(s engine.Sector) *sector {
	if p.sectors[s] == nil && s.Mover >= 0 && !s.Over() {
		p.sectors[s] = &sector{Sector: s, edges: p.rules.Edges(s)}
	}
	return p.sectors[s]
}

// aim prepares for the questions in a sector.
func (p *prover) aim(s engine.Sector) {
	for _, edge := range p.rules.Edges(s) {
		p.targets[edge.To.Opponent-s.Mover][edge.Taken] = p.sector(edge.To)
	}
}

// takeUp prepares for those of them in which our men stand on these points.
func (p *prover) takeUp(s engine.Sector, ours engine.Set) {
	p.steps = p.steps[:0]
	for _, l := range p.sortedLandings(s, ours, 0) {
		p.steps = append(p.steps, newStep(l, l.men.Len()-s.Mover))
	}
	for i := range p.steps {
		st := &p.steps[i] // in a loop of its own, so that the cache misses overlap
		st.cost = p.rater.rate(st.ours, st.number) + cost(st.due)*captureCost
	}
	slices.SortStableFunc(p.steps, func(a, b step) int { return cmp.Compare(a.cost, b.cost) })
}

func newStep(l landing, placed int) step {
	v := viewOf(l.men)
	return step{landing: l, view: v, number: v.number(), placed: placed}
}

// answer makes sure that one of the steps leads into the list, or ends the game as claimed.
func (p *prover) answer(theirs engine.Set, left int) error {
	candidates, captures := p.scratch.candidates[:0], &p.scratch.captures
	for due := range captures {
		captures[due] = captures[due][:0]
	}
	for i := range p.steps {
		st := &p.steps[i]
		if st.men&theirs != 0 {
			continue
		}
		if len(captures[st.due]) == 0 {
			captures[st.due] = p.appendCaptures(captures[st.due], theirs, st.due)
		}
		for _, m := range captures[st.due] {
			c := candidate{step: st, target: p.targets[st.placed][m.Takes.Len()], theirs: theirs &^ m.Takes, left: p.leftAfter(left, m.Takes), cost: st.cost}
			if c.target == nil { // a capture leaves too few men, or else the board is full
				if m.Takes != 0 || !p.decisive() {
					return nil
				}
				continue
			}
			if listed, err := p.listed(&c); listed || err != nil {
				return err
			}
			candidates = append(candidates, c)
		}
	}
	p.scratch.candidates = candidates
	return p.choose(candidates)
}

// formation returns nil if the candidate's formation has no entry yet.
func (p *prover) formation(c *candidate) *formation {
	if c.target.formations == nil {
		return nil
	}
	f := c.target.formations[c.number]
	if f != nil {
		p.index(c.target, f)
	}
	return f
}

// listed reports whether an entry covers a candidate.
func (p *prover) listed(c *candidate) (bool, error) {
	f := p.formation(c)
	if f == nil || f.listed.bit(c.slot(c.least(c.theirs))) == 0 {
		return false, nil
	}
	if !f.timed {
		return true, nil
	}
	v, err := p.probe(c.position())
	return p.holds(v, c.left), err
}

// choose lists the cheapest candidate that the database allows, unless one ends the game.
// It looks at a candidate's questions, and then at its value, only if it may yet be the cheapest.
func (p *prover) choose(candidates []candidate) error {
	for rest := candidates; len(rest) > 0; {
		c := &rest[0]
		for i := range rest {
			if rest[i].cost < c.cost {
				c = &rest[i]
			}
		}
		if !c.looked {
			more, blocked := p.questionsCost(c)
			if blocked || c.left == 0 && !p.decisive() {
				return nil
			}
			c.cost, c.looked = c.cost+more, true
			continue
		}
		v, err := p.probe(c.position())
		if err != nil {
			return err
		}
		if p.holds(v, c.left) {
			p.list(c, p.pliesHeld(v))
			return nil
		}
		*c, rest = rest[0], rest[1:]
	}
	return fmt.Errorf("%w: values contradict those one move on; \"morris verify\" finds the wrong ones", db.ErrCorrupt)
}
