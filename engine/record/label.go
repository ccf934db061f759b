package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// This file deals with words among the moves. They may say who made a move or
// who won, but may also show that what looks like a move is only talk of one.

var sideNames = map[string]engine.Color{"white": engine.White, "weiss": engine.White, "weiß": engine.White, "black": engine.Black, "schwarz": engine.Black}

func isSideName(word string) bool {
	_, ok := sideNames[strings.ToLower(word)]
	return ok
}

// sideIn returns the side that a text names, if it names just one. A letter does so only as the whole text.
func sideIn(text string) (side engine.Color, ok bool) {
	var named [2]bool
	for _, word := range append(textio.Words(text), map[string]string{"w": "white", "b": "black"}[textio.BareName(text)]) {
		if c, ok := sideNames[word]; ok {
			side, named[c] = c, true
		}
	}
	return side, named[engine.White] != named[engine.Black]
}

func isSide(label string) bool {
	_, ok := sideIn(label)
	return ok
}

// joinLabels makes one token of each run of words that ends in a colon, such as "Player 2:".
func joinLabels(line []token) []token {
	const mostWords = 12
	joined := line[:0]
	for _, t := range line {
		if t.kind == wordToken && strings.HasSuffix(t.text, ":") && !couldBePoint(t.text) {
			first := len(joined)
			for i := first - 1; i >= max(0, len(joined)-mostWords); i-- {
				if k := joined[i].kind; k == sideToken || k == verdictToken || k == wordToken && !couldBePoint(joined[i].text) && !strings.EqualFold(joined[i].text, "pass") {
					first = i
				} else if k != numericToken {
					break
				}
			}
			for _, word := range slices.Backward(joined[first:]) {
				t.text = word.text + " " + t.text
			}
			joined, t.kind = joined[:first], labelToken
			if n, err := strconv.Atoi(strings.TrimSuffix(t.text, ":")); err == nil && n > 0 {
				t = token{kind: numberToken, text: fmt.Sprint(n, "."), number: n}
			}
		}
		joined = append(joined, t)
	}
	return joined
}

// labelName leaves out the numbers, so that "Move 1:" and "Move 3:" are alike.
func labelName(label string) string { return strings.TrimRight(textio.BareName(label), "0123456789") }

// addLabel keeps a label for the coming move. Two sides in a row only head the columns.
func (b *builder) addLabel(label string) {
	if b.label != "" && isSide(b.label) && isSide(label) {
		label = ""
	}
	b.label, b.justMoved = label, ""
}

// checkLabel accepts the mover's colour before one move, or a name that the mover has had since the
// start. Any other label, such as "Better:", begins a remark, and a colour before two points lists that side's men.
func (b *builder) checkLabel() error {
	p := b.game.Position()
	if b.label == "" && b.coloured != "" && p.Owed == 0 {
		return fmt.Errorf(`%.30q stands before more than one point: for a position list both sides' men and then the side to move, as in "Black to move"`, b.coloured)
	} else if b.label == "" {
		return nil
	}
	name, mover := labelName(b.label), p.Turn
	side, named := sideIn(b.label)
	switch b.coloured = ""; {
	case named && side != mover:
		return fmt.Errorf("the move is marked %.30q, but it is %v's turn", b.label, mover)
	case named:
		b.labels[mover], b.coloured = name, b.label
	case b.steps == 1 || b.steps == 2 && b.labels[mover.Other()] != "":
		b.labels[mover] = name
	case name != "" && name != b.labels[mover]:
		return fmt.Errorf("%.30q does not name the side to move: put a remark in braces, as in {better is a1}", b.label)
	}
	return nil
}

// checkSides refuses a side that has had no move after it. It lets "Black to move" pass where that is
// so, and a position or move numbers have shown that the points are moves.
func (b *builder) checkSides() {
	if b.label != "" && isSide(b.label) {
		b.fail(sideError(b.label))
	}
	for _, t := range b.turns {
		if side, _ := sideIn(t.text); side != b.game.PositionAt(t.number).Turn || !b.placed && !b.command && b.row == 0 {
			b.fail(sideError(t.text))
		}
	}
}

func remarkError(text string) error {
	return fmt.Errorf("%.40q may be a move or a remark: leave out the words, or put the remark in braces", text)
}

// addVerdict refuses "a1 wins" where a1 has not ended the game or is alone on its line, and so may never have been played.
func (b *builder) addVerdict(word string) {
	decisive := slices.Contains(verdicts[:4], strings.ToLower(word))
	if decisive && b.justMoved != "" && !b.game.Outcome().Over || b.onLine == 1 {
		b.fail(remarkError(strings.TrimSpace(b.justMoved + " " + word)))
	}
	b.label, b.verdict = "", word
}
