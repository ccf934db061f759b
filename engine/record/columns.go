package record

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
)

// columns says where the rows of a table have their position. A spreadsheet may
// have moved the columns that "morris export" wrote, or have added others.
type columns struct {
	comma rune
	parts []int // of the position, in the order of the plain form
	moves int   // to be played from it, or -1
}

// readHeading reports whether a line names columns, and if so notes where they are.
func (c *columns) readHeading(line string) bool {
	const longest = 1000
	if len(line) > longest || !slices.ContainsFunc([]string{"board", "position", "fen"}, func(name string) bool {
		return strings.Contains(strings.ToLower(line), name)
	}) || strings.HasPrefix(line, "{") || traceOfPosition.MatchString(line) || traceOfPlay.MatchString(line) {
		return false
	}
	for _, comma := range ",;\t|" {
		var names []string
		for _, cell := range cells(line, comma) {
			names = append(names, bareName(cell))
		}
		find := func(wanted ...string) int {
			return slices.IndexFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
		}
		if board := find("board", "position", "fen"); board >= 0 && len(names) > 1 {
			*c = columns{comma, []int{board}, find("moves")}
			if names[board] == "board" {
				c.parts = append(c.parts, find("side"), find("whitehand"), find("blackhand"))
			}
			if slices.Contains(c.parts, -1) || len(names) > len(c.parts) && find("owed", "capture", "counter") >= 0 {
				c.parts = nil // the rows must then be plain forms as they stand
			}
			return true
		}
	}
	first, _, _ := strings.Cut(line, " ")
	return slices.Contains([]string{"board", "position", "positions", "fen"}, bareName(first)) && !strings.ContainsAny(line, "./") && !positionCommand.MatchString(line)
}

// pick returns the position in a row, or the whole line if it is no row of the table.
func (c columns) pick(line string) string {
	if c.parts == nil {
		return line
	}
	row := cells(line, c.comma)
	if len(row) <= max(slices.Max(c.parts), c.moves, 1) {
		return line
	}
	var words []string
	for _, i := range c.parts {
		words = append(words, plainNumber(row[i]))
	}
	if c.moves >= 0 {
		words = append(words, "moves", row[c.moves])
	}
	return strings.Join(words, " ")
}

// plainNumber undoes what a spreadsheet may make of a count, such as "3.0".
func plainNumber(cell string) string {
	if n, err := strconv.ParseFloat(cell, 64); err == nil {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return cell
}

// cells returns none for a line that is not CSV.
func cells(line string, comma rune) []string {
	if !strings.Contains(line, `"`) { // a csv.Reader for each of millions of rows would be slow
		return strings.Split(line, string(comma))
	}
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = comma, true
	row, _ := reader.Read()
	return row
}
