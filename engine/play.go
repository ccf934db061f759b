package engine

import (
	"errors"
	"fmt"
	"slices"
)

// ErrIllegalMove is in the error for a move that the rules do not allow.
var ErrIllegalMove = errors.New("illegal")

// Play makes a move, or says why it is illegal. It takes a whole move or a step
// of one: a move that closes a mill and names no man leaves the capture owed,
// and the same side to move.
func (r Rules) Play(p Position, m Move) (Position, error) {
	if err := r.checkFields(p); err != nil {
		return p, err
	}
	owed, err := r.checkLanding(p, m)
	if err == nil {
		err = r.checkCaptures(p.theirs(), m.Takes, owed)
	}
	if err != nil {
		return p, fmt.Errorf("%v is %w: %w", m, ErrIllegalMove, err)
	}
	owed -= m.Takes.Len()
	if midway := p.moveMen(m); owed > 0 && r.Takeable(midway.theirs()) != 0 {
		midway.Owed = uint8(owed)
		return midway, nil
	}
	return r.Apply(p, m), nil
}

// checkLanding checks all of a move but its captures, and returns how many it earns.
func (r Rules) checkLanding(p Position, m Move) (owed int, err error) {
	switch status, s := r.Status(p), p.Sector(); {
	case status != InPlay:
		return 0, fmt.Errorf("the game is over (%v)", status)
	case m.From > NoPoint || m.To > NoPoint || m.To == NoPoint && m.From != NoPoint:
		return 0, errors.New("it is not a move")
	case p.Owed > 0 && (m.To != NoPoint || m == Pass()):
		return 0, fmt.Errorf("%v has closed a mill and must first take one of %v", p.Turn, r.Takeable(p.theirs()))
	case m == Pass() && r.IfBlocked() != Passes:
		return 0, fmt.Errorf("a pass is not allowed under the %v rules", r)
	case m == Pass() && !r.blocked(p):
		return 0, fmt.Errorf("%v has a move, and so may not pass", p.Turn)
	case m.To == NoPoint:
		return int(p.Owed), nil
	case m.From != NoPoint && !r.Shifts(s) && r.PlacesFirst():
		return 0, fmt.Errorf("%v must place a man, with %d still in hand", p.Turn, s.MoverHand)
	case m.From == NoPoint && !r.Places(s):
		return 0, fmt.Errorf("%v has no man left to place, and must move one", p.Turn)
	case m.From != NoPoint && !p.ours().Has(m.From):
		return 0, fmt.Errorf("%v has no man on %v", p.Turn, m.From)
	case !p.Empty().Has(m.To):
		return 0, fmt.Errorf("%v is occupied", m.To)
	case !r.targets(p, m.From).Has(m.To):
		return 0, fmt.Errorf("%v is not next to %v", m.To, m.From)
	}
	return r.captures(p.ours()&^m.From.Set(), m.To), nil
}

func (r Rules) checkCaptures(theirs, takes Set, owed int) error {
	switch {
	case takes == 0:
		return nil
	case owed == 0:
		return errors.New("no mill was closed, so no man may be taken")
	case takes.Len() > 1 && r.MostCaptures() == 1:
		return fmt.Errorf("two captures in one move are not allowed under the %v rules", r)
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

// orderCaptures puts one or two men in an order in which they can be taken, and
// returns those that cannot be. The order matters where the first man is the
// last outside a mill, so that taking it lays the others open.
func (r Rules) orderCaptures(theirs, takes Set) (order [2]Set, refused Set) {
	refused = takes
	for first := range (takes & r.Takeable(theirs)).All() {
		order = [2]Set{first.Set(), takes &^ first.Set()}
		if refused = order[1] &^ r.Takeable(theirs&^order[0]); refused == 0 {
			break
		}
	}
	return order, refused
}

// Steps splits a legal move into its placement or shift and each capture, in an
// order that [Rules.Play] accepts.
func (r Rules) Steps(p Position, m Move) []Move {
	if m.Takes == 0 {
		return []Move{m}
	}
	order, _ := r.orderCaptures(p.theirs(), m.Takes)
	steps := []Move{{m.From, m.To, 0}, {NoPoint, NoPoint, order[0]}, {NoPoint, NoPoint, order[1]}}
	return slices.DeleteFunc(steps, func(step Move) bool { return step == Pass() })
}

// FirstSteps returns the steps with which a legal move can begin. There are two where owed captures may come in either order.
func (r Rules) FirstSteps(p Position, m Move) (steps []Move) {
	if p.Owed == 0 {
		return []Move{{From: m.From, To: m.To}}
	}
	for man := range (m.Takes & r.Takeable(p.theirs())).All() {
		if rest := m.Takes &^ man.Set(); rest&^r.Takeable(p.theirs()&^man.Set()) == 0 {
			steps = append(steps, Move{NoPoint, NoPoint, man.Set()})
		}
	}
	return steps
}
