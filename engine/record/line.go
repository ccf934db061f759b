package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// This file has the forms that take up a whole line, and so are found before it is cut into words.

var (
	ludiiLine   = regexp.MustCompile(`^(Move=\[Move:|game=.*\.lud)`)
	refereeLine = regexp.MustCompile(`(?i)^(\w+:\s*|\d+\.\s*)?(h[12]\s+[a-g][1-7]\s|[a-g][1-7]\s+[a-g][1-7]\s+r0\b)`)

	positionCommand = regexp.MustCompile(`(?i)\bposition\s+(startpos\b|fen\s)`)
	positionLabel   = regexp.MustCompile(`(?i)^(\pL[\pL\d ]+:\s*|(from|fen|position)\s+)`)
	positionStart   = regexp.MustCompile(`(?i)^["'“]?(mfen/|[o@*x]{8}/|-?[01](, ?-?[01]){23}|[wb]:w[a-g1-7,]*:b|[wb.…e/]{8,}[\s,;|"]+(w|b|white|black)\b|[.…e]*[wb][wb.…e/]{20})`)
	listsStart      = regexp.MustCompile(`(?i)^["'“]?(white|black|w|b)\b`)
)

// scanLine emits the tokens of such a line, and reports whether it is one.
func (l *lexer) scanLine(text string) bool {
	switch front := text[:min(len(text), 100)]; {
	case strings.Trim(front, "abcdefgx0123456789-.!?$ ") == "" && !strings.Contains(front, "..") && !strings.Contains(text, "\n"):
		return false // plain moves, which spares the patterns
	case ludiiLine.MatchString(front):
		l.emitFault(errors.New(`this is a trial from Ludii, whose numbers for the points Morris does not know: give the moves as in "d6 d2 f4"`))
	case refereeLine.MatchString(front):
		l.emitFault(errors.New(`these are the WPI referee's moves for Lasker Morris, which Morris does not read: write "h1 d1 r0" as d1, and "d1 d2 a4" as d1-d2xa4`))
	case strings.Contains(text, "\n"): // a diagram
		l.emit(token{kind: positionToken, text: text})
	default:
		return l.scanObject(text) || l.scanCommand(text) || l.scanPosition(text)
	}
	return true
}

// scanCommand reads "position fen FEN moves ...", as it is sent to an engine or as a log has it after a prefix.
func (l *lexer) scanCommand(text string) bool {
	const longestPrefix = 300
	front := text[:min(len(text), longestPrefix)]
	if !strings.Contains(strings.ToLower(front), "position") {
		return false
	}
	at := positionCommand.FindStringIndex(front)
	if at == nil {
		return false
	}
	// In a tag, a comment or a variation these are just words.
	prefix := text[:at[0]]
	if tagStart.MatchString(prefix) && strings.Contains(prefix, `"`) || strings.ContainsAny(prefix, "{;") ||
		strings.Count(prefix, "(") > strings.Count(prefix, ")") || l.hasMove(prefix) {
		return false
	}
	position, moves := cutMoves(text[at[1]:])
	if strings.EqualFold(text[at[1]-len("startpos"):at[1]], "startpos") {
		position, moves = "", position+" "+moves
	}
	l.emit(token{kind: commandToken, text: position})
	l.scanText(moves)
	return true
}

func (l *lexer) hasMove(text string) bool {
	other := lexer{}
	other.scanWords(text)
	return hasKind(other.tokens, moveToken)
}

var movesWord = regexp.MustCompile(`(?i)(^|\s)moves(\s|$)`)

// cutMoves divides "POSITION moves MOVES".
func cutMoves(text string) (position, moves string) {
	const longestPosition = 300
	if at := movesWord.FindStringIndex(text[:min(len(text), longestPosition)]); at != nil {
		return text[:at[0]], text[at[1]:]
	}
	return text, ""
}

// scanPosition reads a position, which may have a label before it and "moves ..." after it.
func (l *lexer) scanPosition(text string) bool {
	label := positionLabel.FindString(text[:min(len(text), 100)])
	for _, text := range slices.Compact([]string{text, text[len(label):]}) {
		front := text[:min(len(text), 100)]
		certain := positionStart.MatchString(front)
		if !certain && !listsStart.MatchString(front) {
			continue
		}
		position, moves := cutMoves(text)
		// Moves with the sides' names before them begin as lists of points do.
		if _, err := l.settings.rules.ParsePosition(position); certain || err == nil {
			l.emit(token{kind: positionToken, text: position})
			l.scanText(moves)
			return true
		}
	}
	return false
}

// scanObject reads a line of JSON Lines, which is a game of its own.
func (l *lexer) scanObject(text string) bool {
	var object struct {
		Position, FEN, Start string
		Moves                any
	}
	if !strings.HasPrefix(text, "{") || !strings.Contains(text, `":`) || json.Unmarshal([]byte(text), &object) != nil {
		return false
	}
	l.emit(token{kind: breakToken})
	position := cmp.Or(object.Start, object.Position, object.FEN)
	if position != "" {
		l.emit(token{kind: positionToken, text: position})
	} else if object.Moves == nil {
		l.emitFault(errors.New(`the JSON object has neither "position" nor "moves"`))
	}
	moves, isList := object.Moves.([]any)
	if !isList && object.Moves != nil {
		moves = []any{object.Moves}
	}
	for _, move := range moves {
		if fields, ok := move.(map[string]any); ok && object.Start == "" && position != "" {
			continue // query lists the moves that could be played, and analyze those that were
		} else if ok {
			move = fields["move"]
		}
		if words, ok := move.(string); ok {
			l.scanWords(respell(words))
		} else {
			l.emitFault(errors.New(`the JSON object's "moves" must be strings such as "d6"`))
		}
	}
	l.emit(token{kind: resultToken})
	return true
}
