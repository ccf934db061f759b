package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morris/internal/system/textio"
)

// columns says where the rows of a table have their position. A spreadsheet may
// have moved the columns that "morris export" wrote, or have added others.
type columns struct {
	comma rune
	parts []int // of the position, in the order of the plain form
	moves int   // to be played from it, or -1
}

var (
	namesBoard   = pattern(`board|position|fen`)
	boardHeading = pattern(`^\W*(board|positions?|fen)[^\pL\d ./]*( [^./]*)?$`)
)

// readHeading reports whether a line names columns, and if so notes where they are.
func (c *columns) readHeading(line string) bool {
	if len(line) > 1000 || !namesBoard.MatchString(line) || line[0] == '{' || traceOfPosition.MatchString(line) || couldBePoint(line) {
		return false
	}
	for _, comma := range ",;\t|" {
		names := textio.Cells(line, comma)
		find := func(wanted string) int {
			name := pattern("^(" + wanted + ")$")
			return slices.IndexFunc(names, func(cell string) bool { return name.MatchString(textio.BareName(cell)) })
		}
		if board := find("board|position|fen"); board >= 0 && len(names) > 1 {
			*c = columns{comma, []int{board}, find("moves")}
			state := []int{find("side|turn|(side)?tomove"), find("w(hite)?.*hand|.*handw(hite)?"), find("b(lack)?.*hand|.*handb(lack)?"), find("owed|capture"), find("counter")}
			// Hands under other names could be either side's. The rows are then refused, unless the board's cell has it all.
			if !slices.Contains(state[:3], -1) && board == find("board") {
				c.parts = append(c.parts, slices.DeleteFunc(state, func(column int) bool { return column < 0 })...)
			}
			return true
		}
	}
	return boardHeading.MatchString(line) && !positionCommand.MatchString(line)
}

// pick returns the position in a row, or the whole line if it is no row of the table.
func (c columns) pick(line string) string {
	if c.parts == nil {
		return line
	}
	row := textio.Cells(line, c.comma)
	if len(row) <= max(slices.Max(c.parts), c.moves, 1) {
		return line
	}
	var words []string
	for k, i := range c.parts {
		if n, err := strconv.ParseFloat(row[i], 64); err == nil && k > 0 {
			row[i] = fmt.Sprint(n) // a spreadsheet may make "3.0" of a count
		} else if k < 4 && strings.TrimSpace(row[i]) == "" {
			row[i] = "?" // or the next cell would take its place
		}
		words = append(words, row[i])
	}
	if c.moves >= 0 {
		words = append(words, "moves", row[c.moves])
	}
	return strings.Join(words, " ")
}
