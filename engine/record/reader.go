package record

import (
	"errors"
	"io"

	"morris/engine"
)

// A reader finds where one game ends and the next begins, and has a builder make each.
type reader struct {
	Options
	lexer lexer

	movesOnly bool // no line is a title, and there is a game even if there are no moves
	numeric   bool // numbers are points, even with no "1." before them

	pending  []token // what is left of the current line
	atStart  bool    // none of the line has been used
	afterGap bool    // a blank line or a title precedes it
	err      error
}

func (r *reader) games(yield func(*Game, error) bool) {
	for number := 1; ; number++ {
		g, err := r.next(number)
		if errors.Is(err, io.EOF) || !yield(g, err) || err != nil && !errors.As(err, new(*Error)) {
			return
		}
	}
}

// next returns the next game, or [io.EOF] after the last.
func (r *reader) next(number int) (*Game, error) {
	g, err := newGame(r.Rules, r.start())
	if err != nil {
		return nil, err
	}
	g.Number = number
	b := &builder{game: g, numeric: r.numeric}
	for !b.ended && r.fill(b) && !r.startsAnother(b) {
		b.add(r.pending[0], r.lexer.number)
		r.pending, r.atStart = r.pending[1:], false
	}
	switch {
	case r.err != nil && !errors.Is(r.err, io.EOF):
		return nil, r.err
	case b.begun(), number == 1 && r.movesOnly:
		return b.finish()
	case number == 1:
		return nil, ErrNoGame
	}
	return nil, io.EOF
}

// fill reports whether a token is pending, once it has read on to a line that has one.
func (r *reader) fill(b *builder) bool {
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
func (r *reader) startsAnother(b *builder) bool {
	switch t := r.pending[0]; {
	case t.kind == tagToken:
		return b.inMoves || b.game.findTag(t.name) >= 0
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
func (r *reader) startsList(b *builder) bool {
	if r.pending[0].kind != moveToken || b.row > 0 && !r.afterGap {
		return false
	}
	going := 0
	if b.fault == nil {
		var all bool
		if going, all = r.legalPrefix(b.game.Position()); all {
			return false
		}
	}
	enough := int(r.start().Hand[engine.White] + r.start().Hand[engine.Black])
	switch final := b.game.Position(); {
	case r.afterGap:
		enough = 2
	case final.Hand == [2]uint8{} || r.Rules.Status(final) != engine.InPlay:
		enough = 3
	}
	opening, _ := r.legalPrefix(r.start())
	return opening > going && opening >= enough
}

// legalPrefix counts the moves of the line that can be played from p, and reports whether that is all.
func (r *reader) legalPrefix(p engine.Position) (n int, all bool) {
	for _, t := range r.pending {
		var err error
		switch t.kind {
		case openToken, resultToken:
			return n, true
		case moveToken:
			if p, err = r.Rules.Play(p, t.move); err != nil {
				return n, false
			}
			n++
		}
	}
	return n, true
}
