package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// A reader finds where one game ends and the next begins, and has a builder make each.
type reader struct {
	Options
	lexer

	movesOnly bool // no line is a title, and there is a game even if there are no moves
	numeric   bool // numbers are points, even with no "1." before them

	pending  []token // what is left of the current line
	atStart  bool    // none of the line has been used
	afterGap bool    // a blank line or a title precedes it
	err      error
	onLine   int // moves on the latest line that had any

	counted FirstPoint // as the games so far have numbered their points
	refused error      // the latest setting for which a game was refused
}

func newReader(ctx context.Context, in io.Reader, opts Options) *reader {
	lines := textio.NewLines(cmp.Or(ctx, context.Background()), cmp.Or(in, io.Reader(strings.NewReader(""))), maxLineBytes)
	return &reader{Options: opts, lexer: lexer{Lines: lines, settings: newSettings(opts)}, numeric: opts.namesNumbers()}
}

func (r *reader) games(yield func(*Game, error) bool) {
	var held *Game // of a "position" command, until it is known whether the next game retells it
	for number := 1; ; number++ {
		b, err := r.next(number)
		var g *Game
		if err == nil {
			g, err = b.finish()
		}
		switch {
		case held == nil:
		case err == nil && b.retells(held):
			number, g.Number = held.Number, held.Number
		case !yield(held, nil):
			return
		case err == nil && b.isBareList() && held.PositionAt(0) != g.PositionAt(0):
			g, err = nil, &Error{number, g.Line, errUnrelated}
		}
		if held = nil; err == nil && b.command && !b.ended {
			held = g
		} else if errors.Is(err, io.EOF) || !yield(g, err) || err != nil && !errors.As(err, new(*Error)) {
			return
		}
	}
}

// next returns the builder that has read the next game, or [io.EOF] after the last.
func (r *reader) next(number int) (*builder, error) {
	if err := cmp.Or(r.Rules.Validate(), r.Rules.Check(r.start())); err != nil {
		return nil, err
	}
	b := r.newBuilder(number, r.FirstPoint == FromZero || r.counted == FromZero)
	// A point numbered 0 may come late, so a twin reads the game as if one will.
	var twin *builder
	if r.FirstPoint == fromEither && !b.fromZero {
		twin = r.newBuilder(number, true)
	}
	for !b.ended && r.fill(b) && !r.startsAnother(b) {
		if twin != nil && b.numeric && b.depth == 0 && namesZero(r.pending) {
			if b, twin = twin, nil; r.counted == FromOne && b.fromZero {
				b.fail(errors.New("a point is numbered 0, but the games before were read as if points counted from 1: give --first-point"))
			}
		}
		b.add(r.pending[0], r.number)
		if b.lettered {
			twin = nil
		} else if twin != nil {
			twin.add(r.pending[0], r.number)
		}
		if err := b.checkLimits(); err != nil {
			return nil, fmt.Errorf("game %d, line %d: %w", number, b.line, err)
		}
		if b.inMoves {
			r.applySettings(b)
		}
		r.pending, r.atStart = r.pending[1:], false
	}
	return b, r.conclude(b)
}

func (r *reader) newBuilder(number int, fromZero bool) *builder {
	g := newGame(r.Rules, r.start())
	g.Number = number
	return &builder{Options: r.Options, settings: r.settings, game: g, numeric: r.numeric, fromZero: fromZero}
}

// conclude says why the builder has no game, if it has none.
func (r *reader) conclude(b *builder) error {
	if b.begun() || !errors.Is(r.settings.fault, r.refused) {
		b.line = cmp.Or(b.line, r.number)
		r.applySettings(b) // they may come after the moves
	}
	if b.usesNumbers() && b.fault == nil {
		r.counted = map[bool]FirstPoint{true: FromZero, false: FromOne}[b.fromZero]
	}
	switch first := b.game.Number == 1; {
	case r.err != nil && !errors.Is(r.err, io.EOF):
		return r.err
	case b.begun(), first && r.movesOnly:
		return nil
	case first:
		return ErrNoGame
	}
	return io.EOF
}

func (r *reader) applySettings(b *builder) {
	if r.settings.fault != nil {
		b.refuseRules(r.settings.fault)
		r.refused = r.settings.fault
	}
}

// fill reports whether a token is pending, once it has read on to a line that has one.
func (r *reader) fill(b *builder) bool {
	for gap, parted := false, false; len(r.pending) == 0 && r.err == nil; gap = true {
		if !r.scan() {
			r.err = r.Err
		} else if r.pending, r.err = r.split(r.text); r.err != nil {
			r.err = fmt.Errorf("line %d: %w", r.number, r.err)
		}
		if r.atStart, r.afterGap = true, gap; b.depth == 0 && len(r.pending) > 0 {
			r.pending = r.sift(b, r.text, r.pending)
		}
		// Rows of one or two moves may be double spaced.
		if moves := countMoves(r.pending); moves > 0 {
			r.pending[0].gap, r.onLine = parted && b.depth == 0 && max(moves, r.onLine) > 2, moves
		}
		parted = parted || strings.IndexAny(strings.TrimSpace(r.text), "#%") != 0
	}
	return len(r.pending) > 0
}

// countMoves leaves out captures that stand alone, and all that follows the start of a variation.
func countMoves(line []token) (moves int) {
	for _, t := range line {
		if t.kind == openToken {
			break
		} else if t.kind == moveToken && t.move.To != engine.NoPoint || t.kind == numericToken && !isJoint(rune(t.text[0])) {
			moves++
		}
	}
	return moves
}

// sift returns those tokens of a line that belong to games.
func (r *reader) sift(b *builder, text string, line []token) []token {
	line = joinLabels(line)
	announces := (line[0].kind == wordToken || line[0].kind == labelToken) && gameTitle.MatchString(text)
	if !r.movesOnly && b.isTitle(text, line) {
		if b.usesNumbers() && !announces && countPoints(line) > 0 {
			b.warn("line %d is taken for a title, though its number could be a point", r.number)
		}
		line = r.readTitle(text)
	}
	// A bare number before the first lettered move counts the rows.
	b.lettered = b.lettered || b.steps == 0 && hasKind(line, moveToken) && line[0].kind == numericToken
	b.checkRows(line)
	if announces {
		return slices.Insert(line, 0, token{kind: breakToken})
	}
	return line
}

// startsAnother reports whether the pending token belongs to the next game.
func (r *reader) startsAnother(b *builder) bool {
	switch t, playing := r.pending[0], b.steps > 0 || b.placed || b.command; {
	case t.kind == tagToken:
		return b.inMoves || b.game.findTag(t.name) >= 0
	case b.depth > 0 || !playing:
		return false
	case t.kind == commandToken:
		return true
	case t.kind == breakToken:
		return b.inMoves || len(b.game.Tags) == 0
	case t.kind == positionToken:
		_, follows := b.stepTo(t.text)
		return !follows && (b.steps != 1 || b.coloured == "") // "White: d7" may begin the same lists of points
	case b.steps == 0 && !b.command:
		return false
	case t.kind == numberToken:
		// Moves after a label and before "1." may be part of a title, as in "Opening: d6 d2".
		titled := b.row == 0 && b.labels != [2]string{}
		return t.text == "1." && !titled && (b.steps > 1 || r.atStart && (b.row == 1 || b.command))
	case t.kind == numericToken:
		return r.atStart && t.text == "1" && b.lettered && b.steps > 1
	}
	return r.atStart && r.startsList(b)
}

// startsList reports whether the line, which has no numbers to go by, is a new
// game: it cannot go on from the current one, and it opens one beyond doubt.
func (r *reader) startsList(b *builder) bool {
	first := r.pending[0]
	if first.kind == labelToken && len(r.pending) > 1 {
		first = r.pending[1]
	}
	if first.kind != moveToken || b.row > 0 && !r.afterGap {
		return false
	}
	going, all := r.legalPrefix(b.game.Position())
	if b.fault != nil {
		going = 0
	} else if all {
		return false
	}
	enough := int(r.start().Hand[engine.White] + r.start().Hand[engine.Black])
	switch final := b.game.Position(); {
	case r.afterGap || b.command:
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
