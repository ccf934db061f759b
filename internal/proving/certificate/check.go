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
	"math/bits"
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
	mover, other string // its sides' names
	Result       string // for its mover: "draw", "win" or "loss"
	Plies        int

	groups     []group
	index      map[groupKey]int // into groups
	others     []set            // for each entry, rising within a group
	entryPlies []uint16         // for each entry, the plies left with which it is held
}

// A group is a run of entries that differ only in where the waiting side's men stand.
type group struct {
	groupKey
	start, end int
}

type groupKey struct {
	men                         set
	hand, otherHand, otherCount uint8
	_                           uint8 // fills the word, for quick hashing
}

// Len returns the number of positions listed.
func (c *Certificate) Len() int { return len(c.others) }

func (c *Certificate) decisive() bool { return c.Result != "draw" }

func (c *Certificate) entry(g group, i int) state {
	return state{men: g.men, others: c.others[i], hand: g.hand, otherHand: g.otherHand, left: int32(c.entryPlies[i])}
}

// Check returns nil only if the claim is true. It runs on so many goroutines, at
// least one, which call progress with each number of positions that they have checked.
func (c *Certificate) Check(ctx context.Context, threads int, progress func(positions int)) error {
	k := checker{Certificate: c}
	if c.Result != "win" && !k.held(c.root) {
		return fmt.Errorf("%w: %s has a way out of the first position", ErrFails, c.mover)
	}
	if c.Result != "loss" && !k.answered(c.root) {
		return fmt.Errorf("%w: %s has no move from the first position into the list", ErrFails, c.mover)
	}

	checkers := slices.Repeat([]checker{{Certificate: c}}, max(threads, 1))
	return parallel.Each(ctx, threads, len(c.groups), func(thread, i int) error {
		g := c.groups[i]
		defer progress(g.end - g.start)
		return checkers[thread].checkGroup(g)
	})
}

// A checker is one goroutine's scratch space.
type checker struct {
	*Certificate
	questions, answers []state
	lastAnswer         set // the points of its man: the same move often answers the next move too, so it is tried first

	// The moves from one group lead to a few others only, so their look-ups are kept.
	recent [1021]lookup
}

// A lookup is the group, perhaps empty, that holds the images of the states with some key.
type lookup struct {
	key        groupKey
	group      group
	symmetries uint16 // those that bring key.men to group.men; none before the first use
}

func (k *checker) checkGroup(g group) error {
	for i := g.start; i < g.end; i++ {
		if s := k.entry(g, i); !k.held(s) {
			return fmt.Errorf("%w: the side to move has a way out of the listed position %v", ErrFails, s)
		}
	}
	return nil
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
	k.questions = k.moves(k.questions[:0], s)
	for _, next := range k.questions {
		if !k.answered(next) {
			return false
		}
	}
	return true
}

// answered reports whether some move from s leads into the list, or ends the game as the claim needs.
func (k *checker) answered(s state) bool {
	if outcome := k.outcome(s); outcome != open {
		return outcome == drawn && !k.decisive()
	}
	for _, area := range [...]set{k.lastAnswer, everyPoint} {
		k.answers = k.movesWithin(k.answers[:0], s, area)
		for _, next := range k.answers {
			if k.listed(next) {
				k.lastAnswer = s.men ^ next.others
				return true
			}
		}
	}
	return slices.ContainsFunc(k.answers, k.ends)
}

// listed reports whether an entry is a symmetric image of s, and covers the plies that s has left.
func (k *checker) listed(s state) bool {
	key := groupKey{men: s.men, hand: s.hand, otherHand: s.otherHand, otherCount: uint8(s.others.count())}
	l := &k.recent[(uint(key.men)+uint(key.otherCount))%uint(len(k.recent))]
	if l.key != key || l.symmetries == 0 {
		*l = lookup{key: key}
		key.men, l.symmetries = s.men.least()
		if i, found := k.index[key]; found {
			l.group = k.groups[i]
		}
	}
	others := everyPoint
	for rest := l.symmetries; rest != 0; rest &= rest - 1 {
		others = min(others, s.others.image(bits.TrailingZeros16(rest)))
	}
	i, found := slices.BinarySearch(k.others[l.group.start:l.group.end], others)
	if !found {
		return false
	}
	plies := int32(k.entryPlies[l.group.start+i])
	if k.decisive() {
		return s.left >= plies // more time never spoils a win
	}
	return s.left <= plies // less time never spoils a draw
}

// String writes a state in plain form, with White to move unless the mover holds more men.
func (s state) String() string {
	white, black, tail := s.men, s.others, fmt.Sprintf(" w %d %d", s.hand, s.otherHand)
	if s.hand > s.otherHand {
		white, black, tail = s.others, s.men, fmt.Sprintf(" b %d %d", s.otherHand, s.hand)
	}
	symbols := make([]byte, len(points))
	for i := range symbols {
		symbols[i] = ".WB"[white>>i&1+2*(black>>i&1)]
	}
	return string(symbols) + tail
}
