// Package prover extracts from a database a certificate of a position's value,
// which package certificate can check without it.
//
// A certificate lists positions in which the side to move, the opponent, is held.
// Each of its moves poses a question, which needs an answer: a move of ours back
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
	"fmt"
	"maps"
	"math"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/progress"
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

// Extract proves the value of a position. The same values always give the same proof.
func Extract(ctx context.Context, d *db.DB, root engine.Position, report func(fraction float64, doing string)) (*Proof, error) {
	rules := d.Rules()
	if rules.DrawLimit == 0 {
		root.Counter = 0
	}
	p := &prover{
		Proof: &Proof{rules: rules, root: root, sectors: map[engine.Sector]*sector{}},
		db:    d, rater: newRater(rules.Board), sources: map[engine.Sector][]source{},
	}
	var err error
	if p.value, err = p.probe(root); err != nil {
		return nil, err
	}
	if err := p.answerRoot(); err != nil {
		return nil, err
	}
	// An answer and the next question are two moves, which lead to the same sector or to one nearer the end.
	sectors := rules.Reachable(slices.Collect(maps.Keys(p.sources))...)
	meter := progress.NewMeter(p.work(sectors...), report)
	for _, s := range slices.Backward(sectors) {
		err := p.answerSector(s, func() error {
			meter.Add(0, fmt.Sprintf("sector %v, %d positions", s, p.size))
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		meter.Add(p.work(s), "sector "+s.String())
	}
	return p.Proof, nil
}

// work guesses what the questions in some sectors take, from their sizes.
func (p *prover) work(sectors ...engine.Sector) (total float64) {
	for _, s := range sectors {
		size := float64(binomial[engine.Points][s.Mover] * binomial[engine.Points-s.Mover][s.Opponent])
		if p.rules.Cycle(s) != nil {
			size *= 20 // its answers pose questions of their own
		}
		total += size
	}
	return total
}

type prover struct {
	*Proof
	db      *db.DB
	rater   *rater
	sources map[engine.Sector][]source // by the sector of the questions that they pose
	indexed []*formation               // those that have their bitmaps

	// What the questions in hand share.
	targets [2][3]*sector // by the men that an answer places and takes; nil where that ends the game
	steps   []step

	scratch struct {
		changes    []engine.Set
		landings   []landing
		questions  [3][]question    // by the captures due
		captures   [3][]engine.Move // likewise
		candidates []candidate
	}
}

// A source of questions is the moves along one edge from a sector's entries.
type source struct {
	*sector
	edge int
}

// A question is where the opponent's men stand after its move, and the plies then left.
type question struct {
	theirs engine.Set
	left   int32
}

// answerRoot lists what the claim itself needs: a move for a mover that does not
// lose, and an answer to each move of a mover that does not win.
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
	ours := q.Men[q.Turn]
	if q.Owed == 0 {
		p.aim(q.Sector())
		p.takeUp(q.Sector(), ours)
	} else {
		for taken := range p.targets[0] {
			next := p.rules.Apply(q, engine.Move{From: engine.NoPoint, To: engine.NoPoint}).Sector()
			next.Mover -= taken
			p.targets[0][taken] = p.sector(next)
		}
		p.steps = append(p.steps[:0], newStep(landing{men: ours, due: int32(q.Owed)}, 0))
	}
	return p.answer(q.Men[q.Turn.Other()], left)
}

// answerSector answers all questions in a sector, and calls pause now and then.
func (p *prover) answerSector(s engine.Sector, pause func() error) error {
	p.aim(s)
	// Where both sides can shift, the answers pose more questions in the same sector, and may add a source.
	for more := true; more; {
		more = false
		for _, from := range p.sources[s] {
			waiting := from.waiting[from.edge]
			from.waiting[from.edge] = nil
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
		f.listed, f.asked, f.answered = nil, [2]bitmap{}, nil
	}
	p.indexed = p.indexed[:0]
	return nil
}

// answerFormation answers the questions that a source's moves pose from a formation's new entries.
func (p *prover) answerFormation(from source, f *formation) error {
	edge, byDue := from.edges[from.edge], &p.scratch.questions
	for due := range byDue {
		byDue[due] = byDue[due][:0]
	}
	if edge.Taken == 0 && f.answered == nil {
		f.answered = newBitmap(binomial[engine.Points-from.Opponent][edge.To.Opponent])
		p.indexed = append(p.indexed, f)
	}
	for i := int(f.done[from.edge]); i < len(f.entries); i++ {
		plies := int(f.plies[i])
		for _, s := range p.sortedLandings(from.Sector, f.entries[i], f.ours) {
			if int(s.due) < edge.Taken || s.men.Len() != edge.To.Opponent {
				continue
			}
			// Many entries pose the same question, but under a clock some leave less time than others.
			if s.due == 0 && p.firm(plies) && !f.answered.add(f.slot(f.least(s.men))) {
				continue
			}
			byDue[s.due] = append(byDue[s.due], question{s.men, int32(plies)})
		}
	}
	f.done[from.edge] = int32(len(f.entries))

	for due, questions := range byDue {
		if len(questions) == 0 {
			continue
		}
		for _, m := range p.appendCaptures(nil, f.ours, int32(due)) {
			if m.Takes.Len() != edge.Taken {
				continue
			}
			p.takeUp(edge.To, f.ours&^m.Takes)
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
