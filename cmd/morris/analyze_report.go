package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"morris/cmd/internal/answer"
	"morris/cmd/internal/review"
	"morris/cmd/internal/wire"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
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
	Handicap bool              `json:"handicap,omitempty"`
	Moves    []plyFields       `json:"moves"`
	Final    string            `json:"final"`
	wire.Value
	Over     string         `json:"over,omitempty"`
	White    review.Summary `json:"white"`
	Black    review.Summary `json:"black"`
	Warnings []string       `json:"warnings,omitempty"`
}

type plyFields struct {
	Number int    `json:"number"`
	Side   string `json:"side"`
	wire.Move
	Repeats     bool              `json:"repetition,omitempty"`
	Mistake     bool              `json:"mistake"`
	Best        *wire.Move        `json:"best,omitempty"`
	Explanation *wire.Explanation `json:"explanation,omitempty"`
	Try         *wire.Try         `json:"try,omitempty"`
	Position    string            `json:"position"`
	Comment     string            `json:"comment,omitempty"`
}

// A gameFailure takes the place of a game, or of all the games of a file.
type gameFailure struct {
	File string `json:"file"`
	Game int    `json:"game,omitempty"`
	failure
}

func reportFields(path string, a *play.Analysis) gameFields {
	g := a.Game
	fields := gameFields{
		File: path, Game: g.Number, Line: g.Line, Tags: make(map[string]string), Recorded: g.Result,
		Start: g.PositionAt(0).String(), Handicap: g.Rules().Handicap(g.PositionAt(0)),
		Moves: make([]plyFields, len(a.Moves)), Final: g.Position().String(), Value: wire.ValueOf(a.Final),
		Over: g.Outcome().Reason, White: review.TotalOf(a, engine.White).Summary, Black: review.TotalOf(a, engine.Black).Summary, Warnings: g.Warnings,
	}
	for _, tag := range g.Tags {
		fields.Tags[tag.Name] = tag.Value
	}
	for ply, m := range a.Moves {
		fields.Moves[ply] = plyFields{
			Number: g.MoveNumber(ply), Side: strings.ToLower(m.Side.String()), Move: wire.MoveOf(m.Move, m.Value),
			Repeats: m.Repeats, Mistake: m.Mistake, Try: wire.TryOf(a.Tries[ply]), Position: g.PositionAt(ply + 1).String(), Comment: g.Notes[ply].Comment,
		}
		if m.Mistake {
			fields.Moves[ply].Best, fields.Moves[ply].Explanation = new(wire.MoveOf(m.Best, m.Before)), wire.ExplanationOf(a.Explanations[ply])
		}
	}
	return fields
}

func reportText(source string, a *play.Analysis) string {
	var text strings.Builder
	g := a.Game
	white, black := review.TotalOf(a, engine.White), review.TotalOf(a, engine.Black)
	fmt.Fprintf(&text, "%s, game %d: %s against %s", source, g.Number, textio.Printable(white.Name), textio.Printable(black.Name))
	if g.Result != record.Unfinished {
		fmt.Fprintf(&text, ", %s", g.Result)
	}
	if start := g.PositionAt(0); start != g.Rules().Start() {
		fmt.Fprintf(&text, "\nFrom %v", start)
	}
	text.WriteString("\n\n")
	for ply, m := range a.Moves {
		number, dots, _ := strings.Cut(g.Label(ply), ".")
		fmt.Fprintf(&text, "%4s.%-2s %-12s %v", number, dots, m.Move.String()+m.Mark(), m.Value)
		if m.Repeats {
			text.WriteString(" by repetition")
		}
		if m.Mistake {
			fmt.Fprintf(&text, "; best was %v: %v", m.Best, m.Before)
		}
		text.WriteString(answer.TryText(wire.TryOf(a.Tries[ply])) + "\n")
		if e := a.Explanations[ply]; e != nil {
			fmt.Fprintf(&text, "%8s%v Line: %s\n", "", e, strings.Join(wire.Texts(e.Line), " "))
		}
	}
	end := answer.Verdict(g.Position(), a.Final)
	if outcome := g.Outcome(); outcome.Drawn {
		end += ": " + outcome.Reason
	}
	fmt.Fprintf(&text, "\nFinal position: %v (%s)\n%s\n", g.Position(), end, review.Table(white, black))
	return text.String()
}

// countOf writes a count with its noun, as in "1 game" or "2,000 games".
func countOf(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}
