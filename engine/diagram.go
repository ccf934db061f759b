package engine

import (
	"bytes"
	"fmt"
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
