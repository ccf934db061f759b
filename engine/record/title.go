package record

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// traceOfPlay matches a point, with its letter first or last, or a board.
	traceOfPlay = regexp.MustCompile(`(?i)(^|[^\pL\d])x?(([a-h]\d|[1-7][a-g])x?)+($|[^\pL\d])|^\W*[a-g] [1-7](\b|x)|[o@*]{8}/|[wb.]{24}\W+[wb]\b`)
	// mistyped matches a word that, at the start of a line, was probably meant as a move.
	mistyped = regexp.MustCompile(`(?i)^(x?(\pL\d+|[a-g]{2}\d)([-x/].*)?|p|pass)$`)
	// garbled matches a whole line that may be moves whose digits are lost.
	garbled = regexp.MustCompile(`^\s*([a-g]\S?([-x][a-g]\S?)*(\s+|$)){1,2}$`)
	// gameTitle matches the start of a line that says that another game begins.
	gameTitle = regexp.MustCompile(`(?i)^\W*(game|partie|spiel)\s*#?\d`)
)

func hasKind(line []token, kinds ...kind) bool {
	return slices.ContainsFunc(line, func(t token) bool { return slices.Contains(kinds, t.kind) })
}

// isTitle recognises a line that is no part of the game, such as a name or a date.
// A line that might hold a move or a position is none: it is read, or refused.
func (b *builder) isTitle(text string, line []token) bool {
	if hasKind(line, moveToken, tagToken, faultToken, positionToken, commandToken) {
		return false
	}
	worded, points := hasKind(line, wordToken, labelToken), countPoints(line)
	// The first word may follow the number of its row, or a label.
	first := slices.IndexFunc(line, func(t token) bool { return t.kind != numericToken && t.kind != labelToken && t.kind != sideToken })
	switch {
	case first >= 0 && line[first].kind == wordToken && mistyped.MatchString(line[first].text) && (b.inMoves || line[0].kind != labelToken),
		worded && (traceOfPlay.MatchString(text) || b.inMoves && garbled.MatchString(text)):
		return false
	case first >= 0 && line[first].kind == numberToken && (first == 0 || !hasKind(line, wordToken)):
		return first+1 < len(line) && line[first+1].kind == numberToken // as in 25.12.2026
	case !worded && !hasKind(line, numericToken):
		return !hasKind(line, resultToken, glyphToken, commentToken, openToken, closeToken, listToken, numberToken)
	case !b.inMoves:
		// Outside a game a lone number is a date or the like, unless points are known to be numbers.
		if b.numeric {
			return points == 0 || worded && points == 1 && !b.labelsMove(line)
		}
		return worded || points < 2
	case b.numeric && !b.lettered:
		opensWithWord := line[0].kind == wordToken || line[0].kind == labelToken
		return opensWithWord && points < 2 && !hasKind(line, numberToken) && (points == 0 || !b.labelsMove(line))
	}
	return worded // inside a game a bare number counts the rows
}

// countPoints counts the points that the numbers of a line could stand for.
func countPoints(line []token) (points int) {
	for _, t := range line {
		if t.kind != numericToken {
			continue
		}
		numbers := strings.FieldsFunc(t.text, isJoint)
		if !slices.ContainsFunc(numbers, func(number string) bool { return len(number) > 2 || len(number) == 2 && number > "24" }) {
			points += len(numbers)
		}
	}
	return points
}
