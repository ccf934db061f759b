package census

import (
	"morris/db"
	"morris/internal/system/svg"
)

// This file has what the two plots share. Lengths are in pixels.

const (
	width     = 900.0
	margin    = 24.0
	headerEnd = 100.0
	ink       = "#222"
	faint     = "#666"
)

// colours differ in lightness too, for readers who do not tell red from green, and for printers.
var colours = map[db.Result]string{db.Win: svg.Win, db.Draw: "#d5dbe2", db.Loss: "#e2674a"}

// begin starts a plot with its title, a line that explains it, and the key to some results.
func begin(height float64, title, explanation string, results ...db.Result) *svg.Picture {
	p := svg.New(width, height, title)
	p.Text(margin, 34, title, "font-size", 18, "font-weight", "bold", "fill", ink)
	p.Text(margin, 56, explanation, "font-size", 13, "fill", faint)
	for i, r := range results {
		x := margin + 150*float64(i)
		p.Add("rect", "x", x, "y", 69, "width", 14, "height", 14, "fill", colours[r])
		p.Text(x+20, 81, map[db.Result]string{db.Win: "the mover wins", db.Draw: "drawn", db.Loss: "the mover loses"}[r], "font-size", 13, "fill", ink)
	}
	return p
}

func heading(p *svg.Picture, x, y float64, text string) {
	p.Text(x, y, text, "font-size", 13, "font-weight", "bold", "fill", ink)
}

// label writes a small text that has its start, its middle or its end at x.
func label(p *svg.Picture, x, y float64, anchor, text string) {
	p.Text(x, y, text, "font-size", 11, "text-anchor", anchor, "fill", faint)
}
