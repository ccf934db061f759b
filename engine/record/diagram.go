package record

import (
	"regexp"
	"strings"
)

// This file finds where a position of several lines ends. The engine reads it.

const (
	stroke     = `-–—─-╿`
	symbol     = `[^` + stroke + `\s\d|=:_~#]`
	files      = `^\s*[a-g](\s+[a-g]){6}\s*$`
	sideMen    = `(` + sideName + `|w|b)(\s*[:=]\s*|\s+)` + point
	severalMen = sideMen + `[\s,]+` + point
)

var (
	// diagramStart matches any symbols, so that a diagram which cannot be read is refused, and never skipped.
	diagramStart = pattern(`^[\s\d|│]*(` + symbol + `([` + stroke + ` ]{2,}` + symbol + `){2,5}|[wbo.·]([` + stroke + `][wbo.·]){2})[\s\d|│]*$|` + files)
	diagramRow   = pattern(`^[` + stroke + `|/\\\s\dwbo.·]*$`)
	diagramEdge  = pattern(`^[` + stroke + "|/\\\\\\s`]*$|" + files)

	menLine     = pattern(`(^|\PL)` + sideMen)
	severalLine = pattern(`^\s*` + severalMen)
	turnLine    = pattern(`^\s*(` + turnPhrase + `|[wb]( \d+ \d+.*)?\s*$)`)
	countLine   = pattern(`\bhands?\b|^\s*(phase|` + sideName + ` checkers)\b`)
	caption     = pattern(`^\s*((white|black|w|b)\b|[wb.…]{8}|[o@*]{8}/|mfen)`)
	moreCaption = pattern(`^\s*([wb] \d|[wb.…]{24}|plies without)|` + countLine.String())

	// What query and play print below the caption.
	verdictLine  = regexp.MustCompile(`^((White|Black) (to|has) |The game is )`)
	reportLine   = regexp.MustCompile(`^($|(White|Black)'s moves|The database |Warning: |Plies without |  \S+ +(win|draw|loss|unknown)\b)`)
	perfectLine  = regexp.MustCompile(`^(Perfect play|One way to the end):`)
	movesLine    = regexp.MustCompile(`^  \d+\.`)
	notationLine = regexp.MustCompile(`/`)
)

// extend adds the next line that is not blank to the text of a position, if it is of the given kind.
func (l *lexer) extend(position *string, kind *regexp.Regexp) bool {
	blanks := l.blanks()
	fits := len(*position) < 8<<10 && l.nextIs(blanks, kind)
	for ; fits && blanks >= 0; blanks-- {
		*position += "\n" + l.Take()
	}
	return fits
}

// takePhrases adds the side to move, and any lines of the given kind before and after it.
func (l *lexer) takePhrases(position *string, kind *regexp.Regexp) {
	for more := true; more; {
		more = l.extend(position, kind) || !turnSentence.MatchString(*position) && l.extend(position, turnLine)
	}
}

// readLists reads lists of points as books print them, with each side's men and the side to move on lines of their own.
func (l *lexer) readLists(text string) bool {
	if !menLine.MatchString(front(text)) && !l.extend(&text, severalLine) {
		return false
	}
	// A line that has both sides and no colon is not waited on, since a program may be waiting for the answer to it.
	lists := len(menLine.FindAllString(text, 2))
	if lists < 2 && l.extend(&text, menLine) || strings.Contains(text, ":") {
		l.takePhrases(&text, countLine)
	}
	return l.emit(token{kind: positionToken, text: text})
}

// readDiagram reads a diagram with its caption, and skips Morris's own report on the position.
func (l *lexer) readDiagram(text string) bool {
	if strings.Trim(text, "+*-| ") == "" {
		return false // a table's rule
	}
	const ranks, mostLines = 7, 60
	for rows, line, n := 0, text, 0; n < mostLines; n++ {
		if !diagramEdge.MatchString(line) {
			rows++
		}
		if !l.nextIs(0, diagramEdge) && (rows == ranks || !l.nextIs(0, diagramRow)) {
			break
		}
		line = l.Take()
		text += "\n" + line
	}
	if !l.nextIs(0, caption) || l.nextIs(0, turnSentence) || l.nextIs(0, countLine) {
		l.takePhrases(&text, moreCaption)
	} else if l.extend(&text, caption) { // and what Morris has printed below it
		if l.nextIs(0, notationLine) && l.nextIs(1, verdictLine) {
			l.Take()
		}
		if l.skip(verdictLine, reportLine) {
			l.skip(perfectLine, movesLine)
		}
	}
	return l.emit(token{kind: positionToken, text: text})
}

// skip takes the next line if it is of the first kind, and then all of the other kind that follow it.
func (l *lexer) skip(first, others *regexp.Regexp) bool {
	found := l.nextIs(0, first)
	for more := found; more; more = l.nextIs(0, others) {
		l.Take()
	}
	return found
}
