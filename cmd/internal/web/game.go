package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/lists"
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
	Shift    string           `json:"shift,omitempty"` // what the mover may do instead of placing
	cautions                  // of the start
	Outcome  *outcome         `json:"outcome,omitempty"`
	Value    wire.Value       `json:"value"`
	Moves    []choice         `json:"moves"`
	Steps    []choice         `json:"steps"`
}

type outcome struct {
	Winner *string `json:"winner"`
	Reason string  `json:"reason"`
}

// outcomeOf returns nil for a game that goes on.
func outcomeOf(g *engine.Game) *outcome {
	switch end := g.Outcome(); {
	case end.Drawn:
		return &outcome{Reason: end.Reason}
	case end.Over:
		return &outcome{new(letter(end.Winner)), end.Reason}
	}
	return nil
}

// A choice is a legal move with its value for the side that plays it.
type choice struct {
	move
	Value    wire.Value `json:"value"`
	Position string     `json:"position"` // after it
}

func (a *api) game(ctx context.Context, r request, g *engine.Game) (any, error) {
	traps, err := r.number("traps", 1, 0, 1)
	if err != nil {
		return nil, err
	}
	// The moves go first. They are searched side by side, and leave in the cache what the position's own search needs.
	moves, err := play.Player{DB: a.DB, Unranked: traps == 0}.Moves(ctx, g)
	if err != nil && !errors.Is(err, play.ErrGameOver) {
		return nil, err
	}
	reply, p := a.describe(g), g.Position()
	v, err := a.DB.Probe(p)
	if err != nil {
		return nil, err
	}
	if reply.Outcome = outcomeOf(g); reply.Outcome != nil {
		reply.Phase, reply.Shift = "over", ""
		if reply.Outcome.Winner == nil {
			v = db.Value{Result: db.Draw}
		}
	} else if v.Result != db.Unknown {
		v = moves[0].Value // which allows for repetition
	}
	reply.Value = wire.ValueOf(v)
	choiceOf := func(m db.Move) choice {
		after, _ := a.rules.Play(p, m.Move) // which is legal
		return choice{moveOf(m.Move), wire.ValueOf(m.Value), after.String()}
	}
	reply.Moves, reply.Steps = lists.Map(moves, choiceOf), lists.Map(db.FirstSteps(a.rules, p, moves), choiceOf)
	return reply, nil
}

// describe fills in what needs no database.
func (a *api) describe(g *engine.Game) gameReply {
	p := g.Position()
	reply := gameReply{
		Start:    g.PositionAt(0).String(),
		Played:   wire.Texts(g.Moves()),
		Position: p.String(),
		FEN:      a.rules.FEN(p),
		MFEN:     a.rules.MFEN(p),
		Men:      forSides(func(c engine.Color) []string { return names(p.Men[c]) }),
		Hands:    forSides(func(c engine.Color) uint8 { return p.Hand[c] }),
		Mills:    a.linesWithin(p.Men[:]...),
		Turn:     letter(p.Turn),
		Owed:     p.Owed,
		Counter:  p.Counter,
		cautions: cautionsOf(a.rules, g.PositionAt(0)),
	}
	reply.Phase, reply.Shift = a.phase(p)
	if g.Plies() > 0 {
		reply.Last = new(moveOf(g.Move(g.Plies() - 1)))
	}
	return reply
}

// phase says what the mover has to do, and how he may move a man instead if that is to place one.
func (a *api) phase(p engine.Position) (phase, shift string) {
	s := p.Sector()
	switch {
	case p.Owed > 0:
		return "take", ""
	case slices.Contains(a.rules.Moves(p), engine.Pass()):
		return "pass", ""
	case a.rules.FliesIn(s):
		shift = "fly"
	case a.rules.Shifts(s):
		shift = "slide"
	}
	if a.rules.Places(s) {
		return "place", shift
	}
	return shift, ""
}

func (a *api) reply(ctx context.Context, r request, g *engine.Game) (any, error) {
	level, err := play.ParseLevel(cmp.Or(r.text("level"), play.Perfect.String()))
	if err != nil {
		return nil, badRequest(err)
	}
	m, err := play.Player{DB: a.DB, Level: level, Rand: r.random}.Choose(ctx, g)
	return moveOf(m.Move), err
}

// draw answers the offer of the side that the request names.
func (a *api) draw(ctx context.Context, r request, g *engine.Game) (any, error) {
	other, known := map[string]engine.Color{"w": engine.Black, "b": engine.White}[r.text("side")]
	if !known {
		return nil, badRequest(fmt.Errorf("side is %.20q: give w or b, for the side that offers the draw", r.text("side")))
	}
	accepted, err := play.Player{DB: a.DB}.AcceptsDraw(ctx, g, other)
	return map[string]bool{"accepted": accepted}, err
}

func (a *api) pgn(_ context.Context, r request, g *engine.Game) (any, error) {
	tags, err := r.tags()
	result := r.query.Get("result")
	if result != "" && (g.Outcome().Over || !slices.Contains([]string{record.WhiteWon, record.BlackWon, record.Drawn}, result)) {
		return nil, badRequest(fmt.Errorf("result is %.20q: give 1-0, 0-1 or 1/2-1/2, and only for a game that has not ended on the board", result))
	}
	return (&record.Game{Game: *g, Tags: tags, Result: result}).PGN(), err
}

// tags makes a record's header of those of the fields "date", "white" and "black" that are given.
func (r request) tags() (tags []record.Tag, err error) {
	for _, name := range []string{"Date", "White", "Black"} {
		field := strings.ToLower(name)
		switch value := r.query.Get(field); { // in a name, "_" is no blank
		case utf8.RuneCountInString(value) > maxTagLength:
			return nil, badRequest(fmt.Errorf("%s has more than %d characters: shorten it", field, maxTagLength))
		case value != "":
			tags = append(tags, record.Tag{Name: name, Value: value})
		}
	}
	return tags, nil
}

const maxTagLength = 255
