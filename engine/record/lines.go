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

// lines reads a text line by line, in bounded memory. A diagram counts as one line.
type lines struct {
	ctx context.Context
	in  *bufio.Reader

	number int    // of the latest line, from 1
	text   string // of a line that is too long, only a little more than maxLineBytes
	err    error  // why there is no line beyond those ahead

	ahead   []string // read, but not yet taken
	taken   int
	midLine bool // the rest of a line that is too long is still to be skipped
}

func newLines(ctx context.Context, in io.Reader) *lines {
	if in == nil {
		in = strings.NewReader("")
	}
	return &lines{ctx: cmp.Or(ctx, context.Background()), in: bufio.NewReader(textio.NewReader(in))}
}

// scan goes to the next line, and reports whether there is one.
func (l *lines) scan() bool {
	text, ok := l.peek(0)
	if !ok {
		return false
	}
	if l.number = l.taken + 1; startsDiagram(text) {
		l.text = l.takeDiagram()
	} else {
		l.text = l.take()
	}
	return true
}

// take removes the line that peek(0) has returned.
func (l *lines) take() (text string) {
	text, l.ahead, l.taken = l.ahead[0], l.ahead[1:], l.taken+1
	return text
}

// peek returns the line after so many that are yet to be taken, if there is one.
func (l *lines) peek(i int) (text string, ok bool) {
	for len(l.ahead) <= i && l.err == nil {
		l.read()
	}
	if len(l.ahead) <= i {
		return "", false
	}
	return l.ahead[i], true
}

// read stops early in a line that is too long, which may have no end at all.
func (l *lines) read() {
	var text []byte
	skipping := l.midLine
	for more := true; more && len(text) <= maxLineBytes; l.midLine = more {
		var part []byte
		if l.err = l.ctx.Err(); l.err == nil {
			part, more, l.err = l.in.ReadLine()
		}
		if more = more && l.err == nil; !skipping {
			text = append(text, part...)
		}
	}
	if !skipping && (l.err == nil || text != nil && errors.Is(l.err, io.EOF)) {
		l.ahead = append(l.ahead, string(text))
	}
}
