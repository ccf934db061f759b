package prover

import (
	"cmp"
	"math"
	"slices"

	"morris/engine"
)

// A worker is one goroutine's scratch space.
type worker struct {
	engine.Generator
	questions []question
	options   []option
	drafts    []draft // one for each option
	additions []addition
	added     []uint32 // the slots of the additions
	byDue     [3][]engine.Set
	survivors [engine.MaxMen * engine.MaxMen]engine.Set
	slots     []uint32
	coder     coder
}

// A question is where the opponent's men stand after its move, and the plies then left.
type question struct {
	theirs engine.Set
	left   int32
}

// An option is one of our landings from the formation in hand, with a number of men to take.
type option struct {
	engine.Landing
	page   // of the target's entries
	target *target
	draft  *draft
	walls  engine.Set // for a pass, the points that the opponent must hold
}

// An addition is a run of slots for a formation in a table.
type addition struct {
	table              *table
	number, start, end int
}

// answerFormation answers a formation's new questions. It changes no table, but keeps its additions for commit.
func (w *worker) answerFormation(s *step, number int) error {
	ours := s.asked.formations[number].ours
	questions, err := w.newQuestions(s, ours)
	if err != nil {
		return err
	}
	walls := w.listOptions(s, ours)
	if walls != 0 && s.rules.IfBlocked() == engine.Draws && !s.decisive() {
		questions = slices.DeleteFunc(questions, func(q question) bool { return walls&^q.theirs == 0 })
	}
	for i := range w.options {
		if questions, err = w.unanswered(s, &w.options[i], questions); err != nil {
			return err
		}
	}
	for _, q := range questions {
		if err := w.choose(s, q); err != nil {
			return err
		}
	}
	for i := range w.options {
		if o := &w.options[i]; o.draft.begun {
			w.keep(o.table, o.number, o.draft.entries)
			for kind, q := range o.target.quiet {
				w.keep(q.asked, o.number, o.draft.quiet[kind].fresh)
			}
		}
	}
	return nil
}

// newQuestions lists those that no earlier sweep has answered.
func (w *worker) newQuestions(s *step, ours engine.Set) ([]question, error) {
	page := s.asked.pageOf(ours)
	asked, answered := s.asked.bitmap(page.number), &s.answered[page.number]
	if *answered == nil {
		*answered = make(bitmap, len(asked))
	}
	w.questions = w.questions[:0]
	for slot := range asked.without(*answered) {
		q := question{page.men(slot), forever}
		if s.timed() {
			v, err := s.probe(s.sector.Position(ours, q.theirs))
			if err != nil {
				return nil, err
			}
			if q.left = int32(s.pliesAsked(v)); q.left == 0 && !s.decisive() {
				continue // the limit has drawn the game
			}
		}
		w.questions = append(w.questions, q)
	}
	copy(*answered, asked)
	return w.questions, nil
}

// listOptions puts the cheapest first. It returns the points on which the opponent's men leave us no move, or none if we can place.
func (w *worker) listOptions(s *step, ours engine.Set) (walls engine.Set) {
	w.options = w.options[:0]
	for _, t := range s.targets {
		add := func(o option) {
			if t.listed != nil {
				o.page = t.listed.pageOf(o.Men)
				o.cost += cost(t.Taken) * captureCost
			}
			w.options = append(w.options, o)
		}
		for _, l := range w.Landings(s.sector, t.Edge, ours, 0) {
			if !s.rules.Places(s.sector) {
				walls |= l.Men &^ ours
			}
			if mayTakeFewer := !s.rules.AlwaysTakes() || t.To.Mover == 0; int(l.Due) == t.Taken || int(l.Due) > t.Taken && mayTakeFewer {
				add(option{Landing: l, target: t})
			}
		}
		if s.passes(s.sector, t.Edge) {
			add(option{Landing: engine.Landing{Men: ours}, target: t, walls: walls})
		}
	}
	slices.SortStableFunc(w.options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	w.drafts = append(w.drafts, make([]draft, max(0, len(w.options)-len(w.drafts)))...)
	for i := range w.options {
		w.options[i].draft, w.drafts[i].begun = &w.drafts[i], false
	}
	return walls
}

// results lists where the opponent's men may stand after an option, which is nowhere if they do not allow it.
func (w *worker) results(o *option, theirs engine.Set) []engine.Set {
	switch {
	case o.Men&theirs != 0 || o.walls&^theirs != 0:
		return nil
	case o.Due == 0:
		w.survivors[0] = theirs
		return w.survivors[:1]
	}
	return w.survivorsOf(theirs, o.Due, o.target.Taken)
}

// survivorsOf lists what is left of some men after each way to make the captures that are due, if it takes so many.
func (w *worker) survivorsOf(men engine.Set, due int32, taken int) []engine.Set {
	survivors := w.survivors[:0]
	for _, taking := range w.Takings(men, due) {
		if taking.Len() == taken {
			survivors = append(survivors, men&^taking)
		}
	}
	return survivors
}

// unanswered leaves out the questions for which an option leads into the list, or ends the game as claimed.
func (w *worker) unanswered(s *step, o *option, questions []question) ([]question, error) {
	kept := 0
	if o.table == nil { // a capture leaves too few men, or else the board is full
		wins := s.rules.LostIn(o.target.To) || !s.decisive()
		return slices.DeleteFunc(questions, func(q question) bool { return wins && len(w.results(o, q.theirs)) > 0 }), nil
	}
	listed := o.table.bitmap(o.number)
	if o.Due == 0 && o.walls == 0 && !s.timed() { // most of them, in a loop whose cache misses overlap
		for _, q := range questions {
			if questions[kept] = q; o.Men&q.theirs != 0 {
				kept++
			} else {
				kept += 1 - listed.bit(o.slot(o.turn.Apply(q.theirs)))
			}
		}
		return questions[:kept], nil
	}
nextQuestion:
	for _, q := range questions {
		for _, theirs := range w.results(o, q.theirs) {
			left := s.leftAfter(int(q.left), o.target.Taken)
			answered := left == 0 && !s.decisive()
			if !answered && listed.bit(o.slot(o.turn.Apply(theirs))) != 0 {
				if answered = true; s.timed() {
					var err error
					if answered, err = s.allows(o, theirs, left); err != nil {
						return nil, err
					}
				}
			}
			if answered {
				continue nextQuestion
			}
		}
		questions[kept] = q
		kept++
	}
	return questions[:kept], nil
}

// allows reports whether the database says that the opponent is held after an option.
func (s *step) allows(o *option, theirs engine.Set, left int) (bool, error) {
	if s.timed() {
		v, err := s.probe(o.target.To.Position(theirs, o.Men))
		return s.holds(v, left), err
	}
	sieve, err := o.target.wins()
	if err != nil {
		return false, err
	}
	wins, err := sieve.Has(theirs, o.Men)
	return !wins, err
}

// choose lists the cheapest answer that the database allows, unless one ends the game as claimed by blocking the opponent.
// It looks at an answer's questions, and then at its value, only if it may yet be the cheapest.
func (w *worker) choose(s *step, q question) error {
	var (
		best       *option
		bestTheirs engine.Set
		least      cost = math.MaxInt32
	)
	for i := 0; i < len(w.options) && w.options[i].cost < least; i++ {
		o := &w.options[i]
		if o.table == nil {
			continue
		}
		for _, theirs := range w.results(o, q.theirs) {
			fresh, blocked := w.freshQuestions(o, o.turn.Apply(theirs), false)
			if fate := s.rules.IfBlocked(); blocked && (fate == engine.Loses || fate == engine.Draws && !s.decisive()) {
				return nil
			}
			c := o.cost + cost(fresh)*o.target.questionCost
			if c >= least {
				continue
			}
			allowed, err := s.allows(o, theirs, s.leftAfter(int(q.left), o.target.Taken))
			if err != nil {
				return err
			}
			if allowed {
				best, bestTheirs, least = o, theirs, c
			}
		}
	}
	if best == nil {
		return errContradiction
	}
	theirs := best.turn.Apply(bestTheirs)
	w.freshQuestions(best, theirs, true)
	best.draft.entries = append(best.draft.entries, best.slot(theirs))
	return nil
}

func (w *worker) keep(t *table, number int, slots []uint32) {
	w.additions = append(w.additions, addition{t, number, len(w.added), len(w.added) + len(slots)})
	w.added = append(w.added, slots...)
}

// commit makes the additions that the worker has kept.
func (w *worker) commit() {
	for _, a := range w.additions {
		a.table.add(a.number, w.added[a.start:a.end])
	}
	clear(w.additions) // or they would keep the tables of a finished step in memory
	w.additions, w.added = w.additions[:0], w.added[:0]
}
