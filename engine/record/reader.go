package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"morris/engine"
)

// MaxGameBytes bounds the text of one game, and of one line. The number of games has no bound.
const MaxGameBytes = 1 << 20

// A Reader reads one game after another, and holds only the current one in memory.
type Reader struct {
	rules engine.Rules
	start engine.Position
	lexer *lexer

	movesOnly bool // no line is a title
	numeric   bool // numbers are points, even with no "1." before them

	pending  []token // what is left of the current line
	atStart  bool    // none of the line has been used
	afterGap bool    // a blank line or a title precedes it
	games    int
	err      error
}

// NewReader reads games in any encoding that [textio.NewReader] takes, and replays
// them under the rules. A game with no FEN tag begins at start.
func NewReader(r io.Reader, rules engine.Rules, start engine.Position) *Reader {
	return &Reader{rules: rules, start: start, lexer: newLexer(r)}
}

// Next returns the next game, or [io.EOF] after the last. After an [*Error] it
// goes on with the game that follows; any other error is final.
func (r *Reader) Next() (*Game, error) {
	b := &builder{rules: r.rules, game: Game{Number: r.games + 1, Start: r.start, Result: Unfinished}, numeric: r.numeric}
	for !b.ended && r.fill(b) && !r.startsAnother(b) {
		b.add(r.pending[0], r.lexer.line)
		r.pending, r.atStart = r.pending[1:], false
	}
	if r.err != nil && (!b.begun() || !errors.Is(r.err, io.EOF)) {
		return nil, r.err
	}
	r.games++
	return b.finish()
}

// fill reports whether a token is pending, once it has read on to a line that has one.
func (r *Reader) fill(b *builder) bool {
	for gap := false; len(r.pending) == 0 && r.err == nil; gap = true {
		r.pending, r.err = r.lexer.next()
		r.atStart, r.afterGap = true, gap
		if !r.movesOnly && b.depth == 0 {
			r.pending = b.dropTitle(r.pending)
		}
	}
	return len(r.pending) > 0
}

// startsAnother reports whether the pending token belongs to the next game.
func (r *Reader) startsAnother(b *builder) bool {
	switch t := r.pending[0]; {
	case t.kind == tagToken:
		_, repeated := b.game.lookup(t.name)
		return repeated || b.inMoves
	case b.depth > 0 || b.steps == 0:
		return false
	case t.kind == numberToken:
		return t.text == "1." && (b.steps > 1 || r.atStart && b.row == 1)
	case t.kind == numericToken:
		return r.atStart && t.text == "1" && b.lettered && b.steps > 1
	}
	return r.atStart && r.startsList(b)
}

// startsList reports whether the line, which has no numbers to go by, is a new
// game: it cannot go on from the current one, and it opens one beyond doubt.
func (r *Reader) startsList(b *builder) bool {
	if r.pending[0].kind != moveToken || b.row > 0 && !r.afterGap {
		return false
	}
	going := 0
	if b.fault == nil {
		var all bool
		if going, all = r.legalPrefix(b.game.Final()); all {
			return false
		}
	}
	enough := int(r.start.Hand[engine.White] + r.start.Hand[engine.Black])
	switch final := b.game.Final(); {
	case r.afterGap:
		enough = 2
	case final.Hand == [2]uint8{} || r.rules.Status(final) != engine.InPlay:
		enough = 3
	}
	opening, _ := r.legalPrefix(r.start)
	return opening > going && opening >= enough
}

// legalPrefix counts the moves of the line that can be played from p, and reports whether that is all.
func (r *Reader) legalPrefix(p engine.Position) (n int, all bool) {
	line := r.pending
	if i := slices.IndexFunc(line, func(t token) bool { return t.kind == openToken || t.kind == resultToken }); i >= 0 {
		line = line[:i]
	}
	for _, t := range line {
		if t.kind == moveToken {
			var err error
			if p, err = r.rules.Play(p, t.move); err != nil {
				return n, false
			}
			n++
		}
	}
	return n, true
}

// ParseMoves plays the moves of one game from start, in any notation that a
// [Reader] takes, and returns the position that they lead to. It may have a
// capture owed. Text with no moves gives start.
func ParseMoves(rules engine.Rules, start engine.Position, text string) (engine.Position, error) {
	r := NewReader(strings.NewReader(text), rules, start)
	r.movesOnly = !strings.Contains(text, "\n")
	r.numeric = r.movesOnly && !strings.ContainsAny(strings.ToLower(text), "abcdefg(")
	g, err := r.Next()
	var fault *Error
	switch {
	case errors.Is(err, io.EOF) && (r.movesOnly || strings.TrimSpace(text) == ""):
		return start, nil
	case errors.Is(err, io.EOF):
		return start, ErrNoGame
	case errors.As(err, &fault) && r.movesOnly:
		return start, fault.cause()
	case err != nil:
		return start, err
	}
	if _, err := r.Next(); !errors.Is(err, io.EOF) {
		return start, fmt.Errorf("more follows the game's %d plies: give the moves of one game", len(g.Turns))
	}
	return g.Final(), nil
}

// ErrNoGame is for callers to report input in which a [Reader] found no game.
var ErrNoGame = errors.New(`no game found: give PGN, a PlayOK or GoldToken record, or a list of moves such as "d6 d2 f4"`)
