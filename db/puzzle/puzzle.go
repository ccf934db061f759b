// Package puzzle finds puzzles: positions from play in which just one move will do.
//
// [Set] makes a varied set, with grades and themes, [WinIn] finds one position with few
// probes, and [Mistakes] takes puzzles from recorded games.
// A seed gives the same puzzles from any database with the same
// sectors and distances. An error about a bad argument wraps [fs.ErrInvalid].
package puzzle

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
)

// ErrScarce means that the games had too few puzzles of the kind asked for.
var ErrScarce = errors.New("too few puzzles")

// A Puzzle is a position in which one move wins, or one draws and the others lose. Only one from a recorded game may have more solutions.
type Puzzle struct {
	Rules engine.Rules
	// Entry has the position and its value. The draw limit's counter is at 0, or else as in the recorded game.
	db.Entry
	// Quickest means that the task is the quickest win. Other moves may then win more slowly.
	Quickest bool
	// Line begins with the solution. For a win with a distance it goes on with perfect play:
	// to nine plies, or to the distance if that is at most 15. Those moves may have equals.
	Line []engine.Move
	// Depth is the fewest plies with which a search prefers the solution to every other move,
	// if it only counts the men and sees when the game ends. It is 0 if seven plies are too few.
	Depth int
	// Themes has all that apply, which may be none.
	Themes []Theme
	// Mistake is set if the puzzle comes from a recorded game. Others are then the moves that keep the result besides the first of Line.
	Mistake *Mistake
	Others  []engine.Move
}

// Moves counts the solver's moves to the distance.
func (p Puzzle) Moves() int { return (p.Value.Plies + 1) / 2 }

// Over says why the game is over at the end of the line, or else is "".
func (p Puzzle) Over() string { return p.game().Outcome().Reason }

// Task says what the solver must do, as in "White to move and win".
func (p Puzzle) Task() string {
	task, moves := fmt.Sprintf("%v to move and %v", p.Position.Turn, p.Value.Result), p.Moves()
	switch {
	case !p.Quickest:
		return task
	case p.Value.Distance == db.ToCapture:
		return fmt.Sprintf("%s, with a capture or the end by move %d", task, moves)
	case moves == 1:
		return task + " at once"
	}
	return fmt.Sprintf("%s in %d moves", task, moves)
}

// Reason says why the solution is one, as in "the only move that draws".
func (p Puzzle) Reason() string {
	switch {
	case p.Quickest:
		return "the only move that wins so soon"
	case len(p.Others) > 0:
		return fmt.Sprintf("one of %d moves that %v", len(p.Others)+1, p.Value.Result)
	}
	return fmt.Sprintf("the only move that %vs", p.Value.Result)
}

// game plays the line.
func (p Puzzle) game() *engine.Game {
	g, _ := p.Rules.Replay(p.Position, p.Line...) // the database has listed the moves
	return g
}

// Record returns a puzzle that this package has found as a game that starts at its position, for [record.Game.PGN].
func (p Puzzle) Record() *record.Game {
	tags := []record.Tag{{Name: "Grade", Value: p.Grade().String()}}
	if p.Depth > 0 {
		tags = append(tags, record.Tag{Name: "Depth", Value: strconv.Itoa(p.Depth)})
	}
	if len(p.Themes) > 0 {
		tags = append(tags, record.Tag{Name: "Themes", Value: strings.Trim(fmt.Sprint(p.Themes), "[]")})
	}
	const goodMove = 1 // PGN's number for "!"
	return &record.Game{Game: *p.game(), Tags: tags, Comment: p.Task(), Notes: map[int]record.Note{0: {Glyphs: []int{goodMove}, Comment: p.Reason()}}}
}
