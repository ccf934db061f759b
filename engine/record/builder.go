package record

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"morris/engine"
)

// A builder makes one game out of tokens. After a fault it only follows the
// text's structure, so that the reader can find the next game.
type builder struct {
	game  *Game
	fault *Error
	ended bool
	line  int // of the latest token
	bytes int

	inMoves  bool // the tags are over
	numeric  bool // numbers are points, unless a lettered move comes first
	lettered bool
	steps    int // moves and captures, as the text divides them

	row      int  // the latest move number
	rowStart int  // the steps before it
	paired   bool // a row has had both sides' moves, so numbers do not count plies

	comment   strings.Builder // of the latest move
	depth     int             // of open variations
	variation []string
}

func (b *builder) begun() bool { return b.game.Line > 0 }

func (b *builder) add(t token, line int) {
	b.line = line
	if !b.begun() && (t.kind == resultToken || t.kind == glyphToken) {
		return // left over from the game before
	}
	if !b.begun() && t.kind != commentToken {
		b.game.Line = line
	}
	if b.bytes += len(t.name) + len(t.text) + 1; b.bytes > maxBytes {
		b.fail(fmt.Errorf("the game is %w, with over %d bytes", ErrTooLong, maxBytes))
	}
	if b.depth > 0 || t.kind == openToken {
		b.addToVariation(t)
		return
	}
	switch t.kind {
	case tagToken:
		b.addTag(t.name, t.text)
	case numberToken:
		b.numeric = true
		b.addNumber(t.number)
	case numericToken:
		b.addNumeric(t.text)
	case moveToken:
		if b.steps > 0 && !b.lettered {
			b.failMove(fmt.Errorf("%q has lettered points, but the moves before it have PlayOK's numbers", t.text))
		}
		b.lettered = true
		b.addMove(t.move, nil)
	case wordToken:
		b.addMove(engine.Move{}, t.err)
	case resultToken:
		b.game.Result, b.ended = t.text, true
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

func (b *builder) failMove(err error) {
	p := b.game.Position()
	number := b.game.MoveNumber(max(b.game.Plies()-min(int(p.Owed), 1), 0)) // a capture belongs to the move before it
	if b.isExcerpt() {
		number = max(number, b.row) // it keeps its own numbers
	}
	b.fail(fmt.Errorf("%v's move %d: %w", p.Turn, number, err))
}

func (b *builder) isExcerpt() bool { return b.game.PositionAt(0).Empty() != engine.AllPoints }

func (b *builder) addTag(name, value string) {
	if len(b.game.Tags) == maxTags {
		b.fail(fmt.Errorf("the header is %w, with over %d tags", ErrTooLong, maxTags))
		return
	}
	if b.bytes <= maxBytes {
		b.game.Tags = append(b.game.Tags, Tag{name, value})
	}
	var err error
	switch strings.ToLower(name) {
	case "variant":
		// Other rules explain any fault in a FEN before this tag.
		if err = checkVariant(b.game.Rules(), value); err != nil {
			b.fault = nil
		}
	case "fen":
		var g *Game
		if g, err = gameAt(b.game.Rules(), value); err == nil {
			b.game.Game = g.Game
		}
	case "site":
		b.numeric = b.numeric || strings.EqualFold(value, "PlayOK")
	case "result":
		if result, ok := results[respell(value)]; ok {
			b.game.Result = result
		}
	}
	if err != nil {
		b.fail(err)
	}
}

const maxTags = 1000

// addNumber uses a move number to notice missing moves, after which the rest might still be legal.
func (b *builder) addNumber(n int) {
	b.inMoves = true
	steps, perRow := b.steps-b.rowStart, 1
	if b.paired || n > b.row+1 {
		perRow = 2
	}
	switch {
	case n == b.row:
		return
	case b.row == 0 && b.steps == 0 && n > 1 && !b.isExcerpt():
		b.fail(fmt.Errorf("the moves start at number %d: give those before it, or the position in a FEN tag", n))
	case b.row > 0 && n-b.row > steps/perRow:
		b.fail(fmt.Errorf("a move is missing between the numbers %d and %d", b.row, n))
	}
	b.paired = b.paired || b.row > 0 && steps > 1 && b.game.Plies() > n-1
	b.row, b.rowStart = n, b.steps
}

// addNumeric takes a bare number for a point, or else for the number of a row.
func (b *builder) addNumeric(word string) {
	if b.numeric && !b.lettered {
		b.addMove(parseNumeric(word))
	} else if n, err := strconv.Atoi(word); err == nil && (b.steps == 0 || n == b.row+1 || n == b.game.MoveNumber(b.game.Plies())) {
		b.addNumber(n)
	} else {
		b.addMove(engine.Move{}, fmt.Errorf(`%.30q is neither a move such as d6 nor the next move number; PlayOK's numbered points need "1." before them, and no letters`, word))
	}
}

func (b *builder) addMove(m engine.Move, err error) {
	b.inMoves = true
	b.steps++
	if err == nil && b.fault == nil {
		err = b.game.Play(m)
	}
	if err != nil {
		b.failMove(err)
	}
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
}

func (b *builder) addToVariation(t token) {
	text := t.text
	switch b.inMoves = true; t.kind {
	case openToken:
		b.depth++
	case closeToken:
		b.depth--
	case commentToken:
		text = braced(text)
	case faultToken:
		b.fail(t.err)
	}
	if b.fault != nil {
		return
	}
	if b.variation = append(b.variation, text); b.depth > 0 {
		return
	}
	if ply := b.game.Plies() - 1; ply >= 0 {
		note := b.game.Notes[ply]
		note.Variations = append(note.Variations, strings.Join(b.variation[1:len(b.variation)-1], " "))
		b.game.Notes[ply] = note
	} else {
		b.fail(errors.New("a variation in brackets comes before the first move"))
	}
	b.variation = b.variation[:0]
}

func (b *builder) finish() (*Game, error) {
	if b.depth > 0 {
		b.fail(errors.New(`a variation has no ")"`))
	}
	if b.fault != nil {
		return nil, b.fault
	}
	b.game.Comment = b.game.Notes[-1].Comment
	delete(b.game.Notes, -1)
	return b.game, nil
}
