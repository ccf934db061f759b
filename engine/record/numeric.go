package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morris/engine"
)

// This file reads moves whose points are numbers, as PlayOK's are.

// isNumeric reports whether a word has the shape of such a move, as "10-1x23" has.
func isNumeric(word string) bool {
	return strings.Trim(word, "0123456789-xX") == "" && strings.ContainsAny(word, "0123456789")
}

// isJoint reports whether a character stands between the points of a move.
func isJoint(c rune) bool { return c == '-' || c == 'x' || c == 'X' }

var digits = pattern(`\d+`)

func (b *builder) parseNumeric(word string) (engine.Move, error) {
	first, points := 1, b.Order.Points()
	if b.fromZero {
		first = 0
	}
	m, err := engine.ParseMove(digits.ReplaceAllStringFunc(word, func(number string) string {
		if n, err := strconv.Atoi(number); err == nil && n >= first && n < first+engine.Points {
			return points[n-first].String()
		}
		return number
	}))
	if err != nil {
		return m, fmt.Errorf("%.30q is not a move such as 5, 5-8 or 4x21: points are numbered from %d to %d", word, first, first+engine.Points-1)
	}
	return m, nil
}

// addNumeric takes a bare number for a point, or else for the number of a row.
func (b *builder) addNumeric(word string) {
	n, notNumber := strconv.Atoi(word)
	switch {
	case b.fault != nil && b.steps > 0:
		b.steps++
	case b.numeric && !b.lettered:
		m, err := b.parseNumeric(word)
		b.addMove(word, m, err)
	case notNumber == nil && n > 0 && (b.steps == 0 && b.isExcerpt() || n == b.row+1 || n == b.game.MoveNumber(b.game.Plies())):
		b.addNumber(n)
	default:
		b.addMove(word, engine.Move{}, fmt.Errorf(`%.30q is neither a move such as d6 nor the next move number; numbered points need "1." before them or --first-point, and no letters`, word))
	}
}

// addResult ends the game. But where points count from 0, "0-1" and "1-0" are
// also slides. Such a one is played, and taken back if nothing follows it.
func (b *builder) addResult(word string) {
	if b.fromZero && b.numeric && !b.lettered && b.fault == nil && isNumeric(word) {
		if m, err := b.parseNumeric(word); err == nil && b.game.Play(m) == nil {
			b.steps++
			b.doubtful, b.label = word, ""
			return
		}
	}
	b.doubtful, b.ended, b.game.Result = "", true, cmp.Or(results[word], b.game.Result)
}

// settleNumbers takes back a slide that was the result, and says what was guessed.
func (b *builder) settleNumbers() {
	if b.doubtful != "" {
		b.game.Undo()
		delete(b.game.Notes, b.game.Plies())
		b.game.Result = b.doubtful
		b.warn(`the last %s is taken for the result: if it is a slide, put "*" after it`, b.doubtful)
	}
	if b.fromZero && b.FirstPoint == fromEither && b.usesNumbers() {
		b.warn("a point is numbered 0, so all are counted from 0")
	}
}

func (b *builder) usesNumbers() bool { return b.numeric && !b.lettered && b.steps > 0 }

// namesZero reports whether the first of the tokens is a move with a point numbered 0.
func namesZero(line []token) bool {
	switch t := line[0]; {
	case t.kind == numericToken:
		return slices.Contains(strings.FieldsFunc(t.text, isJoint), "0")
	case t.kind == resultToken && isNumeric(t.text) && len(line) > 1:
		return line[1].kind == numericToken || line[1].kind == numberToken && line[1].number > 1
	}
	return false
}

// checkRows refuses a table whose first column counts 1, 2 and so on with no dots, where those would pass for points.
func (b *builder) checkRows(line []token) {
	if !b.numeric || b.lettered || b.row > 0 || len(line) != 3 || countPoints(line) < 3 {
		return
	}
	if b.tabular && line[0].text == "2" {
		b.fail(errors.New("the lines start with 1 and 2, which may count the rows or be points: put a dot after the number of a row"))
	}
	b.tabular = b.steps == 0 && line[0].text == "1"
}
