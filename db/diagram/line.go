package diagram

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"morris/engine"
	"morris/internal/system/svg"
)

const (
	drawnPlies   = 6 // more would hide each other
	writtenPlies = 24
	markRadius   = 16.0
	arrowColour  = "#1d5fbf"
)

// lineRows writes a line with the numbers that its plies have on the board. One move speaks for itself.
func lineRows(line []engine.Move) (rows []string) {
	if len(line) < 2 {
		return nil
	}
	var plies []string
	for i, m := range line[:min(len(line), writtenPlies)] {
		plies = append(plies, fmt.Sprint(i+1, " ", m))
	}
	for row := range slices.Chunk(plies, 3) {
		rows = append(rows, strings.Join(row, "  ·  "))
	}
	if len(line) > writtenPlies {
		rows = append(rows, fmt.Sprintf("and so on, to ply %d", len(line)))
	}
	return rows
}

func (c canvas) line(p engine.Position, line []engine.Move) {
	line = line[:min(len(line), drawnPlies)]
	for _, m := range line { // first, so that none crosses a number
		if m.From != engine.NoPoint {
			c.arrow(placeOf(m.From), placeOf(m.To))
		}
	}
	// The first number on an empty point goes in its middle, and any other beside it.
	slots := []place{{0, 0}, {30, -30}, {-30, 30}, {30, 30}, {-30, -30}, {0, -44}, {0, 44}}
	var used [engine.Points]int
	for man := range (engine.AllPoints &^ p.Empty()).All() {
		used[man]++
	}
	next := func(point engine.Point) place {
		at, slot := placeOf(point), slots[used[point]]
		used[point]++
		return place{at.x + slot.x, at.y + slot.y}
	}
	for ply, m := range line {
		number, side := strconv.Itoa(ply+1), (p.Turn+engine.Color(ply))%2
		if m.To != engine.NoPoint {
			at := next(m.To)
			c.disc(at, markRadius, colours[side])
			c.label(at, number, 22, colours[side.Other()])
		}
		for man := range m.Takes.All() {
			at := next(man)
			c.Add("rect", "x", at.x-20, "y", at.y-14, "width", 40, "height", 28, "fill", svg.Loss, "stroke", paper, "stroke-width", 2)
			c.label(at, "×"+number, 22, paper)
		}
	}
}

// arrow keeps to the right of its way, so that it hides neither a line of the board nor the move back.
func (c canvas) arrow(from, to place) {
	const aside, head = 11, 20
	tip := from.gap(to) - manRadius
	c.stroke(from.towards(to, manRadius+2, aside), from.towards(to, tip-head, aside), arrowColour, 6)
	point, left, right := from.towards(to, tip, aside), from.towards(to, tip-head, aside-9), from.towards(to, tip-head, aside+9)
	c.Add("polygon", "points", fmt.Sprintf("%.1f,%.1f %.1f,%.1f %.1f,%.1f", point.x, point.y, left.x, left.y, right.x, right.y), "fill", arrowColour)
}
