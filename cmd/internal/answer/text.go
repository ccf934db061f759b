package answer

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/diagram"
	"morris/engine"
)

const roughHeading = "One way to the end:"

// Text writes the answer for a terminal. Package record reads it back.
func (a *Answer) Text() string {
	var text strings.Builder
	p := a.game.Position()
	fmt.Fprintf(&text, "%s\n%s\n", a.game.Rules().Board.Diagram(p), strings.TrimSpace(a.Position+"\n"+a.FEN+a.MFEN))
	switch {
	case a.Over != "":
		fmt.Fprintf(&text, "The game is over (%s)", a.Over)
	case p.Owed > 0:
		fmt.Fprintf(&text, "%v to capture", p.Turn)
	default:
		fmt.Fprintf(&text, "%v to move", p.Turn)
	}
	fmt.Fprintf(&text, ": %s.\n", Verdict(p, a.value))
	for _, warning := range a.warnings {
		fmt.Fprintf(&text, "Warning: %s.\n", warning)
	}
	if a.Hint != "" {
		fmt.Fprintln(&text, a.Hint)
	}
	if a.Solve != "" {
		fmt.Fprintf(&text, "The database does not hold this position. To solve it: %s\n", a.Solve)
	}
	if len(a.moves) > 0 {
		fmt.Fprintf(&text, "\n%v's moves, best first:\n", p.Turn)
	}
	for i, m := range a.moves {
		fmt.Fprintf(&text, "  %-11v %v%s\n", m.Move, m.Value, TryText(a.Moves[i].Try))
	}
	if a.rough() {
		text.WriteString("\n" + roughHeading + "\n")
	} else if len(a.line) > 0 {
		text.WriteString("\nPerfect play:\n")
	}
	return text.String() + a.numberedLine() + "\n"
}

// numberedLine goes on with the game's numbers, four moves of each side to a row.
func (a *Answer) numberedLine() string {
	var text strings.Builder
	g := a.game
	first, side := g.Plies(), int(g.Position().Turn)
	if g.Position().Owed > 0 {
		first = max(first-1, 0) // the capture completes the last move
	}
	for i, move := range a.Line {
		switch {
		case (i+side)%2 == 0:
			fmt.Fprintf(&text, "  %d.", g.MoveNumber(first+i))
		case i == 0:
			fmt.Fprintf(&text, "  %d...", g.MoveNumber(first))
		}
		text.WriteString(" " + move)
		if (i+side)%8 == 7 || i == len(a.Line)-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Diagram shows the position with its value and its line, and if asked the values of its moves.
func (a *Answer) Diagram(moves bool) diagram.Diagram {
	picture := diagram.Diagram{Rules: a.game.Rules(), Position: a.game.Position(), Line: a.line}
	if moves {
		picture.Moves = a.moves
	}
	switch {
	case a.Over != "":
	case a.value.Result == db.Draw:
		picture.Caption = []string{"The game is a draw."}
		if moves && len(a.moves) > 0 && a.moves[len(a.moves)-1].Value.Distance == db.ToCapture {
			picture.Caption = append(picture.Caption, "Plies count to a capture or the end.")
		}
	case a.rough():
		picture.Caption = append(strings.SplitAfter(Verdict(picture.Position, a.value)+".", ","), roughHeading)
	default:
		picture.Caption = strings.SplitAfter(Verdict(picture.Position, a.value)+".", ",") // the longest takes two rows
	}
	return picture
}

// Verdict says in words who wins a position of this value.
func Verdict(p engine.Position, v db.Value) string {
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
		return fmt.Sprintf("%v wins, with the next capture or the end in %s", winner, Plies(v.Plies))
	}
	return fmt.Sprintf("%v wins in %s", winner, Plies(v.Plies))
}

// Plies writes a number of plies with its noun.
func Plies(plies int) string { return english.Plural(plies, "ply", "plies") }

// TryText returns what follows the value of a move that may be a good try.
func TryText(t *wire.Try) string {
	if t == nil {
		return ""
	}
	return "; a good try: " + t.Reason
}
