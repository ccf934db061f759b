package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"morris/engine"
)

// This file deals with words among the moves. They may say who made a move or
// who won, but may also show that what looks like a move is only talk of one.

var sideNames = map[string]engine.Color{
	"white": engine.White, "w": engine.White, "weiss": engine.White, "weiß": engine.White,
	"black": engine.Black, "b": engine.Black, "schwarz": engine.Black,
}

// joinLabels makes one token of each run of words that ends in a colon, such as "Player 2:".
func joinLabels(line []token) []token {
	const mostWords = 12
	joined := line[:0]
	for _, t := range line {
		if t.kind != wordToken || !strings.HasSuffix(t.text, ":") || traceOfPlay.MatchString(t.text) {
			joined = append(joined, t)
			continue
		}
		first := len(joined)
		for i := first - 1; i >= max(0, len(joined)-mostWords); i-- {
			if k := joined[i].kind; k == sideToken || k == verdictToken || k == wordToken && !traceOfPlay.MatchString(joined[i].text) {
				first = i
			} else if k != numericToken {
				break
			}
		}
		label := token{kind: labelToken}
		for _, word := range joined[first:] {
			label.text += word.text + " "
		}
		label.text += t.text
		if n, err := strconv.Atoi(strings.TrimSuffix(label.text, ":")); err == nil && n > 0 {
			label = token{kind: numberToken, text: fmt.Sprint(n, "."), number: n}
		}
		joined = append(joined[:first], label)
	}
	return joined
}

// labelName leaves out the numbers, so that "Move 1:" and "Move 3:" are alike.
func labelName(label string) string { return strings.TrimRightFunc(bareName(label), unicode.IsDigit) }

// labelsMove reports whether a line starts with a label that may stand before a move.
func (b *builder) labelsMove(line []token) bool {
	name := labelName(line[0].text)
	_, isSide := sideNames[name]
	return line[0].kind == labelToken && (isSide || slices.Contains(b.labels[:], name))
}

// checkLabel accepts the mover's colour before a move, or a name that the mover
// has had since the start. Any other label, such as "Better:", begins a remark.
func (b *builder) checkLabel(label string) error {
	name, mover := labelName(label), b.game.Position().Turn
	side, isSide := sideNames[name]
	switch opening := b.steps == 1 || b.steps == 2 && b.labels[mover.Other()] != ""; {
	case isSide && side != mover:
		return fmt.Errorf("the move is marked %.30q, but it is %v's turn", label, mover)
	case isSide || opening:
		b.labels[mover] = name
	case name != "" && name != b.labels[mover]:
		return fmt.Errorf("%.30q does not name the side to move: put a remark in braces, as in {better is a1}", label)
	}
	return nil
}

// isRemark recognises a line in which a move and a word such as "wins" make a
// sentence: the move comes after the word, or is alone on a line with no number.
func isRemark(line []token) bool {
	moves, depth, judged := 0, 0, false
	for _, t := range line {
		switch {
		case t.kind == openToken:
			depth++
		case t.kind == closeToken:
			depth--
		case depth > 0:
		case t.kind == resultToken:
			moves, judged = 0, false
		case t.kind == verdictToken:
			judged = true
		case t.kind == moveToken && judged:
			return true
		case t.kind == moveToken:
			moves++
		}
	}
	return judged && moves == 1 && !hasKind(line, numberToken, numericToken)
}

func remarkError(text string) error {
	return fmt.Errorf("%.40q may be a move or a remark: leave out the words, or put the remark in braces", strings.TrimSpace(text))
}

// addVerdict refuses "a1 wins" where a1 has not ended the game, and so may never have been played.
func (b *builder) addVerdict(word string) {
	decisive := slices.Contains([]string{"win", "wins", "lose", "loses"}, strings.ToLower(word))
	if decisive && b.justMoved != "" && !b.game.Outcome().Over {
		b.fail(remarkError(b.justMoved + " " + word))
	}
}
