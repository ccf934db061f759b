// Package sheet lays puzzles out for printing on both sides of the paper, each solution behind its puzzle.
package sheet

import (
	"embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"morris/db/diagram"
	"morris/db/puzzle"
	"morris/engine"
)

// files has the page, and its words in a file for each language.
//
//go:embed *.html
var files embed.FS

// perPage is the number of cards for which sheet.html has room.
const perPage = 6

// A card is one puzzle, front and back.
type card struct {
	puzzle.Puzzle
	Number        int
	Board, Solved template.HTML
	Rest          []string // of the line
}

// Write writes a page of HTML that needs no other file, in the language "en" or "de". The puzzles must have the same rules, and there must be some.
func Write(w io.Writer, puzzles []puzzle.Puzzle, language string) error {
	page, err := template.ParseFS(files, "sheet.html", language+".html")
	if err != nil {
		return err
	}
	cards := make([]card, len(puzzles))
	for i, p := range puzzles {
		var turn strings.Builder
		if err := page.ExecuteTemplate(&turn, "turn", p); err != nil {
			return err
		}
		picture := func(line ...engine.Move) template.HTML {
			return template.HTML(diagram.Diagram{Rules: p.Rules, Position: p.Position, Line: line, Turn: turn.String()}.SVG())
		}
		line := strings.ReplaceAll(p.Record().Variation(1), ". ", ".\u00a0") // a number stays with its move
		cards[i] = card{p, i + 1, picture(), picture(p.Line[0]), strings.FieldsFunc(line, func(r rune) bool { return r == ' ' })}
	}
	return page.Execute(w, map[string]any{"Rules": puzzles[0].Rules, "Leaves": slices.Collect(slices.Chunk(cards, perPage))})
}
