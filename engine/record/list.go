package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"morris/engine"
)

// ReadList yields the entries of a list that has one to a line: a position, as a game
// that starts there, or moves. Diagrams and the rows of a table are positions too.
// It skips blank lines, headings, and whatever follows a "#".
// Its errors are those of [Read], but an empty list is none, and it goes on after a line that is too long.
func ReadList(ctx context.Context, in io.Reader, opts Options) iter.Seq2[*Game, error] {
	return readLines(ctx, in, opts, func(l *list, yield func(*Game, error) bool) bool {
		g, err := l.game()
		return g == nil && err == nil || yield(g, err)
	})
}

// readLines calls read for each entry of a list, while it returns true.
func readLines[T any](ctx context.Context, in io.Reader, opts Options, read func(*list, func(T, error) bool) bool) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		l := &list{reader: newReader(ctx, in, opts)}
		for l.scan() {
			if !read(l, yield) {
				return
			}
		}
		if !errors.Is(l.Err, io.EOF) {
			yield(*new(T), l.Err)
		}
	}
}

// A Row is what one line of a list holds.
type Row struct {
	// Position is the one given, or the one to which the moves lead.
	Position engine.Position
	// Start is the position before any moves.
	Start engine.Position
	// Empty is set for a line that [ReadList] skips, and for all of a position but its first line.
	Empty bool
	// Warnings are those of a [Game].
	Warnings []string
}

// ReadRows is [ReadList] for a caller that needs only the positions. It yields exactly one
// row or [Error] for each line, and is several times as quick for positions in plain form.
func ReadRows(ctx context.Context, in io.Reader, opts Options) iter.Seq2[Row, error] {
	return readLines(ctx, in, opts, func(l *list, yield func(Row, error) bool) bool {
		more := yield(l.row())
		for line := l.number; more && line < l.Taken; line++ {
			more = yield(Row{Empty: true}, nil)
		}
		return more
	})
}

// A list is what the lines of one have said so far.
type list struct {
	*reader
	entries int
	titles  []string // to be reported with the next entry
	doubt   error    // of a title that may give a side or the men, as positions do for themselves, but moves do not
	table   columns
}

// row reads the latest line.
func (l *list) row() (Row, error) {
	// A line that starts with a board, outside a table, needs no game unless it has a fault.
	text := l.text
	if len(text) > engine.Points && strings.Trim(text[:engine.Points], "WB.") == "" && !strings.Contains(text, "#") &&
		l.table.parts == nil && l.titles == nil && l.settings.fault == nil {
		if p, err := l.Rules.ParsePositionIn(l.Order, text); err == nil {
			l.entries++
			return Row{Position: p, Start: p}, nil
		}
	}
	g, err := l.game()
	if g == nil || err != nil {
		return Row{Empty: err == nil}, err
	}
	return Row{Position: g.Position(), Start: g.PositionAt(0), Warnings: g.Warnings}, nil
}

// game reads the latest line. It returns neither a game nor an error if the line is to be skipped.
func (l *list) game() (*Game, error) {
	text := strings.TrimSpace(l.text)
	if before, _, _ := strings.Cut(text, "#"); !strings.HasPrefix(text, "{") {
		text = strings.TrimSpace(before)
	}
	if isBlank(text) || l.table.readHeading(text) {
		return nil, nil
	}
	g, err := l.entry(l.table.pick(text))
	switch {
	case len(l.text) > maxLineBytes:
		g, err = nil, errLongLine
	case errors.Is(err, errSetting):
		return nil, nil
	case errors.As(err, new(noEntry)) && isHeading(text) && (l.entries == 0 || strings.HasSuffix(text, ":")):
		if title := menCount.ReplaceAllString(text, ""); l.readTitle(title) != nil || title != text {
			l.doubt = sideError(text)
		}
		if l.entries == 0 && len(l.titles) < maxWarnings {
			l.titles = append(l.titles, fmt.Sprintf("line %d is taken for a title", l.number))
		}
		return nil, nil
	case err == nil && g.Plies() > 0 && g.PositionAt(0) == l.start():
		err = l.doubt
	}
	if l.entries++; err != nil {
		return nil, &Error{l.entries, l.number, err}
	}
	g.Number, g.Line, g.Warnings, l.titles = l.entries, l.number, append(l.titles, g.Warnings...), nil
	return g, nil
}

// isBlank also recognises a rule, a table's empty row, the fence of a code block, and Excel's line that names the delimiter.
func isBlank(line string) bool {
	return strings.Trim(line, " \t,;|\"-=") == "" || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "sep=")
}

// A noEntry is the fault of text that is no position, and has no move in it either.
type noEntry struct{ error }

var errSetting = errors.New("it is a setting, and no position")

// entry reads a position, or else one line of moves.
func (r *reader) entry(text string) (*Game, error) {
	g, notPosition := r.gameAt(text)
	if notPosition == nil && r.settings.fault == nil {
		return g, nil
	}
	r.alone, r.inList = true, false
	line, err := r.split(text)
	switch numbers := countPoints(line); {
	case err != nil || r.settings.fault != nil:
		return nil, cmp.Or(err, r.settings.fault)
	case r.setsOption && !hasKind(line, moveToken, positionToken):
		return nil, errSetting
	case hasKind(line, positionToken, commandToken):
	case len(line) > 0 && line[0].kind == sideToken && couldBePoint(text): // lists of points, with a fault
		return nil, notPosition
	case hasKind(line, moveToken, faultToken):
	case numbers == 0 || numbers == 1 && !r.namesNumbers() && !hasKind(line, numberToken) || line[0].kind == wordToken || line[0].kind == sideToken:
		return nil, noEntry{notPosition}
	}
	r.movesOnly, r.numeric, r.err = true, !hasKind(line, moveToken), io.EOF
	r.pending, r.atStart = r.sift(&builder{}, text, line), true
	return withoutPlace(only(r.games))
}

var (
	capitalisedWords = pattern(`^"?(?-i:\p{Lu})\S*\s+\S`)
	traceOfPosition  = pattern(`[wb.…]{5}|[*@]|mfen`)
)

// isHeading recognises words that begin with a capital and cannot be a mistyped position.
func isHeading(line string) bool {
	return capitalisedWords.MatchString(line) && !traceOfPosition.MatchString(line) && !couldBePoint(line)
}
