// Package textio reads text as people really save it, and makes it safe to show.
package textio

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// NewReader returns the text of r, which is UTF-8, UTF-16 or Windows-1252, as
// valid UTF-8 with "\n" for each line end. Unusual spaces become blanks, and
// invisible marks are dropped. It never waits for input beyond a line end, so it
// also suits a dialogue.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(transform.NewReader(r, new(decoder)), new(cleaner))
}

// A decoder is BOMOverride, but for the two kinds of input that it would get wrong.
type decoder struct{ transform.Transformer }

func (d *decoder) Reset() { d.Transformer = nil }

func (d *decoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	switch zero := bytes.IndexByte(src[:min(2, len(src))], 0); {
	case d.Transformer != nil:
	case len(src) > 1 && zero >= 0: // UTF-16 with no mark: its first character's high byte is 0
		order := [2]encoding.Endianness{encoding.BigEndian, encoding.LittleEndian}[zero]
		d.Transformer = encoding.UTF16(order, encoding.IgnoreBOM).NewDecoder()
	case len(src) > 2 || atEOF:
		d.Transformer = encoding.BOMOverride(transform.Nop)
	case bytes.ContainsAny(src, "\r\n"): // BOMOverride would wait for a third byte, and a typist for an answer
		d.Transformer = transform.Nop
	default:
		return 0, 0, transform.ErrShortSrc
	}
	return d.Transformer.Transform(dst, src, atEOF)
}

// A cleaner takes a byte that is not UTF-8 for Windows-1252, and gives line ends and spaces one form.
type cleaner struct {
	transform.NopResetter
	last rune
}

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		if !atEOF && !utf8.FullRune(src[nSrc:]) {
			return nDst, nSrc, transform.ErrShortSrc
		}
		char, size := utf8.DecodeRune(src[nSrc:])
		if char == utf8.RuneError && size == 1 {
			char = charmap.Windows1252.DecodeByte(src[nSrc])
		}
		if plain, keep := plainForm(char); keep && (char != '\n' || c.last != '\r') {
			nDst += utf8.EncodeRune(dst[nDst:], plain)
		}
		nSrc, c.last = nSrc+size, char
	}
	return nDst, nSrc, nil
}

func plainForm(char rune) (plain rune, keep bool) {
	switch char {
	case '\r', '\f', '\u0085', '\u2028', '\u2029':
		return '\n', true
	case '\uFEFF', '\u200B', '\u200E', '\u200F', '\u2060', '\u00AD', '\x1A': // the last ends a DOS file
		return 0, false
	}
	if char >= utf8.RuneSelf && unicode.Is(unicode.Zs, char) {
		return ' ', true
	}
	return char, true
}

var typography = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "→", "-", "×", "x", "…", "...", "½", "1/2",
	"、", ",", "。", ".", "；", ",", "【", "(", "】", ")", "［", "(", "］", ")", "｛", "(", "｝", ")")

// ASCIISigns undoes what word processors and East Asian keyboards make of signs, letters and digits.
func ASCIISigns(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
		return text
	}
	return width.Fold.String(typography.Replace(text))
}

// Printable makes a user's text safe for one line of a terminal, which would
// obey control characters and the marks that reverse the direction of writing.
func Printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) {
			return ' '
		}
		return c
	}, text)
}
