package certificate

import (
	"fmt"
	"slices"
)

// This file does for a whole group what [checker.held] does for one position. In a group the
// answering side's men stand on the same points, so its few landings are listed once, and each is tried on all questions.

func (k *checker) checkGroup(g *group) error {
	for placed := range k.asked {
		for due := range k.asked[placed] {
			k.asked[placed][due] = k.asked[placed][due][:0]
		}
	}
	s := g.state
	for _, s.men = range g.held {
		if k.outcome(s) != open {
			if !k.ends(s) {
				return fmt.Errorf("%w: the game is drawn in the listed position %v", ErrFails, s)
			}
			continue
		}
		k.landed = k.landings(k.landed[:0], s)
		for _, l := range k.landed {
			k.asked[l.placed][l.due] = append(k.asked[l.placed][l.due], l.men)
		}
	}
	for placed := range k.asked {
		for due, asked := range k.asked[placed] {
			if asked = k.distinct(asked); len(asked) == 0 {
				continue
			}
			for _, next := range k.capture(nil, g.after(landing{placed: uint8(placed)}), uint8(due)) {
				if err := k.answerAll(next, asked); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// distinct drops the repeats from a list, as many positions pose the same question.
func (k *checker) distinct(list []set) []set {
	kept := list[:0]
	for _, s := range list {
		if !k.marks.has(s) {
			k.marks.add(s)
			kept = append(kept, s)
		}
	}
	k.marks.empty(kept)
	return kept
}

// answerAll confirms that s is answered, with the held side's men on each of some sets.
func (k *checker) answerAll(s state, asked []set) error {
	var rest []set // for [checker.answered], since the game may end there or one move on
	questions := k.questions[:0]
	for _, s.others = range asked {
		if k.outcome(s) == open {
			questions = append(questions, s.others)
		} else {
			rest = append(rest, s.others)
		}
	}
	k.questions, s.others = questions, 0 // nothing then blocks it, so a pass too is left to [checker.answered]
	k.landed = k.landings(k.landed[:0], s)
	for i := 0; i < len(k.landed) && len(questions) > 0; i++ {
		questions = k.unanswered(s, k.landed[i], questions)
	}
	for _, s.others = range append(rest, questions...) {
		if !k.answered(s) {
			return fmt.Errorf("%w: a move from the list leads to %v, which has no answer", ErrFails, s)
		}
	}
	return nil
}

// unanswered drops the questions from which a landing leads into the list. If it earns a capture it must make one.
func (k *checker) unanswered(s state, l landing, questions []set) []set {
	next := s.after(l)
	if l.due > 0 && k.DrawLimit > 0 {
		next.left = int32(k.DrawLimit)
	}
	if k.lookAt(next, questions[0].count()-int(l.due)); k.sight.size == 0 {
		return questions
	}
	listed := k.sight.search
	if k.sight.size < 32*len(questions) { // then it pays to mark what is in sight
		for _, list := range k.sight.lists {
			for _, men := range list {
				k.marks.add(men)
			}
		}
		defer k.marks.empty(k.sight.lists...)
		listed = k.marked
	}
	return slices.DeleteFunc(questions, func(men set) bool {
		switch {
		case men&l.men != 0:
			return false
		case l.due == 0:
			return listed(men)
		}
		next.men = men
		k.answers = k.capture(k.answers[:0], next, l.due)
		return slices.ContainsFunc(k.answers, func(taken state) bool { return taken.men != men && listed(taken.men) })
	})
}

// marked is [sight.search] for a sight whose sets are marked.
func (k *checker) marked(men set) bool {
	for _, symmetry := range k.sight.symmetries {
		if k.marks.has(men.image(symmetry)) {
			return true
		}
	}
	return false
}
