package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"morris/db"
	"morris/engine"
	"morris/internal/analysis"
	"morris/internal/record"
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
	games, err := a.readGames(ctx, r.body)
	if err != nil {
		return nil, err
	}
	number, err := r.number("game", 1, 1, len(games))
	if err != nil {
		return nil, err
	}
	var reply analysisReply
	for _, g := range games {
		reply.Titles = append(reply.Titles, g.title())
	}
	switch chosen := games[number-1]; {
	case chosen.fault != nil && len(games) == 1:
		return nil, badRequest(chosen.fault)
	case chosen.fault != nil:
		reply.Error = chosen.fault.Error()
	default:
		report, err := analysis.Analyze(ctx, a.DB, chosen.Game)
		if err != nil {
			return nil, err
		}
		reply.Game = analysedGameOf(report)
	}
	return reply, nil
}

// A readGame is a game, or the reason why it cannot be used.
type readGame struct {
	*record.Game
	fault error
}

func (a *api) readGames(ctx context.Context, text []byte) ([]readGame, error) {
	var games []readGame
	for reader := record.NewReader(bytes.NewReader(text), a.rules, a.DB.Start()); ctx.Err() == nil; {
		g, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF) && len(games) == 0:
			return nil, badRequest(record.ErrNoGame)
		case errors.Is(err, io.EOF):
			return games, nil
		case err == nil:
			err = checkLength(g)
		case !errors.As(err, new(*record.Error)):
			return nil, badRequest(err)
		}
		games = append(games, readGame{g, err})
	}
	return nil, ctx.Err()
}

func (g readGame) title() string {
	if g.fault != nil {
		return "A game with a fault"
	}
	title := fmt.Sprintf("%s – %s", cmp.Or(g.player(engine.White), "White"), cmp.Or(g.player(engine.Black), "Black"))
	if g.Result != record.Unfinished {
		title += ", " + g.Result
	}
	return title
}

func (g readGame) player(c engine.Color) string {
	if name := g.Tag(c.String()); name != "?" {
		return name
	}
	return ""
}

func analysedGameOf(report *analysis.Report) *analysedGame {
	g := &analysedGame{
		Players:   forSides(readGame{Game: report.Game}.player),
		Start:     report.Game.Start.String(),
		Plies:     make([]analysedPly, len(report.Moves)),
		Summaries: forSides(func(c engine.Color) analysis.Summary { return report.Summaries[c] }),
	}
	for i, m := range report.Moves {
		turn := report.Game.Turns[i]
		g.Plies[i] = analysedPly{Move: turn.Move.String(), Before: valueOf(m.Before), Value: valueOf(m.Value), Mark: m.Mark(), Comment: turn.Comment}
		if m.Mistake {
			g.Plies[i].Best = m.Best.String()
		}
		g.Values = append(g.Values, forWhite(m.Before, m.Side))
	}
	g.Values = append(g.Values, forWhite(report.Final, report.Game.Final().Turn))
	return g
}

func forWhite(v db.Value, side engine.Color) value {
	if side == engine.Black {
		v.Result = v.Result.Opposite()
	}
	return valueOf(v)
}
