package engine

import (
	"errors"
	"fmt"
)

// Play makes a move, or says why it is illegal. It takes a whole turn or a step
// of one: a move that closes a mill and names no man leaves the capture owed,
// and the same side to move.
func (r Rules) Play(p Position, m Move) (Position, error) {
	owed, err := r.checkLanding(p, m)
	if err == nil {
		err = r.checkCaptures(p.Men[p.Turn.Other()], m.Takes, owed)
	}
	if err != nil {
		return p, fmt.Errorf("%v is illegal: %w", m, err)
	}
	owed -= m.Takes.Len()
	if midway := p.shift(m); owed > 0 && r.Takeable(midway.Men[p.Turn.Other()]) != 0 {
		midway.Owed = uint8(owed)
		return midway, nil
	}
	return r.Apply(p, m), nil
}

// checkLanding checks all of a move but its captures, and returns how many it earns.
func (r Rules) checkLanding(p Position, m Move) (owed int, err error) {
	ours, hand := p.Men[p.Turn], p.Hand[p.Turn]
	switch status := r.Status(p); {
	case status != InPlay:
		return 0, fmt.Errorf("the game is over (%v)", status)
	case m.From > NoPoint || m.To > NoPoint || m.To == NoPoint && (m.From != NoPoint || m.Takes == 0):
		return 0, errors.New("it is not a move")
	case p.Owed > 0 && m.To != NoPoint:
		return 0, fmt.Errorf("%v has closed a mill and must first take one of %v", p.Turn, r.Takeable(p.Men[p.Turn.Other()]))
	case m.To == NoPoint:
		return int(p.Owed), nil
	case hand > 0 && m.From != NoPoint:
		return 0, fmt.Errorf("%v must place a man, with %d still in hand", p.Turn, hand)
	case hand == 0 && m.From == NoPoint:
		return 0, fmt.Errorf("%v has no man left to place, and must move one", p.Turn)
	case hand == 0 && !ours.Has(m.From):
		return 0, fmt.Errorf("%v has no man on %v", p.Turn, m.From)
	case !p.Empty().Has(m.To):
		return 0, fmt.Errorf("%v is occupied", m.To)
	case hand == 0 && !r.Flies(ours) && !r.Board.Neighbours(m.From).Has(m.To):
		return 0, fmt.Errorf("%v is not next to %v", m.To, m.From)
	}
	return r.captures(ours&^m.From.Set(), m.To), nil
}

func (r Rules) checkCaptures(theirs, takes Set, owed int) error {
	switch {
	case takes == 0:
		return nil
	case owed == 0:
		return errors.New("no mill was closed, so no man may be taken")
	case takes.Len() > 1 && !r.DoubleCapture:
		return fmt.Errorf("two captures in one turn are not allowed under the %v rules", r)
	case takes.Len() > owed:
		return fmt.Errorf("it takes %d men but has earned only %d", takes.Len(), owed)
	case takes&^theirs != 0:
		return fmt.Errorf("the opponent has no man on %v", takes&^theirs)
	}
	if _, refused := r.orderCaptures(theirs, takes); refused != 0 {
		return fmt.Errorf("the man on %v stands in a mill and is safe", refused)
	}
	return nil
}

// orderCaptures finds an order in which the men can be taken, and those that cannot.
func (r Rules) orderCaptures(theirs, takes Set) (order []Point, refused Set) {
	refused = takes
	for first := range (takes & r.Takeable(theirs)).All() {
		rest, left := r.orderCaptures(theirs&^first.Set(), takes&^first.Set())
		if left == 0 {
			return append([]Point{first}, rest...), 0
		}
		refused = left
	}
	return nil, refused
}

// Steps splits a legal turn into the placement or slide and each capture, in an
// order that [Rules.Play] accepts.
func (r Rules) Steps(p Position, m Move) []Move {
	var steps []Move
	if m.To != NoPoint {
		steps = append(steps, Move{From: m.From, To: m.To})
	}
	order, _ := r.orderCaptures(p.Men[p.Turn.Other()], m.Takes)
	for _, man := range order {
		steps = append(steps, Move{NoPoint, NoPoint, man.Set()})
	}
	return steps
}
