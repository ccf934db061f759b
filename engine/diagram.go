package engine

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Diagram draws a position on the board in ASCII, with ranks and files.
func (b Board) Diagram(p Position) string {
	const rowsPerRank, columnsPerFile = 2, 4
	place := func(point Point) (row, column int) {
		name := point.String()
		return rowsPerRank * int('7'-name[1]), columnsPerFile * int(name[0]-'a')
	}
	var canvas [6*rowsPerRank + 1][]byte
	for row := range canvas {
		canvas[row] = bytes.Repeat([]byte{' '}, 6*columnsPerFile+1)
	}
	for _, line := range b.geometry().lines {
		row, column := place(line[0])
		lastRow, lastColumn := place(line[2])
		down, across := lastRow-row, lastColumn-column
		stroke, steps := byte('/'), max(down, -down)
		switch {
		case down == 0:
			stroke, steps = '-', max(across, -across)
		case across == 0:
			stroke = '|'
		case down*across > 0:
			stroke = '\\'
		}
		for i := range steps {
			canvas[row+i*down/steps][column+i*across/steps] = stroke
		}
	}
	for point := range AllPoints.All() {
		row, column := place(point)
		canvas[row][column] = p.symbol(point)
	}
	var text strings.Builder
	for row, strokes := range canvas {
		rank := ' '
		if row%rowsPerRank == 0 {
			rank = rune('7' - row/rowsPerRank)
		}
		fmt.Fprintf(&text, "%c  %s\n", rank, strokes)
	}
	return text.String() + "   a   b   c   d   e   f   g\n"
}

// rowLengths counts the points of each rank, from the top.
var rowLengths = []int{3, 3, 3, 6, 3, 3, 3}

// readRow returns the points of a line in a diagram and the digits beside them,
// or reports that it is no such line. The letters of the files are a line with neither.
func readRow(line string) (symbols, rank string, ok bool) {
	if strings.Join(strings.Fields(line), "") == "abcdefg" {
		return "", "", true
	}
	for _, c := range strings.ReplaceAll(line, "·", ".") {
		switch {
		case strings.ContainsRune("wbo.", c):
			symbols += string(c)
		case c >= '1' && c <= '7':
			rank += string(c)
		case !strings.ContainsRune(" \t\r\n-–—|/\\`", c) && (c < '─' || c > '╿'):
			return "", "", false
		}
	}
	return symbols, rank, true
}

// isDiagram reports whether a text has several lines, of which the first could be a diagram's.
func isDiagram(text string) bool {
	first, _, more := strings.Cut(text, "\n")
	if !more {
		return false
	}
	symbols, _, ok := readRow(strings.ToLower(first))
	return ok && len(symbols) <= rowLengths[0]
}

func (r Rules) parseDiagram(_ Order, text string) (p Position, err error) {
	var board string
	lines := strings.Split(strings.ToLower(text), "\n")
	for row := 0; row < len(rowLengths); lines = lines[1:] {
		if len(lines) == 0 {
			return p, fmt.Errorf("the diagram has %d of its 7 rows", row)
		}
		switch symbols, rank, ok := readRow(lines[0]); {
		case ok && symbols == "":
			continue
		case !ok || len(symbols) != rowLengths[row]:
			return p, fmt.Errorf(`the diagram's rank %d is %.40q: it must have %d of W, B and "."`, 7-row, strings.TrimSpace(lines[0]), rowLengths[row])
		case strings.Trim(rank, fmt.Sprint(7-row)) != "":
			return p, errors.New("the diagram's ranks must run from 7 at the top to 1 at the bottom")
		default:
			board, row = board+symbols, row+1
		}
	}
	if !strings.Contains(board, ".") { // beside "." an O could be a man
		board = strings.ReplaceAll(board, "o", ".")
	}
	if p.Men, err = parseBoard(Order{}, board); err != nil {
		return p, err
	}
	return r.parseCaption(p, slices.DeleteFunc(lines, func(line string) bool {
		symbols, rank, ok := readRow(line)
		return ok && symbols+rank == ""
	}))
}

var (
	// reportStart matches the first of the sentences that query and play print below a position.
	reportStart = regexp.MustCompile(`^((white|black) (to|has) |the game is )`)
	// playLine matches a line that cannot be part of such a report: moves, or another position.
	playLine = regexp.MustCompile(`^(\d|[a-g]\d|[wb.]{8})`)
)

// parseCaption completes a diagram's position from the lines below it.
func (r Rules) parseCaption(p Position, lines []string) (Position, error) {
	const help = `below a diagram comes the side to move with the hands, as in "b 6 7", or "Black to move" if they are empty`
	if len(lines) == 0 {
		return p, errors.New(help)
	}
	first, rest := strings.TrimSpace(lines[0]), lines[1:]
	if len(rest) > 0 && strings.ContainsAny(rest[0], "/") { // query's --notation repeats the position
		rest = rest[1:]
	}
	if words := plainWords(first); len(words) == 0 || len(words[0]) <= len("schwarz") {
		if err := p.parseDescription(plainWords(strings.Join(lines, " ")), true); err != nil {
			return p, fmt.Errorf("%w: %s", err, help)
		}
		return p, nil
	}
	if len(rest) > 0 && !reportStart.MatchString(strings.TrimSpace(rest[0])) || slices.ContainsFunc(rest, playLine.MatchString) {
		return p, fmt.Errorf("%.40q follows %.40q, but %s", strings.TrimSpace(rest[0]), first, help)
	}
	written, err := r.parseLine(Order{}, first)
	if err == nil && written.Men != p.Men {
		err = errors.New("the diagram and the position below it show different men")
	}
	return written, err
}
