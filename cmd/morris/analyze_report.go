package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"morris/engine"
	"morris/engine/record"
	"morris/internal/analysis"
	"morris/internal/system/textio"
)

// gameFields is an analysed game in JSON. Its value is that of the final position.
type gameFields struct {
	File     string            `json:"file"`
	Game     int               `json:"game"`
	Line     int               `json:"input_line"`
	Tags     map[string]string `json:"tags"`
	Recorded string            `json:"recorded_result"`
	Start    string            `json:"start"`
	Moves    []turnFields      `json:"moves"`
	Final    string            `json:"final"`
	valueFields
	Over  string           `json:"over,omitempty"`
	White analysis.Summary `json:"white"`
	Black analysis.Summary `json:"black"`
}

type turnFields struct {
	Number int    `json:"number"`
	Side   string `json:"side"`
	moveFields
	Mistake  bool        `json:"mistake"`
	Best     *moveFields `json:"best,omitempty"`
	Position string      `json:"position"`
	Comment  string      `json:"comment,omitempty"`
}

// A gameFailure takes the place of a game, or of all the games of a file.
type gameFailure struct {
	File string `json:"file"`
	Game int    `json:"game,omitempty"`
	failure
}

func reportFields(path string, rules engine.Rules, r *analysis.Report) gameFields {
	g := r.Game
	fields := gameFields{
		File: path, Game: g.Number, Line: g.Line, Tags: make(map[string]string), Recorded: g.Result,
		Start: g.PositionAt(0).String(), Moves: make([]turnFields, len(r.Moves)), Final: g.Position().String(), valueFields: fieldsOf(r.Final),
		White: r.Summaries[engine.White], Black: r.Summaries[engine.Black],
	}
	for _, tag := range g.Tags {
		fields.Tags[tag.Name] = tag.Value
	}
	for i, m := range r.Moves {
		turn := g.Notes[i]
		fields.Moves[i] = turnFields{
			Number: g.MoveNumber(i), Side: strings.ToLower(m.Side.String()), moveFields: moveFields{g.Move(i).String(), fieldsOf(m.Value)},
			Mistake: m.Mistake, Position: g.PositionAt(i + 1).String(), Comment: turn.Comment,
		}
		if m.Mistake {
			fields.Moves[i].Best = &moveFields{m.Best.String(), fieldsOf(m.Before)}
		}
	}
	if status := rules.Status(g.Position()); status != engine.InPlay {
		fields.Over = status.String()
	}
	return fields
}

func reportText(source string, rules engine.Rules, r *analysis.Report) string {
	var text strings.Builder
	g := r.Game
	white, black := r.Total(engine.White), r.Total(engine.Black)
	fmt.Fprintf(&text, "%s, game %d: %s against %s", source, g.Number, textio.Printable(white.Name), textio.Printable(black.Name))
	if g.Result != record.Unfinished {
		fmt.Fprintf(&text, ", %s", g.Result)
	}
	if g.PositionAt(0) != rules.Start() {
		fmt.Fprintf(&text, "\nFrom %v", g.PositionAt(0))
	}
	text.WriteString("\n\n")
	for i, m := range r.Moves {
		number, dots, _ := strings.Cut(g.Label(i), ".")
		fmt.Fprintf(&text, "%4s.%-2s %-12s %v", number, dots, g.Move(i).String()+m.Mark(), m.Value)
		if m.Mistake {
			fmt.Fprintf(&text, "; best was %v: %v", m.Best, m.Before)
		}
		text.WriteByte('\n')
	}
	fmt.Fprintf(&text, "\nFinal position: %v (%s)\n", g.Position(), verdict(g.Position(), r.Final))
	return text.String() + summaryTable([]analysis.Total{white, black}) + "\n"
}

func summaryTable(totals []analysis.Total) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  player\tgames\tmoves\tmistakes\twin to draw\twin to loss\tdraw to loss\tnot judged")
	for _, t := range totals {
		fmt.Fprintf(table, "  %.40s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\n", cmp.Or(textio.Printable(t.Name), "(all others)"),
			t.Games, t.Moves, t.Mistakes(), t.WinToDraw, t.WinToLoss, t.DrawToLoss, t.Unknown)
	}
	table.Flush()
	return text.String()
}

// countOf writes a count with its noun, as in "1 game" or "2,000 games".
func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return formatCount(int64(n)) + " " + noun
}
