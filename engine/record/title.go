package record

import (
	"fmt"
	"slices"
	"strings"

	"morris/internal/system/textio"
)

// This file says which text may be skipped: only that in which nothing could be a point, a side or a rule.

const (
	sideName   = `(?:white|black|weiß|weiss|schwarz)`
	turnPhrase = sideName + `(?:\s+to\s+(?:move|play|place|capture)|\s+am\s+zug|['’]s\s+(?:turn|move))`
)

var (
	// pointTrace matches a point, with its letter first or last, or a board in any symbols.
	pointTrace = pattern(`(^|[^\pL\d])x?(([a-h]\d|[1-7][a-g])x?)+($|[^\pL\d])|^\W*[a-g] [1-7](\b|x)|[o@*]{8}/|[wb.]{24}\W+[wb]\b|` +
		`[012]{20}|[wboem]{20}|(^|\s)[wbxo@●○][wbxo@●○.*_·]{7}|[.*_·]{2}[wbxo@●○]+[.*_·]{2}|[.*_·]{7}[wbxo@●○]+(\s|$)|([wbxo@●○][\s,]+(\S[\s,]+){7})`)
	// mistyped matches a word that, at the start of a line, was probably meant as a move.
	mistyped = pattern(`^(x?(\pL\d+|[a-g]{2}\d)([-x/].*)?|p|pass)$`)
	// garbled matches a whole line that may be moves whose digits are lost.
	garbled = pattern(`^\s*(?-i:[a-g]\S?([-x][a-g]\S?)*(\s+|$)){1,2}$`)
	noPoint = pattern(`\d{3}|2[5-9]|[3-9]\d`)
	// gameTitle matches the start of a line that says that another game begins.
	gameTitle = pattern(`^\W*(game|partie|spiel)\s*#?\d`)

	turnSentence = pattern(turnPhrase)
	// playerName matches a side that labels a player, or is itself part of a name.
	playerName = pattern(sideName + `(\s*[:=)]| player|[ ,-]+(?-i:\p{Lu}))|(?-i:\p{Lu})\pL*[ -]+` + sideName)

	// These are tried on what [wordsOf] returns.
	handTrace = pattern(` (in (\S+ )?hand|` + sideName + `( has| checkers| men| pieces| stones| hand)? \d\d?) |^ (hands? \d|[wb] (\d+ \d+ |$))`)
	turnTrace = pattern(` (to (move|play|place)|am zug|passes|passt|trait|juegan|muove|aan zet|(turn|side|next|first) [wb]) `)
	playWord  = pattern(` (moves?|turn|side|plays?|starts?|begins?|opens|first|next|zug|zieht|beginnt) `)
	harmless  = pattern(` (wins?|won|winner|loses?|lost|resign\S*|draw|gewinnt|gewonnen|verliert|sieger|gibt auf|vs?|gegen) `)
)

func couldBePoint(text string) bool { return pointTrace.MatchString(text) }

// wordsOf returns the words of a text in lower case, with one blank before and after each.
func wordsOf(text string) string { return " " + strings.Join(textio.Words(text), " ") + " " }

// readTitle returns what a line with no point in it has to say of the sides, and notes what it says of the rules.
func (l *lexer) readTitle(text string) []token {
	words, turn := wordsOf(text), turnSentence.FindString(text)
	if l.inMenus = l.inMenus || strings.Contains(words, " goldtoken "); l.inMenus || l.setsOption {
		l.settings.readName(text)
		return nil
	}
	l.settings.readTitle(text)
	switch {
	case handTrace.MatchString(words):
	case turn != "":
		return []token{{kind: turnToken, text: turn}}
	case turnTrace.MatchString(words):
	case isSideName(strings.TrimSpace(words)):
		return []token{{kind: sideToken, text: strings.TrimSpace(text)}}
	case !isSide(text) || harmless.MatchString(words) || playerName.MatchString(text) && !playWord.MatchString(words):
		return nil
	}
	return []token{{kind: faultToken, err: sideError(text)}}
}

func sideError(text string) error {
	return fmt.Errorf(`%.40q may give the side to move or the men of a position: write that as in "white a7 d7 g7 black b6 d6 f4 b 5 6", or put a remark in braces`, strings.TrimSpace(text))
}

// isTitle recognises a line with nothing in it that could be a point, such as a name or a date.
// Any other is read, or refused.
func (b *builder) isTitle(text string, line []token) bool {
	if hasKind(line, moveToken, tagToken, faultToken, positionToken, commandToken, breakToken) {
		return false
	}
	worded, points := hasKind(line, wordToken, labelToken), countPoints(line)
	// The first word may follow the number of its row, or a label.
	first := slices.IndexFunc(line, func(t token) bool { return t.kind != numericToken && t.kind != labelToken && t.kind != sideToken })
	labelsMove := line[0].kind == labelToken && (isSide(line[0].text) || slices.Contains(b.labels[:], labelName(line[0].text)))
	switch {
	case first >= 0 && line[first].kind == wordToken && mistyped.MatchString(line[first].text) && (b.inMoves || b.placed || line[0].kind != labelToken),
		worded && (couldBePoint(text) || b.inMoves && garbled.MatchString(text)):
		return false
	case first >= 0 && line[first].kind == numberToken && (first == 0 || !hasKind(line, wordToken)):
		return first+1 < len(line) && line[first+1].kind == numberToken // as in 25.12.2026
	case !worded && !hasKind(line, numericToken):
		return !hasKind(line, resultToken, glyphToken, commentToken, openToken, closeToken, listToken, numberToken)
	case !b.inMoves && b.numeric:
		return points == 0 || worded && points == 1 && !labelsMove
	case !b.inMoves: // outside a game a lone number is a date or the like
		return worded || points < 2
	case b.numeric && !b.lettered:
		opensWithWord := line[0].kind == wordToken || line[0].kind == labelToken
		return opensWithWord && points < 2 && !hasKind(line, numberToken) && (points == 0 || !labelsMove)
	}
	return worded // inside a game a bare number counts the rows
}

// countPoints counts the points that the numbers of a line could stand for.
func countPoints(line []token) (points int) {
	for _, t := range line {
		if t.kind == numericToken && !noPoint.MatchString(t.text) {
			points += len(strings.FieldsFunc(t.text, isJoint))
		}
	}
	return points
}
