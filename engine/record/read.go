package record

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"strings"

	"morris/engine"
)

// Options say what a text leaves open. The zero value reads standard games.
type Options struct {
	// Rules are those under which the moves are replayed.
	Rules engine.Rules
	// Start is where a game begins that names no position. The zero value stands for [engine.Rules.Start].
	Start engine.Position
}

func (o Options) start() engine.Position { return cmp.Or(o.Start, o.Rules.Start()) }

// Read yields the games of a text in UTF-8, UTF-16 or Windows-1252. It holds only
// one in memory, so there may be any number, each of up to 1 MiB.
//
// After an [*Error] it goes on with the game that follows. Any other error is the
// last: that of in or of ctx, or [ErrNoGame].
func Read(ctx context.Context, in io.Reader, opts Options) iter.Seq2[*Game, error] {
	return (&reader{Options: opts, lexer: lexer{lines: newLines(ctx, in)}}).games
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
			return nil, ErrManyGames
		}
		first = g
	}
	return first, nil
}

// ParseMoves is [ReadOne] for text that is known to be moves, such as the value
// of a flag. So a single line is never taken for a title, numbers on it are
// points even with no "1." before them, and it may be empty.
func ParseMoves(text string, opts Options) (*Game, error) {
	r := reader{Options: opts, lexer: lexer{lines: newLines(context.Background(), strings.NewReader(text))}}
	r.movesOnly = !strings.Contains(text, "\n") || strings.TrimSpace(text) == ""
	r.numeric = r.movesOnly && !strings.ContainsAny(strings.ToLower(text), "abcdefg(")
	g, err := only(r.games)
	if fault, ok := errors.AsType[*Error](err); ok && r.movesOnly {
		return nil, fault.Err // "game 1, line 1" would say nothing
	}
	return g, err
}
