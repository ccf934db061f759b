package record

import (
	"errors"
	"fmt"
	"strings"

	"morris/engine"
)

// A builder makes one game out of tokens. After a fault it only follows the
// text's structure, so that the reader can find the next game.
type builder struct {
	Options
	settings *settings

	game         *Game
	fault        *Error
	ended        bool
	line         int // of the latest token
	bytes, words int

	placed  bool // the text has said where the game starts
	command bool // it is an engine's "position" command
	inMoves bool // the tags are over
	steps   int  // moves and captures, as the text divides them

	numeric  bool // numbers are points, unless a lettered move comes first
	lettered bool
	fromZero bool
	doubtful string // the latest move, if it may be the result instead
	tabular  bool   // the first line may be a row whose number has no dot

	row                int  // the latest move number
	rowSteps, rowPlies int  // before it
	single             bool // a row has had only White's move, so numbers count plies
	paired             bool // a row has had both sides' moves, so numbers do not count plies

	label     string    // before the coming move
	labels    [2]string // that each side's moves have had
	justMoved string    // the latest token, if it was a move on this line

	comment   strings.Builder // of the latest move
	depth     int             // of open variations
	variation strings.Builder
}

func (b *builder) begun() bool { return b.game.Line > 0 }

func (b *builder) add(t token, line int) {
	if line != b.line {
		b.line, b.label, b.justMoved = line, "", ""
	}
	switch t.kind {
	case resultToken, glyphToken, verdictToken:
		if !b.begun() {
			return // left over from the game before
		}
	case commentToken, sideToken, labelToken, breakToken, listToken:
	default:
		if !b.begun() {
			b.game.Line = line
		}
	}
	b.bytes, b.words = b.bytes+len(t.name)+len(t.text)+1, b.words+1
	if b.depth > 0 || t.kind == openToken {
		b.addToVariation(t)
		return
	}
	switch t.kind {
	case tagToken:
		b.addTag(t.name, t.text)
	case positionToken:
		b.addPosition(t.text)
	case commandToken:
		b.addCommand(t.text)
	case listToken:
		if b.numeric = true; b.steps > 0 {
			b.fail(errors.New(`a "[" stands among the moves: put a remark in braces`))
		}
	case numberToken:
		b.numeric = true
		b.addNumber(t.number)
	case numericToken:
		b.addNumeric(t.text)
	case moveToken:
		if b.usesNumbers() && !b.placed {
			b.failMove(fmt.Errorf("%q has lettered points, but the moves before it have PlayOK's numbers", t.text))
		}
		b.lettered = true
		b.addMove(t.text, t.move, nil)
	case wordToken:
		b.addWord(t.text)
	case sideToken, labelToken:
		b.label, b.justMoved = t.text, ""
	case verdictToken:
		b.addVerdict(t.text)
	case resultToken:
		b.addResult(t.text)
	case commentToken, glyphToken:
		b.annotate(t)
	case closeToken:
		b.fail(errUnopened)
	case faultToken:
		b.fail(t.err)
	}
}

var errUnopened = errors.New(`a ")" closes no variation`)

func (b *builder) fail(err error) {
	if b.fault == nil {
		b.game.Line = max(b.game.Line, 1)
		b.fault = &Error{Game: b.game.Number, Line: b.line, Err: err}
	}
}

// refuseRules overrides any earlier fault, which other rules may explain.
func (b *builder) refuseRules(err error) {
	if b.fault == nil || !errors.Is(b.fault, ErrOtherRules) {
		b.fault = nil
		b.fail(err)
	}
}

func (b *builder) failMove(err error) {
	if b.fault != nil {
		return
	}
	p := b.game.Position()
	number := b.game.MoveNumber(max(b.game.Plies()-min(int(p.Owed), 1), 0)) // a capture belongs to the move before it
	if b.isExcerpt() {
		number = max(number, b.row) // it keeps its own numbers
	}
	b.fail(fmt.Errorf("%v's move %d: %w", p.Turn, number, err))
}

func (b *builder) warn(format string, args ...any) {
	const most = 10
	if len(b.game.Warnings) < most {
		b.game.Warnings = append(b.game.Warnings, fmt.Sprintf(format, args...))
	}
}

func (b *builder) isExcerpt() bool { return b.game.PositionAt(0).Empty() != engine.AllPoints }

func (b *builder) addTag(name, value string) {
	b.game.Tags = append(b.game.Tags, Tag{name, value})
	if err := b.settings.checkTag(name, value); err != nil {
		b.refuseRules(err)
	}
	switch strings.ToLower(name) {
	case "fen":
		if err := b.startAt(value); err != nil {
			b.fail(err)
		}
	case "site":
		if strings.EqualFold(value, "PlayOK") {
			b.numeric, b.fromZero = true, b.FirstPoint == FromZero
		}
	case "result":
		if result, ok := results[respell(value)]; ok {
			b.game.Result = result
		}
	}
}

// addNumber uses a move number to notice moves that are missing or too many, after which the rest might still be legal.
func (b *builder) addNumber(n int) {
	b.inMoves, b.justMoved = true, ""
	steps, plies, perRow := b.steps-b.rowSteps, b.game.Plies()-b.rowPlies, 1
	if b.paired || n > b.row+1 {
		perRow = 2
	}
	switch {
	case b.fault != nil:
	case n < b.row || n == b.row && plies > 1 && b.game.Position().Owed == 0:
		b.fail(fmt.Errorf("the number %d comes after the moves of number %d: put other moves than the game's in brackets", n, b.row))
	case n == b.row:
		return
	case b.row == 0 && b.steps == 0 && n > 1 && !b.isExcerpt():
		b.fail(fmt.Errorf("the moves start at number %d: give those before it, or the position in a FEN tag", n))
	case b.row == 0 && b.steps > 0 && n == 1:
		b.fail(fmt.Errorf("%v comes before move number 1: if it is part of a title, put that in braces", b.game.Move(0)))
	case b.row > 0 && n-b.row > steps/perRow:
		b.fail(fmt.Errorf("a move is missing between the numbers %d and %d", b.row, n))
	case b.single && plies > 1:
		b.fail(fmt.Errorf("a move is missing before the number %d, where a row has only White's", b.row))
	}
	b.single = b.single || b.row > 0 && plies == 1 && b.game.PositionAt(b.rowPlies).Turn == engine.White
	b.paired = b.paired || b.row > 0 && steps > 1 && b.game.Plies() > n-1
	b.row, b.rowSteps, b.rowPlies = n, b.steps, b.game.Plies()
}

// addWord has a word that is no move refused, in the words of [ParseMove].
func (b *builder) addWord(word string) {
	err := errors.ErrUnsupported // never shown
	if b.fault == nil {
		_, err = ParseMove(word)
	}
	b.addMove(word, engine.Move{}, err)
}

func (b *builder) addMove(text string, m engine.Move, err error) {
	b.inMoves = true
	b.steps++
	if err == nil && b.fault == nil && b.label != "" {
		err = b.checkLabel(b.label)
	}
	if err == nil && b.fault == nil {
		err = b.game.Play(m)
	}
	if err != nil {
		b.failMove(err)
	}
	b.label, b.doubtful, b.justMoved = "", "", text
}

// annotate adds a comment or a glyph to the latest move. Before the first, that is ply -1.
func (b *builder) annotate(t token) {
	ply := b.game.Plies() - 1
	note := b.game.Notes[ply]
	switch {
	case b.fault != nil || t.text == "":
		return
	case t.kind == glyphToken:
		note.Glyphs = append(note.Glyphs, t.number)
	default:
		// Adding to a string would copy all the comments before, each time.
		if note.Comment == "" {
			b.comment.Reset()
		}
		b.comment.WriteString(" " + t.text)
		note.Comment = b.comment.String()[1:]
	}
	b.game.Notes[ply] = note
	if t.name == semicolon && isSemicolonList("d6;"+t.text) {
		b.warn(`line %d: %.30q follows a ";", and so is a comment`, b.line, t.text)
	}
}

func (b *builder) addToVariation(t token) {
	text := t.text
	switch b.inMoves, b.justMoved = true, ""; t.kind {
	case openToken:
		b.depth++
	case closeToken:
		b.depth--
	case commentToken:
		text = braced(text)
	case positionToken, commandToken, listToken:
		b.fail(errUnclosed)
	case faultToken:
		b.fail(t.err)
	}
	if b.fault != nil {
		return
	}
	if b.variation.WriteString(text + " "); b.depth == 0 {
		text = b.variation.String()
		b.variation.Reset()
		b.addVariation(strings.TrimSpace(text[len("(") : len(text)-len(") ")]))
	}
}

var errUnclosed = errors.New(`a variation has no ")"`)

func (b *builder) addVariation(text string) {
	ply := b.game.Plies() - 1
	if b.game.Position().Owed > 0 && strings.HasPrefix(strings.ToLower(text), "x") {
		m, err := ParseMove(text) // "b6 (xf2)" is a capture, and no alternative
		b.addMove(text, m, err)
	} else if ply >= 0 {
		note := b.game.Notes[ply]
		note.Variations = append(note.Variations, text)
		b.game.Notes[ply] = note
	} else {
		b.fail(errors.New("a variation in brackets comes before the first move"))
	}
}

func (b *builder) finish() (*Game, error) {
	if b.depth > 0 {
		b.fail(errUnclosed)
	}
	if b.fault != nil {
		return nil, b.fault
	}
	b.settleNumbers()
	b.warnOfVariant()
	b.game.Comment = b.game.Notes[-1].Comment
	delete(b.game.Notes, -1)
	return b.game, nil
}
