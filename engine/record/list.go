package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"morris/engine"
)

// ReadList yields the positions of a list that has one to a line, each as a game
// that starts there. It skips blank lines, a heading, and whatever follows a "#".
// Its errors are those of [Read], but an empty list is none.
func ReadList(ctx context.Context, in io.Reader, opts Options) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		lines, count := newLines(ctx, in), 0
		var titles []string
		for lines.scan() {
			text, _, _ := strings.Cut(lines.text, "#")
			if text = strings.TrimSpace(text); isRemark(text) {
				continue
			}
			g, err := gameAt(opts.Rules, text)
			if err != nil && count == 0 && isTitle(text) {
				titles = append(titles, fmt.Sprintf("line %d is taken for a title", lines.number))
				continue
			}
			if count++; err != nil {
				err = &Error{count, lines.number, err}
			} else {
				g.Number, g.Line, g.Warnings, titles = count, lines.number, titles, nil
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

// gameAt returns a game that starts from a position.
func gameAt(rules engine.Rules, position string) (*Game, error) {
	start, err := rules.ParsePosition(position)
	if err != nil {
		return nil, err
	}
	return newGame(rules, start)
}

// isRemark recognises blank lines, the fence of a code block, and the heading of a column.
func isRemark(line string) bool {
	first, _, _ := strings.Cut(strings.ToLower(strings.NewReplacer("\t", " ", ",", " ", ";", " ", `"`, "", ":", "").Replace(line)), " ")
	return line == "" || strings.HasPrefix(line, "```") || (first == "board" || first == "position" || first == "positions") && !strings.ContainsAny(line, "./")
}

var (
	capitalisedWords = regexp.MustCompile(`^"?\p{Lu}\S*\s+\S`)
	traceOfPosition  = regexp.MustCompile(`(?i)[wb.…]{5}|[*@]|mfen|\b[a-g][1-7]\b`)
)

// isTitle recognises words that begin with a capital and cannot be a mistyped position.
func isTitle(line string) bool {
	return capitalisedWords.MatchString(line) && !traceOfPosition.MatchString(line)
}
