// Package prover extracts from a database a certificate of a position's value,
// which package certificate can check without it.
//
// A certificate lists positions in which the side to move, the opponent, is held.
// Each of its turns poses a question, which needs an answer: a turn of ours back
// into the list. Where there is none the prover adds an entry, which poses more
// questions.
//
// The work goes sector by sector in the order of play, so that it needs little of
// the database at a time. Within a sector it goes by formation, the points on
// which our men stand: one formation's questions all have the same few moves for
// answers, so the memory that they need stays in the processor's cache.
package prover

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"morris/db"
	"morris/engine"
)

// A Proof is a certificate that is ready to be written.
type Proof struct {
	rules   engine.Rules
	root    engine.Position
	value   db.Value
	sectors map[engine.Sector]*sector
	size    int
}

// Len returns the number of positions listed.
func (p *Proof) Len() int { return p.size }

// Result returns the result that is claimed for the side to move.
func (p *Proof) Result() db.Result { return p.value.Result }

func (p *Proof) decisive() bool { return p.value.Result != db.Draw }

// forever is the plies left, before the game is drawn, where nothing limits them.
const forever = math.MaxUint16

// Progress says how far an extraction has come.
type Progress struct {
	// Sector holds the questions in hand.
	Sector engine.Sector
	// Listed counts the positions so far.
	Listed int
	// Fraction is a rough share of the work.
	Fraction float64
}

// Extract proves the value of a position. The same values always give the same proof.
func Extract(ctx context.Context, d *db.DB, root engine.Position, progress func(Progress)) (*Proof, error) {
	rules := d.Rules()
	if rules.DrawLimit == 0 {
		root.Counter = 0
	}
	p := &prover{
		Proof: &Proof{rules: rules, root: root, sectors: map[engine.Sector]*sector{}},
		db:    d, shifter: newShifter(rules), rater: newRater(rules.Board), sources: map[engine.Sector][]source{},
	}
	var err error
	if p.value, err = p.probe(root); err != nil {
		return nil, err
	}
	if err := p.answerRoot(); err != nil {
		return nil, err
	}
	for len(p.sources) > 0 {
		s := slices.MaxFunc(slices.Collect(maps.Keys(p.sources)), compareSectors)
		fraction := shareBefore(s, root)
		err := p.answerSector(s, func() error {
			progress(Progress{s, p.size, fraction})
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	return p.Proof, nil
}

// compareSectors orders sectors so that two turns never lead to a greater one.
func compareSectors(a, b engine.Sector) int {
	return cmp.Or(a.MoverHand+a.OpponentHand-b.MoverHand-b.OpponentHand, a.Mover-b.Mover, a.Opponent-b.Opponent)
}

// shareBefore guesses the share of the work that precedes a sector, from the sizes of all that play can reach.
func shareBefore(current engine.Sector, root engine.Position) float64 {
	const endgameWeight = 20 // an endgame's answers pose questions of their own
	before, all := 0, 1
	most := max(root.Total(engine.White), root.Total(engine.Black))
	for hands := range int(root.Hand[engine.White]+root.Hand[engine.Black]) + 1 {
		s := engine.Sector{MoverHand: (hands + 1) / 2, OpponentHand: hands / 2}
		for s.Mover = 0; s.Mover+s.MoverHand <= most; s.Mover++ {
			for s.Opponent = 0; s.Opponent+s.OpponentHand <= most; s.Opponent++ {
				work := binomial[engine.Points][s.Mover] * binomial[engine.Points-s.Mover][s.Opponent]
				if hands == 0 {
					work *= endgameWeight
				}
				if all += work; compareSectors(s, current) > 0 {
					before += work
				}
			}
		}
	}
	return float64(before) / float64(all)
}

type prover struct {
	*Proof
	db      *db.DB
	shifter *shifter
	rater   *rater
	sources map[engine.Sector][]source // by the sector of the questions that they pose
	indexed []*formation               // those that have their bitmaps

	// What the questions in hand share.
	targets [3]*sector // by the men that an answer takes; nil where that ends the game
	quiet   engine.Sector
	steps   []step

	// Scratch space.
	questions  [3][]question
	candidates []candidate
	captures   [3][]engine.Move
	shifts     []shift
}

// A source of questions is the turns from one sector's entries that take so many men.
type source struct {
	*sector
	taken int
}

// A question is where the opponent's men stand after its turn, and the plies then left.
type question struct {
	theirs engine.Set
	left   int32
}

// answerRoot lists what the claim itself needs: a turn for a mover that does not
// lose, and an answer to each turn of a mover that does not win.
func (p *prover) answerRoot() error {
	left := forever
	switch {
	case p.rules.DrawLimit > 0:
		left = p.rules.DrawLimit - int(p.root.Counter)
	case p.decisive():
		left = p.value.Plies
	}
	moves := p.rules.Moves(p.root)
	if len(moves) > 0 && p.value.Result != db.Loss {
		if err := p.answerPosition(p.root, left); err != nil {
			return err
		}
	}
	if p.value.Result == db.Win {
		return nil
	}
	for _, m := range moves {
		if q := p.rules.Apply(p.root, m); p.rules.Status(q) == engine.InPlay {
			if err := p.answerPosition(q, p.leftAfter(left, m.Takes)); err != nil {
				return err
			}
		}
	}
	return nil
}

// answerPosition answers a single question, in which a capture may be owed.
func (p *prover) answerPosition(q engine.Position, left int) error {
	s, ours := q.Sector(), q.Men[q.Turn]
	if q.Owed == 0 {
		p.aim(s.After(0))
		p.takeUp(ours, s.Placing())
	} else {
		p.aim(engine.Sector{Mover: s.Opponent, Opponent: s.Mover, MoverHand: s.OpponentHand, OpponentHand: s.MoverHand})
		p.steps = append(p.steps[:0], p.newStep(shift{men: ours, due: int32(q.Owed)}))
	}
	return p.answer(q.Men[q.Turn.Other()], left)
}

// answerSector answers all questions in a sector, and calls pause now and then.
func (p *prover) answerSector(s engine.Sector, pause func() error) error {
	p.aim(s.After(0))
	// In an endgame the answers pose more questions in the same sector, and may add a source.
	for more := true; more; {
		more = false
		for _, from := range p.sources[s] {
			waiting := from.waiting[from.taken]
			from.waiting[from.taken] = nil
			// Answers lead mostly to cheaper formations, whose batches grow while they wait.
			slices.SortStableFunc(waiting, func(a, b *formation) int { return cmp.Compare(b.cost, a.cost) })
			for n, f := range waiting {
				more = true
				err := p.answerFormation(from, f)
				if err == nil && n%64 == 0 {
					err = pause()
				}
				if err != nil {
					return err
				}
			}
		}
	}
	delete(p.sources, s)
	for _, f := range p.indexed {
		f.listed, f.asked, f.answered = nil, nil, nil
	}
	p.indexed = p.indexed[:0]
	return nil
}

// answerFormation answers the questions that a source's turns pose from a formation's new entries.
func (p *prover) answerFormation(from source, f *formation) error {
	for due := range p.questions {
		p.questions[due] = p.questions[due][:0]
	}
	if from.taken == 0 && f.answered == nil {
		f.answered = newBitmap(binomial[engine.Points-from.Opponent][from.After(0).Opponent])
		p.indexed = append(p.indexed, f)
	}
	for i := f.done[from.taken]; i < len(f.entries); i++ {
		plies := int(f.plies[i])
		p.shifts = p.shifter.appendShifts(p.shifts[:0], f.entries[i], f.ours, from.Placing())
		for _, s := range p.shifts {
			if int(s.due) < from.taken {
				continue
			}
			// Many entries pose the same question, but under a clock some leave less time than others.
			if s.due == 0 && p.firm(plies) && !f.answered.add(f.slot(f.least(s.men))) {
				continue
			}
			p.questions[s.due] = append(p.questions[s.due], question{s.men, int32(plies)})
		}
	}
	f.done[from.taken] = len(f.entries)

	for due, questions := range p.questions {
		if len(questions) == 0 {
			continue
		}
		for _, m := range p.shifter.appendCaptures(nil, f.ours, int32(due)) {
			if m.Takes.Len() != from.taken {
				continue
			}
			p.takeUp(f.ours&^m.Takes, from.OpponentHand > 0)
			for _, q := range questions {
				left := p.leftAfter(int(q.left), m.Takes)
				if left == 0 && !p.decisive() {
					continue // the limit has drawn the game
				}
				if err := p.answer(q.theirs, left); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
