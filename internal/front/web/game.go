package web

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// gameReply is all that a board needs to show a game and take its next move, with no knowledge of the rules.
type gameReply struct {
	Start    string           `json:"start"`
	Played   []string         `json:"played"`
	Last     *move            `json:"last,omitempty"`
	Position string           `json:"position"`
	FEN      string           `json:"fen"`
	MFEN     string           `json:"mfen"`
	Men      bySide[[]string] `json:"men"`
	Hands    bySide[uint8]    `json:"hands"`
	Mills    [][]string       `json:"mills"`
	Turn     string           `json:"turn"`
	Owed     uint8            `json:"owed"`
	Counter  uint16           `json:"counter"`
	Phase    string           `json:"phase"`
	Outcome  *outcome         `json:"outcome,omitempty"`
	Value    value            `json:"value"`
	Moves    []choice         `json:"moves"`
	Steps    []choice         `json:"steps"`
}

type outcome struct {
	Winner *string `json:"winner"`
	Reason string  `json:"reason"`
}

// A choice is a legal move with its value for the side that plays it.
type choice struct {
	move
	Value    value  `json:"value"`
	Position string `json:"position"` // after it
}

func (a *api) game(_ context.Context, r request) (any, error) {
	l, err := r.line()
	if err != nil {
		return nil, err
	}
	reply, p := a.describe(l.record), l.history.Position()
	v, err := a.DB.Probe(p)
	if err != nil {
		return nil, err
	}
	if end := l.history.Outcome(); end.Over {
		reply.Phase, reply.Outcome = "over", &outcome{Reason: end.Reason}
		if end.Drawn {
			v = db.Value{Result: db.Draw}
		} else {
			reply.Outcome.Winner = new(letter(end.Winner))
		}
		reply.Value = valueOf(v)
		return reply, nil
	}
	moves, err := play.Player{DB: a.DB}.Moves(l.history)
	if err != nil {
		return nil, err
	}
	if v.Result != db.Unknown {
		v = moves[0].Value // which allows for repetition
	}
	reply.Value = valueOf(v)
	for _, m := range moves {
		reply.Moves = append(reply.Moves, choice{moveOf(m.Move), valueOf(m.Value), a.rules.Apply(p, m.Move).String()})
	}
	reply.Steps, err = a.steps(p, moves)
	return reply, err
}

// describe fills in what needs neither the database nor the history.
func (a *api) describe(g *record.Game) gameReply {
	p := g.Position()
	reply := gameReply{
		Start:    g.PositionAt(0).String(),
		Played:   []string{},
		Position: p.String(),
		FEN:      a.rules.FEN(p),
		MFEN:     a.rules.MFEN(p),
		Men:      forSides(func(c engine.Color) []string { return names(p.Men[c]) }),
		Hands:    forSides(func(c engine.Color) uint8 { return p.Hand[c] }),
		Mills:    a.linesWithin(p.Men[:]...),
		Turn:     letter(p.Turn),
		Owed:     p.Owed,
		Counter:  p.Counter,
		Phase:    a.phase(p),
		Moves:    []choice{},
		Steps:    []choice{},
	}
	for _, m := range g.Moves() {
		reply.Played, reply.Last = append(reply.Played, m.String()), new(moveOf(m))
	}
	return reply
}

func (a *api) phase(p engine.Position) string {
	switch {
	case p.Owed > 0:
		return "take"
	case p.Hand[p.Turn] > 0:
		return "place"
	case a.rules.Flies(p.Men[p.Turn]):
		return "fly"
	}
	return "slide"
}

// steps returns what a hand can do next on the board, in the order of the whole
// turns: a placement or slide without its captures, or one capture.
func (a *api) steps(p engine.Position, turns []db.Move) ([]choice, error) {
	var steps []choice
	for _, turn := range turns {
		for _, step := range a.openers(p, turn.Move) {
			if slices.ContainsFunc(steps, func(c choice) bool { return c.Move == step.String() }) {
				continue
			}
			v := turn.Value
			after, err := a.rules.Play(p, step)
			if err == nil && after.Owed > 0 {
				v, err = a.DB.Probe(after)
			}
			if err != nil {
				return nil, err
			}
			steps = append(steps, choice{moveOf(step), valueOf(v), after.String()})
		}
	}
	return steps, nil
}

// openers returns the steps with which a turn can begin. Two captures may come in either order.
func (a *api) openers(p engine.Position, turn engine.Move) (steps []engine.Move) {
	if p.Owed == 0 {
		return []engine.Move{{From: turn.From, To: turn.To}}
	}
	for man := range (turn.Takes & a.rules.Takeable(p.Men[p.Turn.Other()])).All() {
		steps = append(steps, engine.Move{From: engine.NoPoint, To: engine.NoPoint, Takes: man.Set()})
	}
	return steps
}

func (a *api) reply(_ context.Context, r request) (any, error) {
	l, err := r.line()
	if err != nil {
		return nil, err
	}
	level, err := play.ParseLevel(cmp.Or(r.text("level"), play.Perfect.String()))
	if err != nil {
		return nil, badRequest(err)
	}
	random, err := r.random()
	if err != nil {
		return nil, err
	}
	m, err := play.Player{DB: a.DB, Level: level, Rand: random}.Choose(l.history)
	if errors.Is(err, play.ErrGameOver) {
		return nil, badRequest(err)
	}
	return moveOf(m), err
}

func (a *api) pgn(_ context.Context, r request) (any, error) {
	l, err := r.line()
	if err != nil {
		return nil, err
	}
	switch end := l.history.Outcome(); {
	case end.Drawn:
		l.record.Result = record.Drawn
	case end.Over && end.Winner == engine.White:
		l.record.Result = record.WhiteWon
	case end.Over:
		l.record.Result = record.BlackWon
	}
	return l.record.PGN(), nil
}
