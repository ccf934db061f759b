package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"morris/cmd/internal/review"
	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// analysisReply lists the games of a record, and values the one that was asked for.
type analysisReply struct {
	Titles []string      `json:"titles"`
	Game   *analysedGame `json:"game,omitempty"`
	// Error says why there is no game. It is no refusal, since the record's other games may be sound.
	Error string `json:"error,omitempty"`
}

type analysedGame struct {
	Players bySide[string] `json:"players"`
	Date    string         `json:"date,omitempty"`
	Start   string         `json:"start"`
	cautions
	Plies     []analysedPly          `json:"plies"`
	Values    []wire.Value           `json:"values"` // for White: at the start, and after each ply
	Summaries bySide[review.Summary] `json:"summaries"`
	Warnings  []string               `json:"warnings,omitempty"`
	PGN       string                 `json:"pgn"` // the record with its values and marks
}

type analysedPly struct {
	Move    string     `json:"move"`
	Before  wire.Value `json:"before"`
	Value   wire.Value `json:"value"`
	Repeats bool       `json:"repetition,omitempty"`
	Mark    string     `json:"mark,omitempty"`
	Best    string     `json:"best,omitempty"`
	Comment string     `json:"comment,omitempty"`
}

func (a *api) analysis(ctx context.Context, r request) (any, error) {
	number, err := r.number("game", 1, 1, maxGames)
	if err != nil {
		return nil, err
	}
	var (
		titles []string
		chosen *record.Game // no other game is kept
		fault  error
	)
	for g, err := range record.Read(ctx, bytes.NewReader(r.body), record.Options{Rules: a.rules}) {
		switch {
		case len(titles) == maxGames:
			return nil, badRequest(fmt.Errorf(`the record has more than %d games: "morris analyze" takes any number`, maxGames))
		case err == nil:
			err = checkLength(&g.Game)
		case !errors.As(err, new(*record.Error)):
			return nil, cmp.Or(ctx.Err(), badRequest(err))
		}
		if titles = append(titles, title(g, err)); len(titles) == number {
			chosen, fault = g, err
		}
	}
	switch {
	case len(titles) < number:
		return nil, badRequest(fmt.Errorf("game is %d, but the record's last is game %d", number, len(titles)))
	case fault != nil && len(titles) == 1:
		return nil, badRequest(fault)
	case fault != nil:
		return analysisReply{Titles: titles, Error: fault.Error()}, nil //nolint:nilerr // the reply reports it
	}
	if err := r.addVariations(chosen); err != nil {
		return nil, badRequest(err)
	}
	analysis, err := play.Analyze(ctx, a.DB, chosen)
	if err != nil {
		return nil, err
	}
	return analysisReply{Titles: titles, Game: analysedGameOf(analysis)}, nil
}

// addVariations adds the lines of the field "variations", which has ";" between them. Each is given from the game's start.
func (r request) addVariations(g *record.Game) error {
	for moves := range strings.FieldsFuncSeq(r.text("variations"), func(c rune) bool { return c == ';' }) {
		line, err := r.play(g.PositionAt(0), moves)
		if err != nil {
			return err
		}
		ply := 0 // a line that goes on beyond the game takes the place of its last move
		for ply < min(g.Plies()-1, line.Plies()) && g.Move(ply) == line.Move(ply) {
			ply++
		}
		if note := g.Notes[ply]; ply < line.Plies() {
			note.Variations = append(note.Variations, (&record.Game{Game: *line}).Variation(ply))
			g.Notes[ply] = note
		}
	}
	return nil
}

func title(g *record.Game, fault error) string {
	if fault != nil {
		return "A game with a fault"
	}
	title := cmp.Or(g.Tag("White"), "White") + " – " + cmp.Or(g.Tag("Black"), "Black")
	if g.Result != record.Unfinished {
		title += ", " + g.Result
	}
	return title
}

func analysedGameOf(a *play.Analysis) *analysedGame {
	g := &analysedGame{
		Players:   forSides(func(c engine.Color) string { return a.Game.Tag(c.String()) }),
		Date:      a.Game.Tag("Date"),
		PGN:       a.PGN(),
		Start:     a.Game.PositionAt(0).String(),
		cautions:  cautionsOf(a.Game.Rules(), a.Game.PositionAt(0)),
		Warnings:  a.Game.Warnings,
		Plies:     make([]analysedPly, len(a.Moves)),
		Summaries: forSides(func(c engine.Color) review.Summary { return review.TotalOf(a, c).Summary }),
	}
	for ply, m := range a.Moves {
		g.Plies[ply] = analysedPly{Move: m.Move.String(), Before: wire.ValueOf(m.Before), Value: wire.ValueOf(m.Value), Repeats: m.Repeats, Mark: m.Mark(), Comment: a.Game.Notes[ply].Comment}
		if m.Mistake {
			g.Plies[ply].Best = m.Best.String()
		}
		g.Values = append(g.Values, forWhite(m.Before, m.Side))
	}
	g.Values = append(g.Values, forWhite(a.Final, a.Game.Position().Turn))
	return g
}

func forWhite(v db.Value, side engine.Color) wire.Value {
	if side == engine.Black {
		v.Result = v.Result.Opposite()
	}
	return wire.ValueOf(v)
}
