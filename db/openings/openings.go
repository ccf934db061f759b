// Package openings walks the first plies from a position, and lays recorded games over them.
//
// Lines that end in the same position, or in symmetric ones, are one [Line]. So the
// 12,144 ways to play the first three plies of the standard game make 428 lines.
package openings

import (
	"iter"
	"slices"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// A Tree holds each class of positions once, under the fewest plies that reach it.
type Tree struct {
	Root *Line
	// Games counts the games that reach any of its lines.
	Games int

	from    *engine.Game // that leads to the root
	levels  [][]*Line    // by their plies
	byClass map[engine.Position]*Line
}

// A Route is a line with one more move. The root's is the zero value.
type Route struct {
	parent *Line
	last   Move
}

// A Line is a class of positions, with a way to reach it.
type Line struct {
	// Route is the shortest. Among several it has the fewest mistakes, and then the most played parent.
	Route
	// Transpositions are the routes of the same length through other parents. They may end in another image of the position.
	Transpositions []Route
	// Plies counts the moves from the root.
	Plies int
	// Position is the one that the line's moves lead to. All moves here are turned to fit it.
	Position engine.Position
	// Value is the database's, for the side to move. It takes no account of repetition.
	Value db.Value
	// Moves has every legal move, the best first.
	Moves []Move
	// Choice is the one move of a repertoire, if it is that side's turn.
	Choice *engine.Move
	// Traps are the best tries of a drawn position, of which no two lead to symmetric positions.
	Traps []play.Try
	// Children are the lines whose parent this is, the most played first.
	Children []*Line

	// Played counts the games that reached the class, by any moves and in any orientation.
	Played Tally
	// Slips are the first mistakes of the games that were last in the tree here when they made them.
	Slips []Slip

	only     engine.Position // the class that Choice leads to, or else the zero value
	mistakes int             // among the line's own moves
}

// A Move is a legal move with its value for the side that plays it.
type Move struct {
	Move  engine.Move
	Value db.Value
	// Next is the line of the position that it leads to, or nil if the tree lacks that.
	Next *Line
	twin bool // an earlier move leads to the same class
}

// Rules returns the rules of the game.
func (t *Tree) Rules() engine.Rules { return t.from.Rules() }

// Lines yields every line in the order of a book: each is followed by all that go on from it.
func (t *Tree) Lines() iter.Seq[*Line] {
	return func(yield func(*Line) bool) { t.Root.visit(yield) }
}

func (l *Line) visit(yield func(*Line) bool) bool {
	return yield(l) && !slices.ContainsFunc(l.Children, func(child *Line) bool { return !child.visit(yield) })
}

// path returns the moves from the root.
func (r Route) path() []engine.Move {
	if r.parent == nil {
		return nil
	}
	return append(r.parent.path(), r.last.Move)
}

// Yielding returns the moves that have a result for the side that plays them.
func (l *Line) Yielding(result db.Result) []Move {
	return slices.DeleteFunc(slices.Clone(l.Moves), func(m Move) bool { return m.Value.Result != result })
}

// Decided reports whether one side wins.
func (l *Line) Decided() bool { return l.Value.Result == db.Win || l.Value.Result == db.Loss }

// Name writes a route as a record would, as in "1. d6 d2 2. a7?". The moves
// that led to the root count for the numbers, and make the name of the root alone.
func (t *Tree) Name(r Route) string {
	g, root := t.opening(r.path()...), t.from.Plies()
	if r.parent == nil {
		return g.Variation(0)
	}
	for ; r.parent != nil; r = r.parent.Route {
		g.Notes[root+r.parent.Plies] = record.Note{Glyphs: play.Note(r.parent.Value, r.last.Value).Glyphs}
	}
	return g.Variation(root)
}

// opening returns a new record of the moves that lead to the root, and of some more.
func (t *Tree) opening(onward ...engine.Move) *record.Game {
	game, _ := t.Rules().Replay(t.from.PositionAt(0), slices.Concat(t.from.Moves(), onward)...) // it has worked before
	return &record.Game{Game: *game, Notes: map[int]record.Note{}, Result: record.Unfinished}
}
