package record

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// Options say what a text leaves open. The zero value reads standard games.
type Options struct {
	// Rules are those under which the moves are replayed.
	Rules engine.Rules
	// Start is where a game begins that names no position. The zero value stands for [engine.Rules.Start].
	Start engine.Position
	// Order is that of the points on plain boards and in numbered moves.
	Order engine.Order
	// FirstPoint says which number the first of them has.
	FirstPoint FirstPoint
}

// A FirstPoint says where the numbers of the points begin. With the zero value they count from 0 if a 0 occurs, and else from 1.
type FirstPoint uint8

// The choices of a [FirstPoint].
const (
	fromEither FirstPoint = iota
	FromZero
	FromOne
)

// namesNumbers reports whether the user has said how points are numbered, and so that they are.
func (o Options) namesNumbers() bool { return o.Order != engine.Order{} || o.FirstPoint != fromEither }

func (o Options) start() engine.Position { return cmp.Or(o.Start, o.Rules.Start()) }

// Read yields the games of a text in UTF-8, UTF-16 or Windows-1252. It holds only
// one in memory, so there may be any number, each of up to 100,000 plies and 16 MiB.
//
// After an [*Error] it goes on with the game that follows. Any other error is the
// last: that of in or of ctx, [ErrNoGame] or [ErrTooLong].
func Read(ctx context.Context, in io.Reader, opts Options) iter.Seq2[*Game, error] {
	return newReader(ctx, in, opts).games
}

// ReadOne reads a text that must hold exactly one game.
func ReadOne(ctx context.Context, in io.Reader, opts Options) (*Game, error) {
	return only(Read(ctx, in, opts))
}

func only(games iter.Seq2[*Game, error]) (first *Game, err error) {
	for g, err := range games {
		if err != nil && (first == nil || !errors.As(err, new(*Error))) {
			return nil, err
		}
		if first != nil {
			return nil, errors.New("there is more than one game: give only one")
		}
		first = g
	}
	return first, nil
}

// ParseMoves is [ReadOne] for text that is known to be moves, such as the value
// of a flag. So a single line is never taken for a title, numbers on it are
// points even with no "1." before them, and it may be empty.
func ParseMoves(text string, opts Options) (*Game, error) {
	r := newReader(context.Background(), strings.NewReader(text), opts)
	if strings.Contains(text, "\n") && strings.TrimSpace(text) != "" {
		return only(r.games)
	}
	r.movesOnly, r.numeric = true, r.numeric || !strings.ContainsAny(strings.ReplaceAll(strings.ToLower(text), "pass", ""), "abcdefg(")
	return withoutPlace(only(r.games))
}

// Parse reads a text that is either a position, as a game that starts there, or one game.
func Parse(text string, opts Options) (*Game, error) {
	clean, _ := io.ReadAll(textio.NewReader(strings.NewReader(text))) // a string cannot fail to be read
	text = strings.TrimSpace(string(clean))
	r := newReader(context.Background(), strings.NewReader(text), opts)
	if !strings.Contains(text, "\n") {
		r.scan()
		return r.entry(text)
	}
	g, notPosition := opts.gameAt(text)
	if notPosition == nil {
		return g, nil
	}
	g, err := only(r.games)
	if errors.Is(err, ErrNoGame) {
		return nil, notPosition
	}
	return g, err
}

// withoutPlace is for a single line, where "game 1, line 1" would say nothing.
func withoutPlace(g *Game, err error) (*Game, error) {
	if fault, ok := errors.AsType[*Error](err); ok {
		return nil, fault.Err
	}
	return g, err
}
