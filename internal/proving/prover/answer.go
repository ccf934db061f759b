package prover

import (
	"cmp"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
)

// A step is one of our shifts from the formation in hand.
type step struct {
	shift
	view
	number int // of the formation to which it leads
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

// aim sets the sectors to which answers lead, given the one for those that take nothing.
func (p *prover) aim(quiet engine.Sector) {
	p.quiet = quiet
	for taken := range p.targets {
		s := quiet
		if s.Mover -= taken; s.Mover < 0 || s.Over() {
			p.targets[taken] = nil
			continue
		}
		if p.sectors[s] == nil {
			p.sectors[s] = &sector{Sector: s}
		}
		p.targets[taken] = p.sectors[s]
	}
}

// takeUp prepares for the questions in which our men stand on these points.
func (p *prover) takeUp(ours engine.Set, placing bool) {
	p.steps = p.steps[:0]
	p.shifts = p.shifter.appendShifts(p.shifts[:0], ours, 0, placing)
	for _, s := range p.shifts {
		p.steps = append(p.steps, p.newStep(s))
	}
	for i := range p.steps {
		st := &p.steps[i] // in a loop of its own, so that the cache misses overlap
		st.cost = p.rater.rate(st.ours, st.number) + cost(st.due)*captureCost
	}
	slices.SortStableFunc(p.steps, func(a, b step) int { return cmp.Compare(a.cost, b.cost) })
}

func (p *prover) newStep(s shift) step {
	st := step{shift: s, view: viewOf(s.men)}
	st.number = st.view.number()
	return st
}

// answer makes sure that one of the steps leads into the list, or ends the game as claimed.
func (p *prover) answer(theirs engine.Set, left int) error {
	p.candidates = p.candidates[:0]
	for due := range p.captures {
		p.captures[due] = p.captures[due][:0]
	}
	for i := range p.steps {
		st := &p.steps[i]
		if st.men&theirs != 0 {
			continue
		}
		if len(p.captures[st.due]) == 0 {
			p.captures[st.due] = p.shifter.appendCaptures(p.captures[st.due], theirs, st.due)
		}
		for _, m := range p.captures[st.due] {
			c := candidate{step: st, target: p.targets[m.Takes.Len()], theirs: theirs &^ m.Takes, left: p.leftAfter(left, m.Takes), cost: st.cost}
			if c.target == nil { // a capture leaves too few men, or else the board is full
				if m.Takes != 0 || !p.decisive() {
					return nil
				}
				continue
			}
			if listed, err := p.listed(&c); listed || err != nil {
				return err
			}
			p.candidates = append(p.candidates, c)
		}
	}
	return p.choose()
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
func (p *prover) choose() error {
	for rest := p.candidates; len(rest) > 0; {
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
	return fmt.Errorf("%w: values contradict those one turn on, in sector %v; \"morris verify\" finds the wrong ones", db.ErrCorrupt, p.quiet)
}
