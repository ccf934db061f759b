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

	"morris/engine"
)

// ReadList yields the entries of a list that has one to a line: a position, as a game
// that starts there, or moves. Diagrams and the rows of a table are positions too.
// It skips blank lines, headings, and whatever follows a "#".
// Its errors are those of [Read], but an empty list is none, and it goes on after a line that is too long.
func ReadList(ctx context.Context, in io.Reader, opts Options) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		l := list{reader: newReader(ctx, in, opts)}
		lines := l.lexer.lines
		for lines.scan() {
			if g, err := l.game(); (g != nil || err != nil) && !yield(g, err) {
				return
			}
		}
		if !errors.Is(lines.err, io.EOF) {
			yield(nil, lines.err)
		}
	}
}

// A Row is what one line of a list holds.
type Row struct {
	// Position is the one given, or the one to which the moves lead.
	Position engine.Position
	// Empty is set for a line that [ReadList] skips, and for all of a diagram but its first line.
	Empty bool
	// Warnings are those of a [Game].
	Warnings []string
}

// ReadRows is [ReadList] for a caller that needs only the positions. It yields exactly one
// row or [Error] for each line, and is several times as quick for positions in plain form.
func ReadRows(ctx context.Context, in io.Reader, opts Options) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		l := list{reader: newReader(ctx, in, opts)}
		lines := l.lexer.lines
		for lines.scan() {
			if !yield(l.row()) {
				return
			}
			for range lines.taken - lines.number {
				if !yield(Row{Empty: true}, nil) {
					return
				}
			}
		}
		if !errors.Is(lines.err, io.EOF) {
			yield(Row{}, lines.err)
		}
	}
}

// A list is what the lines of one have said so far.
type list struct {
	*reader
	entries int
	titles  []string // to be reported with the next entry
	table   columns
}

// row reads the latest line.
func (l *list) row() (Row, error) {
	// A line that starts with a board, outside a table, needs no game unless it has a fault.
	text := l.lexer.text
	if len(text) > engine.Points && strings.Trim(text[:engine.Points], "WB.") == "" && !strings.Contains(text, "#") &&
		l.table.parts == nil && l.titles == nil && l.lexer.settings.fault() == nil {
		if p, err := l.Rules.ParsePositionIn(l.Order, text); err == nil {
			l.entries++
			return Row{Position: p}, nil
		}
	}
	g, err := l.game()
	if g == nil || err != nil {
		return Row{Empty: err == nil}, err
	}
	return Row{Position: g.Position(), Warnings: g.Warnings}, nil
}

// game reads the latest line. It returns neither a game nor an error if the line is to be skipped.
func (l *list) game() (*Game, error) {
	lines := l.lexer.lines
	text := withoutComment(lines.text)
	if isBlank(text) || l.table.readHeading(text) {
		return nil, nil
	}
	g, err := l.entry(l.table.pick(text))
	switch {
	case len(lines.text) > maxLineBytes:
		g, err = nil, errLongLine
	case errors.Is(err, errSetting):
		return nil, nil
	case errors.As(err, new(noEntry)) && isHeading(text) && (l.entries == 0 || strings.HasSuffix(text, ":")):
		if l.lexer.settings.readTitle(text); l.entries == 0 && len(l.titles) < maxTitles {
			l.titles = append(l.titles, fmt.Sprintf("line %d is taken for a title", lines.number))
		}
		return nil, nil
	}
	if l.entries++; err != nil {
		return g, &Error{l.entries, lines.number, err}
	}
	g.Number, g.Line, g.Warnings, l.titles = l.entries, lines.number, append(l.titles, g.Warnings...), nil
	return g, nil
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
