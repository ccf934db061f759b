package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// ReadList yields the entries of a list that has one to a line: a position, as a game
// that starts there, or moves. Diagrams and the rows of a table are positions too.
// It skips blank lines, headings, and whatever follows a "#".
// Its errors are those of [Read], but an empty list is none, and it goes on after a line that is too long.
func ReadList(ctx context.Context, in io.Reader, opts Options) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		r := newReader(ctx, in, opts)
		lines, count := r.lexer.lines, 0
		var (
			titles []string
			table  columns
		)
		for lines.scan() {
			text := withoutComment(lines.text)
			if isBlank(text) || table.readHeading(text) {
				continue
			}
			g, err := r.entry(table.pick(text))
			switch {
			case len(lines.text) > maxLineBytes:
				g, err = nil, errLongLine
			case errors.Is(err, errSetting):
				continue
			case errors.As(err, new(noEntry)) && isHeading(text) && (count == 0 || strings.HasSuffix(text, ":")):
				if r.lexer.settings.readTitle(text); count == 0 && len(titles) < maxTitles {
					titles = append(titles, fmt.Sprintf("line %d is taken for a title", lines.number))
				}
				continue
			}
			if count++; err != nil {
				err = &Error{count, lines.number, err}
			} else {
				g.Number, g.Line, g.Warnings, titles = count, lines.number, append(titles, g.Warnings...), nil
			}
			if !yield(g, err) {
				return
			}
		}
		if !errors.Is(lines.err, io.EOF) {
			yield(nil, lines.err)
		}
	}
}

// maxTitles is the most titles that are reported.
const maxTitles = 10

// isBlank also recognises a rule, a table's empty row, the fence of a code block, and Excel's line that names the delimiter.
func isBlank(line string) bool {
	return strings.Trim(line, " \t,;|\"-=") == "" || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "sep=")
}

func withoutComment(line string) string {
	if line = strings.TrimSpace(line); !strings.HasPrefix(line, "{") {
		line, _, _ = strings.Cut(line, "#")
	}
	return strings.TrimSpace(line)
}

// A noEntry is the fault of text that is no position, and has no move in it either.
type noEntry struct{ error }

var errSetting = errors.New("it is a setting, and no position")

// entry reads a position, or else one line of moves.
func (r *reader) entry(text string) (*Game, error) {
	settings := r.lexer.settings
	g, notPosition := r.gameAt(text)
	if notPosition == nil && settings.fault() == nil {
		return g, nil
	}
	line, err := r.lexer.only(text)
	if err != nil {
		return nil, err
	}
	switch numbers := countPoints(line); {
	case settings.fault() != nil:
		return nil, settings.fault()
	case r.lexer.setsOption && !hasKind(line, moveToken, positionToken):
		return nil, errSetting
	case hasKind(line, positionToken, commandToken):
	case len(line) > 0 && line[0].kind == sideToken: // lists of points, with a fault
		return nil, notPosition
	case hasKind(line, moveToken, faultToken):
	case numbers == 0 || numbers == 1 && !r.namesNumbers() && !hasKind(line, numberToken) || slices.ContainsFunc(line[:1], isWord):
		return nil, noEntry{notPosition}
	}
	r.movesOnly, r.numeric, r.err = true, !hasKind(line, moveToken), io.EOF
	r.pending, r.atStart = r.sift(&builder{}, text, line), true
	return withoutPlace(only(r.games))
}

func isWord(t token) bool { return t.kind == wordToken }

var (
	capitalisedWords = regexp.MustCompile(`^"?\p{Lu}\S*\s+\S`)
	traceOfPosition  = regexp.MustCompile(`(?i)[wb.…]{5}|[*@]|mfen`)
)

// isHeading recognises words that begin with a capital and cannot be a mistyped position.
func isHeading(line string) bool {
	return capitalisedWords.MatchString(line) && !traceOfPosition.MatchString(line) && !traceOfPlay.MatchString(line)
}
