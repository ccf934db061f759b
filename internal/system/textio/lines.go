package textio

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode"
)

// Lines reads the text of [NewReader] line by line, in bounded memory, and lets its caller look ahead.
type Lines struct {
	Taken int   // lines so far
	Err   error // why there is no line beyond those ahead

	ctx     context.Context
	in      *bufio.Reader
	longest int
	ahead   []string // read, but not yet taken
	midLine bool     // the rest of a line that is too long is still to be skipped
}

// NewLines cuts a line short once it has more than so many bytes, as it may have no end at all.
func NewLines(ctx context.Context, in io.Reader, longest int) *Lines {
	return &Lines{ctx: ctx, in: bufio.NewReader(NewReader(in)), longest: longest}
}

// Peek returns the line after so many that are yet to be taken, if there is one.
func (l *Lines) Peek(i int) (text string, ok bool) {
	for len(l.ahead) <= i && l.Err == nil {
		l.read()
	}
	if len(l.ahead) <= i {
		return "", false
	}
	return l.ahead[i], true
}

// More reports whether there is a line to take.
func (l *Lines) More() bool {
	_, ok := l.Peek(0)
	return ok
}

// Take removes the next line, once More or Peek has found it.
func (l *Lines) Take() (text string) {
	text, l.ahead, l.Taken = l.ahead[0], l.ahead[1:], l.Taken+1
	return text
}

// Replace changes the line that Peek(0) has returned, for a caller that has used a part of it.
func (l *Lines) Replace(text string) { l.ahead[0] = text }

func (l *Lines) read() {
	var text []byte
	skipping := l.midLine
	for more := true; more && len(text) <= l.longest; l.midLine = more {
		var part []byte
		if l.Err = l.ctx.Err(); l.Err == nil {
			part, more, l.Err = l.in.ReadLine()
		}
		if more = more && l.Err == nil; !skipping {
			text = append(text, part...)
		}
	}
	if !skipping && (l.Err == nil || text != nil && errors.Is(l.Err, io.EOF)) {
		l.ahead = append(l.ahead, string(text))
	}
}

// Cells cuts a row of CSV into its cells. It returns none for a line that is not CSV.
func Cells(line string, comma rune) []string {
	if !strings.Contains(line, `"`) { // a csv.Reader for each of millions of rows would be slow
		return strings.Split(line, string(comma))
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = comma, true
	row, _ := reader.Read()
	return row
}

// Words returns the runs of letters and digits in a text, in lower case.
func Words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// BareName runs those together, so that "White hand" and "white_hand" are alike.
func BareName(name string) string { return strings.Join(Words(name), "") }
