// Package certificate checks a proof of a position's value from the rules alone.
//
// It is written to be audited. It states the rules afresh, and of the rest of Morris
// it uses only the parallel loop, so no fault in the solver or its database can make it accept
// a false claim. docs/internals/checks.md gives the argument,
// and docs/reference/certificate-format.md the format.
//
// A certificate lists positions in which the side to move is said to be held:
// it cannot win or, if the claim is a win or a loss, it must lose. The list is
// right if every move from a listed position has an answer that leads back into
// the list, or ends the game as claimed.
package certificate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"morris/internal/system/parallel"
)

// ErrFails means that a list does not prove its claim, which may yet be true.
var ErrFails = errors.New("the proof fails")

// A Certificate is a claim and the list of positions that is meant to prove it.
type Certificate struct {
	game
	Position     string // as the header has it
	root         state  // the same position
	counter      int    // its plies since the last capture
	mover, other string // its sides' names
	Result       string // for its mover: "draw", "win" or "loss"
	Plies        int

	groups []*group
	index  map[key][]*group
	size   int64
}

// A group is listed positions that differ only in where the held side's men stand.
type group struct {
	state       // of them all, but for its men
	held  []set // those men, rising
}

// A key finds the groups that may hold a position.
type key struct {
	others          set // their least image
	hand, otherHand uint8
	count           uint16 // of the mover's men
}

// Len returns the number of positions listed.
func (c *Certificate) Len() int64 { return c.size }

func (c *Certificate) decisive() bool { return c.Result != "draw" }

// timed reports whether the plies left matter.
func (c *Certificate) timed() bool { return c.decisive() || c.DrawLimit > 0 }

// list adds the positions like s in which the mover has these men.
func (c *Certificate) list(s state, held ...set) {
	if !c.timed() {
		s.left = forever
	}
	k := key{s.others, s.hand, s.otherHand, uint16(held[0].count())}
	groups := c.index[k]
	i := slices.IndexFunc(groups, func(g *group) bool { return g.left == s.left })
	if i < 0 {
		i, groups = len(groups), append(groups, &group{state: s})
		c.index[k], c.groups = groups, append(c.groups, groups[i])
	}
	groups[i].held = append(groups[i].held, held...)
	c.size += int64(len(held))
}

// Check returns nil only if the claim is true. It runs on so many goroutines, at
// least one, which call progress with each number of positions that they have checked.
func (c *Certificate) Check(ctx context.Context, threads int, progress func(positions int)) error {
	checkers := make([]checker, max(min(threads, len(c.groups)), 1))
	for i := range checkers {
		checkers[i].Certificate = c
	}
	if c.Result != "win" && !checkers[0].held(c.root) {
		return fmt.Errorf("%w: %s has a way out of the first position", ErrFails, c.mover)
	}
	if c.Result != "loss" && !checkers[0].answered(c.root) {
		return fmt.Errorf("%w: %s has no move from the first position into the list", ErrFails, c.mover)
	}
	return parallel.Each(ctx, threads, len(c.groups), func(thread, i int) error {
		defer progress(len(c.groups[i].held))
		return checkers[thread].checkGroup(c.groups[i])
	})
}

// A checker is one goroutine's scratch space.
type checker struct {
	*Certificate
	landed    []landing
	asked     [2][3][]set // where the held side's men stand after a landing, by the men placed and the captures due
	questions []set
	answers   []state
	sight     sight
	marks     bitmap // empty between its uses
}

// ends reports whether the game is over at s, with the held side to move, as the claim needs.
func (k *checker) ends(s state) bool {
	outcome := k.outcome(s)
	return outcome == moverLost || outcome == drawn && !k.decisive()
}

// held reports whether every move from s is answered.
func (k *checker) held(s state) bool {
	if k.outcome(s) != open {
		return k.ends(s)
	}
	return !slices.ContainsFunc(k.moves(nil, s), func(next state) bool { return !k.answered(next) })
}

// answered reports whether some move from s ends the game as the claim needs, or leads into the list.
func (k *checker) answered(s state) bool {
	if outcome := k.outcome(s); outcome != open {
		return outcome == drawn && !k.decisive()
	}
	k.answers = k.moves(k.answers[:0], s)
	return slices.ContainsFunc(k.answers, k.ends) || slices.ContainsFunc(k.answers, func(next state) bool {
		k.lookAt(next, next.men.count())
		return k.sight.search(next.men)
	})
}

// A sight is the part of the list that can cover the states which differ from some state only in the mover's men.
type sight struct {
	lists      [][]set
	size       int
	symmetries []int // those that turn the other side's men into the lists'
}

// lookAt brings into sight the states like s in which the mover has so many men on the board.
func (k *checker) lookAt(s state, count int) {
	v := &k.sight
	v.lists, v.size = v.lists[:0], 0
	s.others, v.symmetries = s.others.least(v.symmetries[:0])
	for _, g := range k.index[key{s.others, s.hand, s.otherHand, uint16(count)}] {
		// More time never spoils a win, and less time never spoils a draw.
		if k.decisive() && s.left >= g.left || !k.decisive() && s.left <= g.left {
			v.lists, v.size = append(v.lists, g.held), v.size+len(g.held)
		}
	}
}

// search reports whether the state in sight in which the mover has these men is listed, in some image.
func (v *sight) search(men set) bool {
	for _, symmetry := range v.symmetries {
		for _, list := range v.lists {
			if _, found := slices.BinarySearch(list, men.image(symmetry)); found {
				return true
			}
		}
	}
	return false
}
