package textio

import (
	"strings"
	"unicode"
)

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
