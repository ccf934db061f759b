package openings

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/lists"
)

// These keep each game of the PGN within what package record reads.
const (
	maxGameBytes = 600_000
	maxPGNPlies  = 100 // after the root, as each may open a variation
	maxCredits   = 3   // games that are named beside one move
)

// A branch is a move of the PGN, with all that follows it.
type branch struct {
	move    engine.Move
	note    record.Note // on the move
	remarks string      // on the position after it
	next    []*branch   // the main line first
	credits []Slip      // the games that were thrown away with this move
}

// WritePGN writes the tree as a game with variations. Each move has its value, as in
// [play.Analysis.PGN], and a comment on the position after it. Each recorded game goes on to its
// first mistake. A tree that is too large for one game is written as one for each of its branches.
func (t *Tree) WritePGN(w io.Writer) error {
	root, g := t.branch(t.Root), t.opening()
	g.Tags = []record.Tag{{Name: "Event", Value: "Openings"}}
	if comment := fmt.Sprintf("%v to move: %v. %s", t.Root.Position.Turn, t.Root.Value, root.comment()); g.Plies() == 0 {
		g.Comment = comment
	} else {
		g.Notes[g.Plies()-1] = record.Note{Comment: comment}
	}
	return root.write(w, g)
}

// branch returns what follows a line. Its own move is for the caller to fill in.
func (t *Tree) branch(l *Line) *branch {
	b := &branch{remarks: remarks(l)}
	add := func(m Move, next *branch) {
		next.move, next.note = m.Move, play.Note(l.Value, m.Value)
		b.next = append(b.next, next)
	}
	for _, child := range l.Children {
		add(child.last, t.branch(child))
	}
	for _, m := range l.Moves {
		if m.Next != nil && !m.twin && !l.continues(m) {
			add(m, &branch{remarks: t.reference(m.Next)})
		}
	}
	for _, slip := range l.Slips {
		b.addSlip(t.Rules(), l, slip)
	}
	return b
}

func (t *Tree) reference(l *Line) string {
	if l.parent == nil {
		return "As at the start of the lines."
	}
	return "As after " + t.Name(l.Route)
}

// remarks says in sentences what is known of a line.
func remarks(l *Line) string {
	var text []string
	if l.Played.Games > 0 {
		text = append(text, fmt.Sprintf("[%%games %d]", l.Played.Games))
	}
	// Of the moves that keep the result and the rest, it names the fewer.
	keeping := l.Yielding(l.Value.Result)
	if rest := l.Moves[len(keeping):]; len(rest) > len(keeping) {
		text = append(text, fmt.Sprintf("%v keeps the %v only with %s.", l.Position.Turn, l.Value.Result, moveList(keeping)))
	} else if len(rest) > 0 {
		verb := map[db.Result]string{db.Win: "misses the win", db.Draw: "loses"}[l.Value.Result]
		text = append(text, fmt.Sprintf("%v %s with %s.", l.Position.Turn, verb, moveList(rest)))
	}
	for _, try := range l.Traps {
		text = append(text, fmt.Sprintf("Trap %v: %v.", try.Move, try))
	}
	return strings.Join(text, " ")
}

// addSlip follows a game from a line to its mistake. If that is too far, or lies behind, the line itself names the game.
func (b *branch) addSlip(rules engine.Rules, l *Line, slip Slip) {
	moves := slip.Onward
	if l.Plies+len(moves) > maxPGNPlies {
		moves = nil
	}
	for ply, m := range moves {
		// Of several moves that come to the same, the tree shows only one.
		i := slices.IndexFunc(b.next, func(next *branch) bool {
			return next.move == m || len(moves) == 1 && sameClass(rules, l.Position, next.move, m)
		})
		if i < 0 {
			i, b.next = len(b.next), append(b.next, &branch{move: m})
		}
		if b = b.next[i]; ply == len(moves)-1 && b.note.Comment == "" {
			b.note = play.Note(slip.Before, slip.Value)
		}
	}
	b.credits = append(b.credits, slip)
}

func sameClass(rules engine.Rules, p engine.Position, a, b engine.Move) bool {
	afterA, _ := rules.Play(p, a) // both are legal
	afterB, _ := rules.Play(p, b)
	return afterA.Canonical() == afterB.Canonical()
}

func (b *branch) comment() string {
	text := strings.TrimSpace(b.note.Comment + " " + b.remarks)
	for _, slip := range b.credits[:min(len(b.credits), maxCredits)] {
		text += fmt.Sprintf(" %.200s, game %d, was thrown away by its move %s %v.", slip.Source, slip.Game, slip.Label, slip.Move)
	}
	if more := len(b.credits) - maxCredits; more > 0 {
		text += fmt.Sprintf(" The same goes for %d more.", more)
	}
	return text
}

// bytes is at least what the branch takes as text.
func (b *branch) bytes() int {
	const moveBytes = 32 // with a number, a mark and brackets
	return moveBytes + len(b.comment()) + lists.Sum(b.next, (*branch).bytes)
}

// write writes the games that go on from g, which ends in b's move.
func (b *branch) write(w io.Writer, g *record.Game) error {
	ply := g.Plies()
	if b.bytes() <= maxGameBytes || len(b.next) == 0 {
		b.follow(g)
		_, err := io.WriteString(w, g.PGN())
		return err
	}
	for _, next := range b.next {
		next.enter(g, nil)
		if err := next.write(w, g); err != nil {
			return err
		}
		rewind(g, ply)
	}
	return nil
}

// follow plays the main line after b, with the others as its variations.
func (b *branch) follow(g *record.Game) {
	for ; len(b.next) > 0; b = b.next[0] {
		var variations []string
		for _, other := range b.next[1:] {
			ply := g.Plies()
			other.enter(g, nil)
			other.follow(g)
			variations = append(variations, g.Variation(ply))
			rewind(g, ply)
		}
		b.next[0].enter(g, variations)
	}
}

func (b *branch) enter(g *record.Game, variations []string) {
	g.Notes[g.Plies()] = record.Note{Glyphs: b.note.Glyphs, Comment: b.comment(), Variations: variations}
	_ = g.Play(b.move) // the tree has only legal moves
}

func rewind(g *record.Game, plies int) {
	for g.Plies() > plies {
		g.Undo()
	}
}
