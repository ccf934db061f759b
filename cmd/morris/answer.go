package main

import (
	"fmt"
	"slices"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// An answer is all that query says about a position.
type answer struct {
	game            *record.Game
	rules           engine.Rules
	position        engine.Position
	value           db.Value
	moves, line     []db.Move
	tries           []play.Try
	notation, solve string
	smaller         engine.Position // the start of a game that the database holds and the moves fit, if there is one
	handicap        bool            // the hands that were given fit no even game
	unasked         bool            // and no flag has asked for that
	after           bool            // each move is to come with the position after it
}

// answerFields is an answer in JSON.
type answerFields struct {
	Position string `json:"position"`
	FEN      string `json:"fen,omitempty"`
	MFEN     string `json:"mfen,omitempty"`
	wire.Value
	Over     string       `json:"over,omitempty"`
	Handicap bool         `json:"handicap,omitempty"`
	Warning  string       `json:"warning,omitempty"`
	Solve    string       `json:"solve,omitempty"`
	Hint     string       `json:"hint,omitempty"`
	Moves    []moveFields `json:"moves"`
	Line     []string     `json:"line,omitempty"`
}

type moveFields struct {
	wire.Move
	Try   *wire.Try `json:"try,omitempty"`
	After string    `json:"after,omitempty"`
}

const roughLineWarning = "this pack has no distances while men are in hand, so the line keeps the result but need not be the quickest win or the longest defence"

// shortestUsualLimit is the lowest draw limit in common use, in plies.
const shortestUsualLimit = 40

func (a answer) fields() answerFields {
	f := answerFields{Position: a.position.String(), Value: wire.ValueOf(a.value), Handicap: a.handicap, Solve: a.solve, Moves: []moveFields{}}
	if a.smaller != (engine.Position{}) {
		f.Hint = fmt.Sprintf("The database holds the game %s. To ask about that one, add%s", describeHands(a.smaller), goalFlag(a.rules, a.smaller))
	}
	switch a.notation {
	case "fen":
		f.FEN = a.rules.FEN(a.position)
	case "mfen":
		f.MFEN = a.rules.MFEN(a.position)
	}
	for _, m := range a.moves {
		move := moveFields{Move: wire.MoveOf(m.Move, m.Value)}
		if i := slices.IndexFunc(a.tries, func(t play.Try) bool { return t.Move == m.Move }); i >= 0 {
			move.Try = wire.TryOf(a.tries[i])
		}
		if a.after {
			move.After = a.rules.Apply(a.position, m.Move).String()
		}
		f.Moves = append(f.Moves, move)
	}
	for _, m := range a.line {
		f.Line = append(f.Line, m.Move.String())
	}
	if status := a.rules.Status(a.position); status != engine.InPlay {
		f.Over = status.String()
	}
	if span := a.value.Plies + int(a.position.Counter); a.value.Distance == db.ToEnd && a.value.Plies > 0 && span > shortestUsualLimit {
		f.Warning = fmt.Sprintf("a draw limit below %d plies may stop this win; a database solved with --draw-limit is exact for one", span)
	}
	if len(a.line) > 0 && a.value.Distance == db.NoDistance {
		f.Warning = roughLineWarning
	}
	return f
}

// verdict says in words who wins a position of this value.
func verdict(p engine.Position, v db.Value) string {
	winner := p.Turn
	if v.Result == db.Loss {
		winner = winner.Other()
	}
	switch {
	case v.Result == db.Draw || v.Result == db.Unknown:
		return v.Result.String()
	case v.Distance == db.NoDistance:
		return fmt.Sprintf("%v wins", winner)
	case v.Plies == 0:
		return fmt.Sprintf("%v has won", winner)
	case v.Distance == db.ToCapture:
		return fmt.Sprintf("%v wins, with the next capture or the end in %s", winner, pliesText(v.Plies))
	}
	return fmt.Sprintf("%v wins in %s", winner, pliesText(v.Plies))
}

func pliesText(plies int) string {
	if plies == 1 {
		return "1 ply"
	}
	return fmt.Sprintf("%d plies", plies)
}

func (a answer) text() string {
	var text strings.Builder
	p, f := a.position, a.fields()
	fmt.Fprintf(&text, "%s\n%s\n", a.rules.Board.Diagram(p), f.Position)
	if other := f.FEN + f.MFEN; other != "" {
		fmt.Fprintln(&text, other)
	}
	switch {
	case f.Over != "":
		fmt.Fprintf(&text, "The game is over (%s)", f.Over)
	case p.Owed > 0:
		fmt.Fprintf(&text, "%v to capture", p.Turn)
	default:
		fmt.Fprintf(&text, "%v to move", p.Turn)
	}
	fmt.Fprintf(&text, ": %s.\n", verdict(p, a.value))
	if a.unasked {
		fmt.Fprintf(&text, "Warning: %s.\n", handicapWarning)
	}
	if f.Warning != "" {
		fmt.Fprintf(&text, "Warning: %s.\n", f.Warning)
	}
	if f.Hint != "" {
		fmt.Fprintln(&text, f.Hint)
	}
	if f.Solve != "" {
		fmt.Fprintf(&text, "The database does not hold this position. To solve it: %s\n", f.Solve)
	}
	if len(a.moves) > 0 {
		fmt.Fprintf(&text, "\n%v's moves, best first:\n", p.Turn)
	}
	for i, m := range a.moves {
		fmt.Fprintf(&text, "  %-11v %v%s\n", m.Move, m.Value, tryText(f.Moves[i].Try))
	}
	if len(f.Line) > 0 {
		heading := "Perfect play"
		if a.value.Distance == db.NoDistance {
			heading = "One way to the end"
		}
		fmt.Fprintf(&text, "\n%s:\n%s", heading, numberedMoves(a.game, f.Line))
	}
	return text.String() + "\n"
}

// tryText returns what follows the value of a move that may be a good try.
func tryText(t *wire.Try) string {
	if t == nil {
		return ""
	}
	return "; a good try: " + t.Reason
}

// numberedMoves writes a line that goes on from a game as a record has it, four moves of each side to a row.
func numberedMoves(g *record.Game, moves []string) string {
	var text strings.Builder
	first, side := g.Plies(), int(g.Position().Turn)
	if g.Position().Owed > 0 {
		first = max(first-1, 0) // the capture completes the last move
	}
	for i, move := range moves {
		switch {
		case (i+side)%2 == 0:
			fmt.Fprintf(&text, "  %d.", g.MoveNumber(first+i))
		case i == 0:
			fmt.Fprintf(&text, "  %d...", g.MoveNumber(first))
		}
		text.WriteString(" " + move)
		if (i+side)%8 == 7 || i == len(moves)-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}
