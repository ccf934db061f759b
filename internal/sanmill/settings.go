package sanmill

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// Settings yields each of the options that a line of text sets, with its value. It
// finds "PiecesCount = 9" as in a bug report, "piecesCount": 9 as in JSON, and the
// engine's "setoption name Pieces Count value 9", wherever they are in the line.
func Settings(line string, options []Option) iter.Seq2[Option, string] {
	return func(yield func(Option, string) bool) {
		rest := strings.ReplaceAll(strings.ReplaceAll(line, " value ", "="), ":", "=")
		for {
			key, after, found := strings.Cut(rest, "=")
			if rest = after; !found {
				return
			}
			if o, known := lastNamed(key, options); known && !yield(o, firstWord(rest)) {
				return
			}
		}
	}
}

// ErrOtherRules is in the error for a record of another game.
var ErrOtherRules = errors.New("other rules")

// Check refuses a value in a record that does not give our rules.
func (o Option) Check(value string) error {
	if o.Allows(value) {
		return nil
	}
	return fmt.Errorf("the record is of %w: it sets %s to %.30q, but here it is %v. Use a database for its rules, or leave out the setting",
		ErrOtherRules, o.Name, value, o.Value)
}

func separates(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }

// lastNamed returns the option with whose name a text ends. The longest counts, as "Fly Piece Count" also ends with "Piece Count".
func lastNamed(text string, options []Option) (option Option, found bool) {
	const longestName = 60 // with blanks between its words
	words := strings.FieldsFunc(text[max(0, len(text)-longestName):], separates)
	for i := range words {
		name := strings.Join(words[i:], "")
		if len(name) < len("MayFly") {
			break
		}
		if at := slices.IndexFunc(options, func(o Option) bool { return Names(name, o.Name) }); at >= 0 {
			return options[at], true
		}
	}
	return Option{}, false
}

func firstWord(text string) string {
	text = strings.TrimLeft(text, " \t\"'")
	if end := strings.IndexAny(text, " \t\"',;=)]}"); end >= 0 {
		text = text[:end]
	}
	return text
}
