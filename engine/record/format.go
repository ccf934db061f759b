package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"morris/internal/sanmill"
)

// A format is one way to write games or positions. It is offered each text whose first line it opens.
// If the text is its own, it takes all the lines of it, and emits their tokens or a fault.
type format struct {
	opens *regexp.Regexp
	read  func(l *lexer, line string) (claimed bool)
}

const point = `[a-g][1-7]`

func pattern(expression string) *regexp.Regexp { return regexp.MustCompile("(?i)" + expression) }

// formats are tried in order. What none claims is read as PGN or a plain list of moves, where a word
// that means nothing refuses the game. Only a comment or a title is ever skipped: see [builder.isTitle].
var formats = []format{
	{pattern(`^[%#]`), func(*lexer, string) bool { return true }},
	{pattern(`^(Move=\[Move:|game=.*\.lud)`),
		refuse(`this is a trial from Ludii, whose numbers for the points Morris does not know: give the moves as in "d6 d2 f4"`)},
	{pattern(`^(\w+:\s*|\d+\.\s*)?(h[12]\s+` + point + `\s|` + point + `\s+` + point + `\s+r0\b)`),
		refuse(`these are the WPI referee's moves for Lasker Morris, which Morris does not read: write "h1 d1 r0" as d1, and "d1 d2 a4" as d1-d2xa4`)},
	{diagramStart, (*lexer).readDiagram},
	{pattern(`^\{.*":`), (*lexer).readObject},
	{positionCommand, (*lexer).readCommand},
	{nnmmRow, (*lexer).readNNMM},
	{pattern(``), (*lexer).readPosition},
	{pattern(`^` + severalMen + `|^` + turnPhrase), (*lexer).readLists},
	{sanmill.HeaderLine, (*lexer).readHeader},
	{savedStep, (*lexer).readStep},
	{pattern(`^(-[01]|==)$`), func(l *lexer, line string) bool { // NineChess's signs for a resignation and for a draw
		return l.headed && l.emit(token{kind: resultToken, text: map[string]string{"==": Drawn}[line]})
	}},
	{pattern(`^(place|move)(&take)?\s*;\s*[a-z]\d`), (*lexer).readCodinGame},
	{pattern(`^\[`), (*lexer).readArray},
	{pattern(`^\d+\)\s*(pass|` + point + `)[^(]*$`), func(l *lexer, line string) bool { return l.scanText(strings.ReplaceAll(line, ")", ".")) }},
	{pattern(`^[^;]+;`), func(l *lexer, line string) bool {
		return isSemicolonList(line) && l.scanText(strings.ReplaceAll(line, ";", " "))
	}},
}

func refuse(why string) func(*lexer, string) bool {
	return func(l *lexer, _ string) bool { return l.fail(errors.New(why)) }
}

// readArray opens an array of moves, which may go on over many lines.
func (l *lexer) readArray(line string) bool {
	if l.inList || tagStart.MatchString(line) {
		return false
	}
	l.inList = true
	return l.emit(token{kind: listToken}) && l.scanText(line[1:])
}

var ownKey = pattern(`^(position|start|moves|handicap)$`)

// readObject reads a line of JSON Lines, which is a game of its own.
func (l *lexer) readObject(line string) bool {
	var object struct {
		Position, FEN, Start string
		Moves                any
	}
	var others map[string]any
	if json.Unmarshal([]byte(line), &object) != nil || json.Unmarshal([]byte(line), &others) != nil {
		return false
	}
	l.emit(token{kind: breakToken})
	for _, key := range slices.Sorted(maps.Keys(others)) {
		if err := l.settings.checkTag(key, fmt.Sprint(others[key])); err != nil && !ownKey.MatchString(key) {
			l.fail(err)
		}
	}
	position := cmp.Or(object.Start, object.Position, object.FEN)
	moves, isList := object.Moves.([]any)
	if !isList && object.Moves != nil {
		moves = []any{object.Moves}
	}
	if position != "" {
		l.emit(token{kind: positionToken, text: position})
	} else if moves == nil {
		l.fail(errors.New(`the JSON object has neither "position" nor "moves"`))
	}
	for _, move := range moves {
		if fields, ok := move.(map[string]any); ok && object.Start == "" && position != "" {
			continue // query lists the moves that could be played, and analyze those that were
		} else if ok {
			move = fields["move"]
		}
		if words, ok := move.(string); ok {
			l.scanWords(words)
		} else {
			l.fail(errors.New(`the JSON object's "moves" must be strings such as "d6"`))
		}
	}
	return l.emit(token{kind: resultToken})
}

// codinGameMoves spell each of CodinGame's commands as a move, with a "_" for each point.
var codinGameMoves = map[string]string{"place": "_", "place&take": "_x_", "move": "_-_", "move&take": "_-_x_"}

// readCodinGame reads a command such as "PLACE&TAKE;F6;D2".
func (l *lexer) readCodinGame(line string) bool {
	parts := strings.Split(strings.Trim(strings.ToLower(strings.ReplaceAll(line, " ", "")), ";"), ";")
	move := codinGameMoves[parts[0]]
	if strings.Count(move, "_") != len(parts)-1 {
		return l.fail(fmt.Errorf("%.40q is not one of CodinGame's commands, such as PLACE;D6 or MOVE&TAKE;A1;D1;D2", line))
	}
	for _, name := range parts[1:] {
		move = strings.Replace(move, "_", name, 1)
	}
	return l.emit(classify(move))
}

var savedStep = pattern(`^\s*((?:-\s*)?\(\d, ?\d\)(?: ?-> ?\(\d, ?\d\))?)\s*(\d+:\d\d[\d.:]*)?\s*$`)

// readHeader begins a game of NineChess or of Sanmill's desktop program.
func (l *lexer) readHeader(line string) bool {
	if l.alone {
		l.settings.set("header", fmt.Errorf("%.30q begins a saved game, but a list has an entry on each line: give the game to analyze", line))
		return true
	}
	next, _ := l.Peek(l.blanks())
	if len(line) <= len("r10") && !strings.Contains(next, ",") {
		return false // round 1, say
	}
	program, game, fromZero := sanmill.ParseHeader(front(line), strings.Contains(next, ":"))
	l.headed, l.fromZero = l.emit(token{kind: breakToken}), fromZero
	if err := checkVariant(l.settings.rules, game); err != nil {
		return l.fail(fmt.Errorf("by the header %.30q of %s, %w", line, program, err))
	} else if !fromZero {
		l.emit(token{kind: warningToken, text: fmt.Sprintf("%q is taken for %s, but %s has renumbered its rules over the years", line, game, program)})
	}
	return l.emit(token{kind: tagToken, name: "Variant", text: game})
}

// readStep reads a line of such a game, without the clock.
func (l *lexer) readStep(line string) bool {
	if !l.headed && !l.alone {
		l.headed = l.emit(token{kind: warningToken, text: `the points are counted from 1, as in Sanmill: for a game of NineChess put its header, such as "r3", first`})
	}
	return l.scanWords(savedStep.FindStringSubmatch(front(line))[1])
}
