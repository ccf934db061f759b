// Package answer says what is known about a position, with the warnings that go with it. Every command that
// takes a position or a game from a user gets its warnings and its words for a value here.
package answer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/lists"
)

// Options says what an answer is to hold.
type Options struct {
	// Asked is the empty board of the game that the user has named.
	Asked engine.Position
	// Notation adds the position as "fen" or "mfen".
	Notation string
	// Rank orders the drawing moves and explains the tries, Line plays the game out, and After gives the position after each move.
	Rank, Line, After bool
	// Solve returns the command that solves a position.
	Solve func(engine.Position) string
}

// An Answer is all that is said about a position. Its exported fields are its JSON form.
type Answer struct {
	Position string `json:"position"`
	FEN      string `json:"fen,omitempty"`
	MFEN     string `json:"mfen,omitempty"`
	wire.Value
	Over     string   `json:"over,omitempty"`
	Handicap bool     `json:"handicap,omitempty"`
	Warning  string   `json:"warning,omitempty"`
	Solve    string   `json:"solve,omitempty"`
	Hint     string   `json:"hint,omitempty"`
	Moves    []move   `json:"moves"`
	Line     []string `json:"line,omitempty"`

	game     *record.Game
	value    db.Value
	moves    []db.Move
	line     []engine.Move
	warnings []string
}

type move struct {
	wire.Move
	Try   *wire.Try `json:"try,omitempty"`
	After string    `json:"after,omitempty"`
}

// Ask answers for the position in which a game ends.
func Ask(ctx context.Context, d *db.DB, g *record.Game, o Options) (*Answer, error) {
	p, rules := g.Position(), d.Rules()
	v, err := d.Probe(p)
	if err != nil {
		return nil, err
	}
	a := &Answer{Position: p.String(), Value: wire.ValueOf(v), Handicap: rules.Handicap(g.PositionAt(0)), game: g, value: v}
	switch o.Notation {
	case "fen":
		a.FEN = rules.FEN(p)
	case "mfen":
		a.MFEN = rules.MFEN(p)
	}
	if status := rules.Status(p); status != engine.InPlay {
		a.Over = status.String()
	}
	if v.Result == db.Unknown {
		a.Solve, a.Hint = o.Solve(p), otherGame(d, g)
	}
	if err = a.addMoves(ctx, d, o); err == nil && o.Line {
		var line []db.Move
		line, err = d.LineContext(ctx, p)
		a.line = lists.Map(line, func(m db.Move) engine.Move { return m.Move })
	}
	a.Line, a.warnings = wire.Texts(a.line), append(Doubts(rules, o.Asked, g.PositionAt(0)), a.caveats()...)
	a.Warning = strings.Join(a.warnings, "; ")
	return a, err
}

func (a *Answer) addMoves(ctx context.Context, d *db.DB, o Options) (err error) {
	p, tries := a.game.Position(), []play.Try(nil)
	if !o.Rank {
		a.moves, err = d.Moves(p)
	} else if a.moves, err = play.Rank(ctx, d, p); err == nil && a.value.Result == db.Draw {
		tries, err = play.Tries(ctx, d, p)
	}
	a.Moves = make([]move, len(a.moves))
	for i, m := range a.moves {
		a.Moves[i].Move = wire.MoveOf(m.Move, m.Value)
		if at := slices.IndexFunc(tries, func(t play.Try) bool { return t.Move == m.Move }); at >= 0 {
			a.Moves[i].Try = wire.TryOf(tries[at])
		}
		if o.After {
			a.Moves[i].After = d.Rules().Apply(p, m.Move).String()
		}
	}
	return err
}

// shortestUsualLimit is the lowest draw limit in common use, in plies.
const shortestUsualLimit = 40

// caveats says what the database cannot know of a win.
func (a *Answer) caveats() []string {
	switch span := a.value.Plies + int(a.game.Position().Counter); {
	case a.rough():
		return []string{"this pack lacks the distance to the end here, so the line keeps the result but need not be the quickest win or the longest defence"}
	case a.value.Distance == db.ToEnd && a.value.Plies > 0 && span > shortestUsualLimit:
		return []string{fmt.Sprintf("a draw limit below %d plies may stop this win; a database solved with --draw-limit is exact for one", span)}
	}
	return nil
}

// rough reports whether there is a line that only keeps the result.
func (a *Answer) rough() bool {
	return len(a.line) > 0 && (a.value.Distance == db.NoDistance || a.value.Distance == db.ToCapture && a.game.Rules().DrawLimit == 0)
}

// otherGame points to the database's largest game, if moves from the usual start may have been meant for that one.
func otherGame(d *db.DB, g *record.Game) string {
	usual := d.Rules().Start()
	if g.PositionAt(0) != usual {
		return ""
	}
	start := d.Start()
	if _, err := d.Rules().Replay(start, g.Moves()...); err != nil || start == usual {
		return ""
	}
	words, flag := Hands(start)
	return fmt.Sprintf("The database holds the game %s. To ask about that one, add %s", words, flag)
}
