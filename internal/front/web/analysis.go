package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/analysis"
)

// analysisReply lists the games of a record, and values the one that was asked for.
type analysisReply struct {
	Titles []string      `json:"titles"`
	Game   *analysedGame `json:"game,omitempty"`
	// Error says why there is no game. It is no refusal, since the record's other games may be sound.
	Error string `json:"error,omitempty"`
}

type analysedGame struct {
	Players   bySide[string]           `json:"players"`
	Start     string                   `json:"start"`
	Plies     []analysedPly            `json:"plies"`
	Values    []value                  `json:"values"` // for White: at the start, and after each ply
	Summaries bySide[analysis.Summary] `json:"summaries"`
}

type analysedPly struct {
	Move    string `json:"move"`
	Before  value  `json:"before"`
	Value   value  `json:"value"`
	Mark    string `json:"mark,omitempty"`
	Best    string `json:"best,omitempty"`
	Comment string `json:"comment,omitempty"`
}

func (a *api) analysis(ctx context.Context, r request) (any, error) {
	number, err := r.number("game", 1, 1, maxGames)
	if err != nil {
		return nil, err
	}
	titles, chosen, err := a.readRecord(ctx, r.body, number)
	switch {
	case err != nil:
		return nil, err
	case len(titles) == 0:
		return nil, badRequest(record.ErrNoGame)
	case len(titles) < number:
		return nil, badRequest(fmt.Errorf("game is %d, but the record's last is game %d", number, len(titles)))
	case chosen.fault != nil && len(titles) == 1:
		return nil, badRequest(chosen.fault)
	case chosen.fault != nil:
		return analysisReply{Titles: titles, Error: chosen.fault.Error()}, nil //nolint:nilerr // the reply reports it
	}
	report, err := analysis.Analyze(ctx, a.DB, chosen.game)
	if err != nil {
		return nil, err
	}
	return analysisReply{Titles: titles, Game: analysedGameOf(report)}, nil
}

// An entry of a record is a game, or the reason why it cannot be used.
type entry struct {
	game  *record.Game
	fault error
}

// readRecord returns the title of every game, and keeps only the one with a given number.
func (a *api) readRecord(ctx context.Context, text []byte, number int) (titles []string, chosen entry, err error) {
	for g, fault := range record.Read(ctx, bytes.NewReader(text), record.Options{Rules: a.rules}) {
		switch {
		case len(titles) == maxGames:
			return nil, entry{}, badRequest(fmt.Errorf(`the record has more than %d games: "morris analyze" takes any number`, maxGames))
		case fault == nil:
			fault = checkLength(g)
		case !errors.As(fault, new(*record.Error)):
			return nil, entry{}, badRequest(fault)
		}
		if titles = append(titles, entry{g, fault}.title()); len(titles) == number {
			chosen = entry{g, fault}
		}
	}
	return titles, chosen, ctx.Err()
}

func (e entry) title() string {
	if e.fault != nil {
		return "A game with a fault"
	}
	names := players(e.game)
	title := cmp.Or(names.White, "White") + " – " + cmp.Or(names.Black, "Black")
	if e.game.Result != record.Unfinished {
		title += ", " + e.game.Result
	}
	return title
}

// players returns the names in the tags, where PGN writes "?" for none.
func players(g *record.Game) bySide[string] {
	return forSides(func(c engine.Color) string {
		if name := g.Tag(c.String()); name != "?" {
			return name
		}
		return ""
	})
}

func analysedGameOf(report *analysis.Report) *analysedGame {
	g := &analysedGame{
		Players:   players(report.Game),
		Start:     report.Game.PositionAt(0).String(),
		Plies:     make([]analysedPly, len(report.Moves)),
		Summaries: forSides(func(c engine.Color) analysis.Summary { return report.Summaries[c] }),
	}
	for i, m := range report.Moves {
		turn := report.Game.Notes[i]
		g.Plies[i] = analysedPly{Move: report.Game.Move(i).String(), Before: valueOf(m.Before), Value: valueOf(m.Value), Mark: m.Mark(), Comment: turn.Comment}
		if m.Mistake {
			g.Plies[i].Best = m.Best.String()
		}
		g.Values = append(g.Values, forWhite(m.Before, m.Side))
	}
	g.Values = append(g.Values, forWhite(report.Final, report.Game.Position().Turn))
	return g
}

func forWhite(v db.Value, side engine.Color) value {
	if side == engine.Black {
		v.Result = v.Result.Opposite()
	}
	return valueOf(v)
}
