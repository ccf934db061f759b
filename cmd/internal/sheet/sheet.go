// Package sheet lays puzzles out for printing on both sides of the paper, each solution behind its puzzle.
package sheet

import (
	_ "embed" // for the page
	"html/template"
	"io"
	"slices"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db/diagram"
	"morris/db/puzzle"
	"morris/engine"
)

//go:embed sheet.html
var source string

var page = template.Must(template.New("sheet").Parse(source))

// perPage is the number of cards for which sheet.html has room.
const perPage = 6

// A card is one puzzle, front and back.
type card struct {
	puzzle.Puzzle
	Number          int
	Board, Solved   template.HTML
	Solution, Ideas string
	Rest            []string // of the line
}

// Write writes a page of HTML that needs no other file. The puzzles must have the same rules, and there must be some.
func Write(w io.Writer, puzzles []puzzle.Puzzle) error {
	cards := make([]card, len(puzzles))
	for i, p := range puzzles {
		cards[i] = newCard(i+1, p)
	}
	return page.Execute(w, struct {
		Rules  engine.Rules
		Leaves [][]card
	}{puzzles[0].Rules, slices.Collect(slices.Chunk(cards, perPage))})
}

func newCard(number int, p puzzle.Puzzle) card {
	g := p.Record()
	rest := strings.FieldsFunc(strings.ReplaceAll(g.Variation(1), ". ", ".\u00a0"), func(r rune) bool { return r == ' ' }) // a number stays with its move
	if len(rest) > 0 && !g.Outcome().Over {
		rest = append(rest, "…")
	}
	return card{
		Puzzle: p, Number: number,
		Board:    template.HTML(diagram.Diagram{Rules: p.Rules, Position: p.Position}.SVG()),
		Solved:   template.HTML(diagram.Diagram{Rules: p.Rules, Position: p.Position, Line: p.Line[:1]}.SVG()),
		Solution: g.Label(0) + " " + p.Line[0].String(), Rest: rest,
		Ideas: strings.ReplaceAll(strings.Join(wire.Texts(p.Themes), ", "), "-", " "),
	}
}
