package verify

import (
	"bytes"
	"iter"

	"morris/db"
)

// A grade is a value in a byte, in the order of merit. Without a draw limit wins
// take an odd number of plies and losses an even one, so grades count pairs of
// plies. The fingerprint is a hash of grades, so they must never change.
type grade = byte

const (
	// ungraded stands for a value that no grade tells exactly, or for no move.
	ungraded  grade = 0
	lostGrade grade = 1
	drawGrade grade = 128
	// Without a draw limit these two stand for all distances from 252 plies up.
	longLoss, longWin grade = drawGrade - 1, drawGrade + 1
)

// grade returns the nearest grade. It keeps the order of values, so the best move has the highest.
func (g *game) grade(v value) grade {
	steps := v.plies
	if g.limit == 0 {
		steps /= 2
	}
	switch v.result {
	case db.Loss:
		return grade(min(int(lostGrade)+steps, int(longLoss)))
	case db.Win:
		return grade(max(255-steps, int(longWin)))
	default:
		return drawGrade
	}
}

// value is the inverse of grade. For a long one it gives the least distance.
func (g *game) value(c grade) value {
	switch {
	case c == drawGrade:
		return draw
	case c < drawGrade && g.limit > 0:
		return value{db.Loss, int(c - lostGrade)}
	case c < drawGrade:
		return value{db.Loss, 2 * int(c-lostGrade)}
	case g.limit > 0:
		return value{db.Win, int(255 - c)}
	}
	return value{db.Win, 2*int(255-c) + 1}
}

// exactGrade returns the grade that stands for v and nothing else, or ungraded.
func (g *game) exactGrade(v value) grade {
	c := g.grade(v)
	if g.value(c) != v || g.limit == 0 && (c == longLoss || c == longWin) {
		return ungraded
	}
	return c
}

// recoding returns the code for the value of each grade.
func (g *game) recoding(code func(value) grade) (codes [256]grade) {
	for c := int(lostGrade); c < len(codes); c++ {
		codes[c] = code(g.value(grade(c)))
	}
	return codes
}

func setAll(grades []grade, c grade) {
	grades[0] = c
	for done := 1; done < len(grades); done *= 2 {
		copy(grades[done:], grades[:done])
	}
}

// eachUngraded returns an iterator over the cells that have no grade.
func eachUngraded(grades []grade) iter.Seq[int] {
	return func(yield func(int) bool) {
		for cell := 0; ; cell++ {
			skip := bytes.IndexByte(grades[cell:], ungraded)
			if cell += skip; skip < 0 || !yield(cell) {
				return
			}
		}
	}
}
