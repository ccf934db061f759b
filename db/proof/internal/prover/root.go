package prover

import (
	"cmp"
	"slices"

	"morris/db"
	"morris/engine"
)

// answerRoot lists what the claim itself needs: a move for a mover that does not lose, and an answer to
// each move of a mover that does not win. These few may owe a capture or have a counter, so the engine makes their moves.
func (p *prover) answerRoot() (entries, error) {
	left := forever
	switch {
	case p.rules.DrawLimit > 0:
		left = p.rules.DrawLimit - int(p.root.Counter)
	case p.decisive():
		left = p.value.Plies
	}
	list, moves := entries{}, p.rules.Moves(p.root)
	if len(moves) > 0 && p.value.Result != db.Loss {
		if err := p.answerPosition(list, p.root, left); err != nil {
			return nil, err
		}
	}
	if p.value.Result == db.Win {
		return list, nil
	}
	for _, m := range moves {
		if q := p.rules.Apply(p.root, m); p.rules.Status(q) == engine.InPlay {
			if err := p.answerPosition(list, q, p.leftAfter(left, m.Takes.Len())); err != nil {
				return nil, err
			}
		}
	}
	return list, nil
}

// answerPosition lists the cheapest answer to one question, unless one is listed or ends the game as claimed.
func (p *prover) answerPosition(list entries, q engine.Position, left int) error {
	type answer struct {
		page
		slot uint32
	}
	var answers []answer
	for _, m := range p.rules.Moves(q) {
		next, left := p.rules.Apply(q, m), p.leftAfter(left, m.Takes.Len())
		if status := p.rules.Status(next); status != engine.InPlay {
			if status.Lost() || !p.decisive() {
				return nil
			}
			continue
		}
		next.Counter = 0
		v, err := p.probe(next)
		if err != nil {
			return err
		}
		if !p.holds(v, left) {
			continue
		}
		s := next.Sector()
		if list[s] == nil {
			list[s] = p.newTable(s.Opponent, s.Mover)
		}
		a := answer{page: list[s].pageOf(next.Men[q.Turn])}
		if a.slot = a.page.slot(a.turn.Apply(next.Men[next.Turn])); a.table.bitmap(a.number).bit(a.slot) != 0 {
			return nil
		}
		a.cost += cost(m.Takes.Len()) * captureCost
		answers = append(answers, a)
	}
	if len(answers) == 0 {
		return errContradiction
	}
	best := slices.MinFunc(answers, func(a, b answer) int { return cmp.Compare(a.cost, b.cost) })
	best.table.add(best.number, []uint32{best.slot})
	return nil
}
