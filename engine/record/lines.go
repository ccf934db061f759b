package record

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"morris/internal/system/textio"
)

// maxBytes bounds the text of one game, and of one line.
const maxBytes = 1 << 20

// lines reads a text line by line, in bounded memory.
type lines struct {
	ctx context.Context
	in  *bufio.Reader

	number int    // of the latest line, from 1
	text   string // of a line that is too long, only a little more than maxBytes
	err    error  // why there is no further line
}

func newLines(ctx context.Context, in io.Reader) *lines {
	if in == nil {
		in = strings.NewReader("")
	}
	return &lines{ctx: cmp.Or(ctx, context.Background()), in: bufio.NewReader(textio.NewReader(in))}
}

// scan reads the next line, and reports whether there is one.
func (l *lines) scan() bool {
	var text, part []byte
	for more := true; more && l.err == nil; {
		if l.err = l.ctx.Err(); l.err == nil {
			part, more, l.err = l.in.ReadLine()
		}
		if len(text) <= maxBytes {
			text = append(text, part...)
		}
	}
	if l.err != nil && (text == nil || !errors.Is(l.err, io.EOF)) {
		return false
	}
	l.number, l.text = l.number+1, string(text)
	return true
}
