// Package sheet lays puzzles out for printing on both sides of the paper, each solution behind its puzzle.
package sheet

import (
	_ "embed" // for the page
	"html/template"
	"io"
	"slices"
	"strings"

	"morris/db/diagram"
	"morris/db/puzzle"
	"morris/engine"
)

//go:embed sheet.html
var source string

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
	page, err := template.New("sheet").Parse(source)
	if err != nil {
		return err
	}
	cards := make([]card, len(puzzles))
	for i, p := range puzzles {
		if cards[i], err = newCard(i+1, p); err != nil {
			return err
		}
	}
	return page.Execute(w, struct {
		Rules  engine.Rules
		Leaves [][]card
	}{puzzles[0].Rules, slices.Collect(slices.Chunk(cards, perPage))})
}

func newCard(number int, p puzzle.Puzzle) (card, error) {
	g, err := p.Record()
	if err != nil {
		return card{}, err
	}
	var plies []string
	for ply, m := range p.Line {
		text := m.String()
		if ply < 2 || g.PositionAt(ply).Turn == engine.White {
			text = g.Label(ply) + " " + text
		}
		plies = append(plies, text)
	}
	if len(plies) > 1 && !g.Outcome().Over {
		plies = append(plies, "…")
	}
	return card{
		Puzzle: p, Number: number,
		Board:    template.HTML(diagram.Diagram{Rules: p.Rules, Position: p.Position}.SVG()),
		Solved:   template.HTML(diagram.Diagram{Rules: p.Rules, Position: p.Position, Line: p.Line[:1]}.SVG()),
		Solution: plies[0], Rest: plies[1:],
		Ideas: strings.ReplaceAll(strings.Join(p.ThemeNames(), ", "), "-", " "),
	}, nil
}
