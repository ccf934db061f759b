package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"morris/engine"
	"morris/internal/sanmill"
	"morris/internal/system/textio"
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

	label    string    // before the coming move
	labels   [2]string // that each side's moves have had
	coloured string    // the label of the latest move, if that is a colour and no number has come since
	turns    []token   // that name the side to move, each with its ply

	// Of the latest line:
	justMoved string // the latest token, if it was a move
	verdict   string
	onLine    int // moves, and 2 for a move number

	rivals  []engine.Position // where play would stand, had a gap ended the game
	gapLine int

	comment   strings.Builder // of the latest move
	depth     int             // of open variations
	variation strings.Builder
}

func (b *builder) begun() bool { return b.game.Line > 0 }

func (b *builder) add(t token, line int) {
	if line != b.line {
		if b.line, b.justMoved, b.verdict, b.onLine = line, "", "", 0; b.label != "" && !isSide(b.label) {
			b.label = ""
		}
	}
	if t.gap && b.steps > 0 && !slices.Contains(b.rivals, b.start()) {
		b.rivals, b.gapLine = append(b.rivals, b.start()), line
	}
	if !b.begun() && (t.kind == resultToken || t.kind == glyphToken) {
		return // left over from the game before
	} else if !b.begun() && t.kind < resultToken {
		b.game.Line = line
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
		if b.command, b.inMoves = true, true; t.text != "" { // or else it says "startpos"
			b.addPosition(t.text)
		}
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
		m, err := ParseMove(t.text) // a pass, which fits letters and numbers alike, or else no move
		b.addMove(t.text, m, err)
	case sideToken, labelToken:
		b.addLabel(t.text)
	case turnToken:
		b.turns = append(b.turns, token{text: t.text, number: b.game.Plies()})
	case warningToken:
		b.warn("%s", t.text)
	case verdictToken:
		b.addVerdict(t.text)
	case resultToken:
		b.addResult(t.text)
	case commentToken, glyphToken:
		b.annotate(t)
	case closeToken:
		b.fail(errors.New(`a ")" closes no variation`))
	case faultToken:
		b.fail(t.err)
	}
}

func (b *builder) fail(err error) {
	if b.fault == nil {
		b.game.Line = max(b.game.Line, 1)
		b.fault = &Error{Game: b.game.Number, Line: b.line, Err: err}
	}
}

// refuseRules overrides any earlier fault, which other rules may explain.
func (b *builder) refuseRules(err error) {
	if b.fault == nil || !errors.Is(b.fault, sanmill.ErrOtherRules) {
		b.fault = nil
		b.fail(err)
	}
}

func (b *builder) failMove(err error) {
	p := b.game.Position()
	number := b.game.MoveNumber(max(b.game.Plies()-min(int(p.Owed), 1), 0)) // a capture belongs to the move before it
	if b.isExcerpt() {
		number = max(number, b.row) // it keeps its own numbers
	}
	b.fail(fmt.Errorf("%v's move %d: %w", p.Turn, number, err))
}

func (b *builder) warn(format string, args ...any) {
	if len(b.game.Warnings) < maxWarnings {
		b.game.Warnings = append(b.game.Warnings, fmt.Sprintf(format, args...))
	}
}

func (b *builder) isExcerpt() bool { return b.game.PositionAt(0).Empty() != engine.AllPoints }

func (b *builder) addTag(name, value string) {
	b.game.Tags = append(b.game.Tags, Tag{name, value})
	switch key, err := strings.ToLower(name), b.settings.checkTag(name, value); {
	case err != nil:
		b.refuseRules(err)
	case key == "fen":
		b.startAt(value)
	case key == "site" && strings.EqualFold(value, "PlayOK"):
		b.numeric, b.fromZero = true, b.FirstPoint == FromZero
	case key == "result":
		b.game.Result = cmp.Or(results[strings.ReplaceAll(textio.ASCIISigns(value), " ", "")], b.game.Result)
	}
}

// addNumber uses a move number to notice moves that are missing or too many, after which the rest might still be legal.
func (b *builder) addNumber(n int) {
	b.inMoves, b.justMoved, b.coloured, b.rivals, b.onLine = true, "", "", nil, b.onLine+2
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

func (b *builder) addMove(text string, m engine.Move, err error) {
	b.inMoves, b.steps, b.onLine = true, b.steps+1, b.onLine+1
	if b.verdict != "" {
		b.fail(remarkError(b.verdict + " " + text))
	}
	if err == nil && b.fault == nil {
		if m != engine.Pass() && b.Rules.IfBlocked() == engine.Passes {
			_ = b.game.Play(engine.Pass()) // if it is legal it is forced, and Sanmill leaves it out
		}
		if err = b.checkLabel(); err == nil {
			err = b.game.Play(m)
		}
	}
	if err != nil && b.fault == nil {
		b.failMove(err)
	}
	rivals := b.rivals[:0]
	for _, p := range b.rivals {
		if after, err := b.Rules.Play(p, m); err == nil {
			rivals = append(rivals, after)
		}
	}
	b.label, b.doubtful, b.justMoved, b.rivals = "", "", text, rivals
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
	switch {
	case t.name != semicolon:
	case b.row == 0 && (!b.placed && turnSentence.MatchString(t.text) || b.labels != [2]string{} && strings.Contains(t.text, ":") && couldBePoint(t.text)):
		b.fail(sideError(t.text))
	case isSemicolonList("d6;" + t.text):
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

func (b *builder) addVariation(text string) {
	ply := b.game.Plies() - 1
	switch note := b.game.Notes[ply]; {
	case b.game.Position().Owed > 0 && strings.HasPrefix(strings.ToLower(text), "x"):
		m, err := ParseMove(text) // "b6 (xf2)" is a capture, and no alternative
		b.addMove(text, m, err)
	case ply < 0:
		b.fail(errors.New("a variation in brackets comes before the first move"))
	case b.row == 0 && !b.placed && !b.numeric && noVariation.MatchString(text):
		b.fail(fmt.Errorf("(%.30s) may be a point or a side: write a point as in (2,1), and a remark in braces", text))
	default:
		note.Variations = append(note.Variations, text)
		b.game.Notes[ply] = note
	}
}

var errUnclosed = errors.New(`a variation has no ")"`)

var noVariation = pattern(`^(\d \d|` + sideName + `)$|` + turnPhrase)

func (b *builder) finish() (*Game, error) {
	if b.depth > 0 {
		b.fail(errUnclosed)
	}
	if b.checkSides(); len(b.rivals) > 0 && (b.row == 0 || b.game.Plies() > b.rowPlies+2) {
		b.line = b.gapLine
		b.fail(errors.New(`the moves from here on may be the same game or another: for one game number the moves or take out the blank line or title before them, and for two end the first with "*"`))
	}
	if b.fault != nil {
		return nil, b.fault
	}
	b.settleNumbers()
	if v, _ := sanmill.GameNamed(b.game.Tag("Variant"), b.Rules); v.Differs != "" && !namesRules(b.game.Tag("Rules"), b.Rules) {
		b.warn("in Sanmill's %s %s, unlike under the %v rules here, so the values may differ", v.Names[0], v.Differs, b.Rules)
	}
	b.game.Comment = b.game.Notes[-1].Comment
	delete(b.game.Notes, -1)
	return b.game, nil
}
