// Package textio reads text as people really save it.
package textio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// NewReader returns the text of r as valid UTF-8 with "\n" for each line end.
//
// It decodes UTF-16, with or without a byte order mark, and takes a byte that is
// not UTF-8 for Windows-1252. Unusual spaces become blanks, and invisible marks
// are dropped. It never waits for input beyond a line end, so it also suits a dialogue.
func NewReader(r io.Reader) io.Reader { return &reader{source: bufio.NewReader(r)} }

type reader struct {
	source  *bufio.Reader
	decode  func() (rune, error) // nil until the encoding is known
	afterCR bool
	clean   []byte // decoded but not yet read
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	for r.err == nil && len(r.clean) < len(p) && !r.wouldWait() {
		r.err = r.advance()
	}
	if len(r.clean) == 0 {
		return 0, r.err
	}
	n := copy(p, r.clean)
	r.clean = append(r.clean[:0], r.clean[n:]...)
	return n, nil
}

// wouldWait reports whether there is text to hand over, and more would have to be waited for.
func (r *reader) wouldWait() bool { return len(r.clean) > 0 && r.source.Buffered() == 0 }

// advance cleans one character.
func (r *reader) advance() error {
	if r.decode == nil {
		if err := r.detect(); err != nil {
			return err
		}
	}
	c, err := r.decode()
	if err != nil {
		return err
	}
	afterCR := r.afterCR
	r.afterCR = c == '\r'
	switch c {
	case '\n':
		if afterCR {
			return nil
		}
	case '\r', '\f', '\u0085', '\u2028', '\u2029':
		c = '\n'
	case '\uFEFF', '\u200B', '\u200E', '\u200F', '\u2060', '\u00AD', '\x1A': // the last ends a DOS file
		return nil
	default:
		if c >= utf8.RuneSelf && unicode.Is(unicode.Zs, c) {
			c = ' '
		}
	}
	r.clean = utf8.AppendRune(r.clean, c)
	return nil
}

// detect tells the encoding from the first two bytes.
func (r *reader) detect() error {
	head, err := r.source.Peek(1)
	if err != nil {
		return err
	}
	r.decode = r.decodeUTF8
	if head[0] == '\n' && r.source.Buffered() == 1 {
		return nil // someone has pressed Enter, and is waiting
	}
	switch head, err = r.source.Peek(2); {
	case errors.Is(err, io.EOF):
	case err != nil:
		return err
	case string(head) == "\xFF\xFE", head[0] != 0 && head[1] == 0:
		r.decode = func() (rune, error) { return r.decodeUTF16(binary.LittleEndian) }
	case string(head) == "\xFE\xFF", head[0] == 0 && head[1] != 0:
		r.decode = func() (rune, error) { return r.decodeUTF16(binary.BigEndian) }
	}
	return nil
}

func (r *reader) decodeUTF8() (rune, error) {
	c, size, err := r.source.ReadRune()
	if c != utf8.RuneError || size != 1 {
		return c, err
	}
	if err := r.source.UnreadRune(); err != nil {
		return 0, err
	}
	b, err := r.source.ReadByte()
	return charmap.Windows1252.DecodeByte(b), err
}

func (r *reader) decodeUTF16(order binary.ByteOrder) (rune, error) {
	units, err := r.source.Peek(2)
	if len(units) == 1 && errors.Is(err, io.EOF) {
		return 0, errors.New("the UTF-16 text ends in the middle of a character")
	}
	if err != nil {
		return 0, err
	}
	c, size := rune(order.Uint16(units)), 2
	if utf16.IsSurrogate(c) {
		if units, err = r.source.Peek(4); err == nil {
			if pair := utf16.DecodeRune(c, rune(order.Uint16(units[2:]))); pair != utf8.RuneError {
				c, size = pair, 4
			}
		}
	}
	_, err = r.source.Discard(size)
	return c, err
}
