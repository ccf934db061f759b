// Package record reads and writes records of games.
//
// [Read] takes PGN, plain lists of moves and the records of other programs, and replays
// every move. [Game.PGN] writes what it reads back. docs/reference/notation.md describes the formats.
//
// Each of the formats in format.go turns the text that it recognises into tokens. A reader
// finds where in those a game ends, and a builder replays it.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"morris/engine"
)

// A Game is a game with what its record says about it. The texts are as the user
// wrote them: escape them for the place where they are shown.
type Game struct {
	engine.Game

	Number  int // among the games of its input, from 1
	Line    int // on which it starts, from 1
	Tags    []Tag
	Comment string       // before the first move
	Notes   map[int]Note // by ply, from 0
	Result  string       // as the record claims it
	// Warnings are what the user should be told about how the text was read.
	Warnings []string
}

// newGame is given rules and a start that have been checked.
func newGame(rules engine.Rules, start engine.Position) *Game {
	g, _ := engine.NewGame(rules, start)
	return &Game{Game: *g, Notes: map[int]Note{}, Result: Unfinished}
}

// The results of a [Game].
const (
	WhiteWon   = "1-0"
	BlackWon   = "0-1"
	Drawn      = "1/2-1/2"
	Unfinished = "*"
)

// ResultOf returns the result that an outcome is written as.
func ResultOf(end engine.Outcome) string {
	switch {
	case end.Drawn:
		return Drawn
	case end.Over:
		return [...]string{engine.White: WhiteWon, engine.Black: BlackWon}[end.Winner&1]
	}
	return Unfinished
}

// A Tag is a line of the header, such as [Event "Club night"].
type Tag struct{ Name, Value string }

// A Note is what a record says about one move.
type Note struct {
	Glyphs     []int // PGN's numeric annotations, such as 2 for "?"
	Comment    string
	Variations []string // alternatives to the move, as text that has not been replayed
}

// Tag returns the value of a tag, whose name may be in any case. It is "" if the tag is missing or has PGN's "?" for unknown.
func (g *Game) Tag(name string) string {
	if i := g.findTag(name); i >= 0 && g.Tags[i].Value != "?" && g.Tags[i].Value != unknownDate {
		return g.Tags[i].Value
	}
	return ""
}

func (g *Game) findTag(name string) int {
	return slices.IndexFunc(g.Tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, name) })
}

// MoveNumber returns the number that a record gives to a ply. It starts at 1 and rises after Black's move.
func (g *Game) MoveNumber(ply int) int { return (ply+int(g.PositionAt(0).Turn))/2 + 1 }

// Label returns what a record has before a ply: "4." for White and "4..." for Black.
func (g *Game) Label(ply int) string {
	return fmt.Sprint(g.MoveNumber(ply), [...]string{engine.White: ".", engine.Black: "..."}[g.PositionAt(ply).Turn])
}

// The faults that a caller may want to tell apart with [errors.Is]. An illegal move is [engine.ErrIllegalMove].
var (
	ErrNoGame  = errors.New(`no game found: give PGN, a PlayOK or GoldToken record, or a list of moves such as "d6 d2 f4"`)
	ErrTooLong = errors.New("too long")
)

// An Error is a fault in one game. The games after it can still be read.
type Error struct {
	Game int // among the games of the input, from 1
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err) }

func (e *Error) Unwrap() error { return e.Err }
