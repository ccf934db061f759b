// Package diagram draws a position as SVG, for a page or for print.
//
// Colour only repeats what a sign or a shape says, so a diagram can be read in black and white.
package diagram

import (
	"cmp"
	"fmt"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/svg"
)

// A Diagram is a position, and what to draw on it.
type Diagram struct {
	Rules    engine.Rules
	Position engine.Position
	// Moves, best first, have their values written where they lead.
	Moves []db.Move
	// Line is play from the position. Its first plies are drawn with their numbers.
	Line []engine.Move
	// Caption has short rows of text, which follow one that says whose turn it is.
	Caption []string
	// Turn, if set, takes the place of that first row, which is in English.
	Turn string
}

// Lengths in the picture, which is as wide as the board with its margins.
const (
	spacing   = 100.0 // between two files or ranks
	margin    = 70.0
	width     = 2*margin + 6*spacing
	manRadius = 26.0
	rowHeight = 38.0
)

const ink, paper = "#000", "#fff"

var colours = [2]string{engine.White: paper, engine.Black: ink}

// SVG returns the picture.
func (d Diagram) SVG() string {
	rows := slices.Concat([]string{cmp.Or(d.Turn, d.turn())}, d.Caption, lineRows(d.Line))
	c := canvas{svg.New(width, width+rowHeight*float64(len(rows))+10, d.Position.String())}
	end := c.Group("text-anchor", "middle")
	c.board(d.Rules.Board, d.Position)
	c.values(d.Rules, d.Position, d.Moves)
	c.line(d.Position, d.Line)
	for i, row := range rows {
		c.Text(width/2, width+rowHeight*float64(i)+30, row, "font-size", 27)
	}
	end()
	return c.String()
}

// turn says what the board does not show of the position.
func (d Diagram) turn() string {
	p := d.Position
	switch status := d.Rules.Status(p); {
	case status.Lost():
		return fmt.Sprintf("%v has lost: %v.", p.Turn, status)
	case status != engine.InPlay:
		return fmt.Sprintf("The game is drawn: %v.", status)
	}
	task := [...]string{"move", "capture", "capture twice"}[p.Owed]
	if d.Rules.Moves(p)[0] == engine.Pass() {
		task = "pass"
	}
	text := fmt.Sprintf("%v to %s.", p.Turn, task)
	if p.Hand != [2]uint8{} {
		text += fmt.Sprintf(" In hand: White %d, Black %d.", p.Hand[engine.White], p.Hand[engine.Black])
	}
	return text
}

type canvas struct{ *svg.Picture }

func (c canvas) board(b engine.Board, p engine.Position) {
	for _, line := range b.Lines() {
		c.stroke(placeOf(line[0]), placeOf(line[2]), ink, 3)
	}
	for i := range 7 {
		at := margin + spacing*float64(i)
		c.label(place{at, width - 18}, "abcdefg"[i:i+1], 24, "#555")
		c.label(place{16, at}, "7654321"[i:i+1], 24, "#555")
	}
	for point := range p.Empty().All() {
		c.disc(placeOf(point), 5, ink)
	}
	for side, men := range p.Men {
		for man := range men.All() {
			c.disc(placeOf(man), manRadius, colours[side])
		}
	}
}

func (c canvas) stroke(from, to place, colour string, thickness int) {
	c.Add("line", "x1", from.x, "y1", from.y, "x2", to.x, "y2", to.y, "stroke", colour, "stroke-width", thickness, "stroke-linecap", "round")
}

func (c canvas) disc(at place, radius float64, colour string) {
	c.Add("circle", "cx", at.x, "cy", at.y, "r", radius, "fill", colour, "stroke", ink, "stroke-width", 3)
}

// label centres text on a place by its size, since some programs ignore the attribute for that.
func (c canvas) label(at place, text string, size float64, colour string) {
	c.Text(at.x, at.y+0.35*size, text, "font-size", size, "fill", colour)
}
