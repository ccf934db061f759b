// Package record reads and writes records of games.
//
// A [Reader] takes Sanmill's PGN, PlayOK, GoldToken and plain lists of moves,
// tells them apart by their text, and replays every move. [Game.PGN] writes what
// it reads back. docs/reference/notation.md describes the formats.
package record

import (
	"fmt"
	"strings"

	"morris/engine"
)

// A Game is a record whose moves are all legal. Its texts are as the user wrote
// them: escape them for the place where they are shown.
type Game struct {
	Number  int // among the games of its input, from 1
	Line    int // on which it starts, from 1
	Tags    []Tag
	Start   engine.Position
	Comment string // before the first move
	Turns   []Turn
	Result  string // "1-0", "0-1" or "1/2-1/2" as the record claims, or else Unfinished
}

// The results of a [Game].
const (
	WhiteWon   = "1-0"
	BlackWon   = "0-1"
	Drawn      = "1/2-1/2"
	Unfinished = "*"
)

// A Tag is a line of the header, such as [White "Anna"].
type Tag struct{ Name, Value string }

// A Turn is a whole move, even where the record lists its capture apart. Only a
// game's last turn can stop short of its capture.
type Turn struct {
	Move       engine.Move
	After      engine.Position
	Glyphs     []int // PGN's numeric annotations, such as 2 for "?"
	Comment    string
	Variations []string // alternatives to the move, as text that has not been replayed
}

// Tag returns the value of a tag, whose name may be in any case, or "".
func (g *Game) Tag(name string) string {
	value, _ := g.lookup(name)
	return value
}

func (g *Game) lookup(name string) (value string, ok bool) {
	for _, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value, true
		}
	}
	return "", false
}

// Position returns the position after so many turns.
func (g *Game) Position(turns int) engine.Position {
	if turns == 0 {
		return g.Start
	}
	return g.Turns[turns-1].After
}

// Final returns the position in which the record ends.
func (g *Game) Final() engine.Position { return g.Position(len(g.Turns)) }

// MoveNumber returns the number of the turn at an index. It starts at 1 and rises after Black's turn.
func (g *Game) MoveNumber(turn int) int { return (turn+int(g.Start.Turn))/2 + 1 }

// Label returns what goes before the turn at an index: "4." for White and "4..." for Black.
func (g *Game) Label(turn int) string {
	if g.Position(turn).Turn == engine.Black {
		return fmt.Sprintf("%d...", g.MoveNumber(turn))
	}
	return fmt.Sprintf("%d.", g.MoveNumber(turn))
}

// Play adds a whole turn or a step of one, or says why it is illegal.
func (g *Game) Play(rules engine.Rules, m engine.Move) error {
	after, err := rules.Play(g.Final(), m)
	if err != nil {
		return err
	}
	if g.midTurn() {
		last := &g.Turns[len(g.Turns)-1]
		last.Move.Takes |= m.Takes
		last.After = after
	} else {
		g.Turns = append(g.Turns, Turn{Move: m, After: after})
	}
	return nil
}

// midTurn reports whether the last turn still lacks a capture.
func (g *Game) midTurn() bool { return len(g.Turns) > 0 && g.Final().Owed > 0 }

// An Error is a fault in one game. The games after it can still be read.
type Error struct {
	Game int // among the games of the input, from 1
	Line int
	Move int // the number of the move, or 0 if the fault is not in one
	Side engine.Color
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.cause()) }

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) cause() error {
	if e.Move == 0 {
		return e.Err
	}
	return fmt.Errorf("%v's move %d: %w", e.Side, e.Move, e.Err)
}
