// Package play chooses moves: perfectly, with the draws that are hardest to
// hold first, or at a weaker level.
package play

import (
	"maps"
	"slices"

	"morris/engine"
)

// A Game is a position with the history that the draws by repetition and by a
// referee's limit need. It is not safe for concurrent use.
type Game struct {
	// NoProgressLimit draws the game once so many plies pass with no placement or
	// capture, as Sanmill does. It comes on top of the rules' own limit. Zero means none.
	NoProgressLimit int

	rules   engine.Rules
	history []state
	seen    map[engine.Position]int
}

type state struct {
	position engine.Position
	move     engine.Move // that led to it
	quiet    int         // plies since the last placement or capture
}

// NewGame starts a game from a position that passes [engine.Rules.Check].
func NewGame(rules engine.Rules, start engine.Position) *Game {
	g := &Game{rules: rules, seen: make(map[engine.Position]int)}
	g.push(state{position: start, quiet: int(start.Counter)})
	return g
}

func (g *Game) clone() *Game {
	return &Game{g.NoProgressLimit, g.rules, slices.Clone(g.history), maps.Clone(g.seen)}
}

func (g *Game) now() state { return g.history[len(g.history)-1] }

// Position returns the current position.
func (g *Game) Position() engine.Position { return g.now().position }

// Moves returns the moves so far, as they were given to [Game.Play].
func (g *Game) Moves() []engine.Move {
	moves := make([]engine.Move, len(g.history)-1)
	for i, s := range g.history[1:] {
		moves[i] = s.move
	}
	return moves
}

// Play makes a whole turn or a step of one, or says why it is illegal. It lets
// play go on after a draw that only the history shows: [Game.Outcome] tells of that.
func (g *Game) Play(m engine.Move) error {
	after, err := g.rules.Play(g.Position(), m)
	if err == nil {
		g.advance(m, after)
	}
	return err
}

// apply makes a legal whole turn.
func (g *Game) apply(m engine.Move) { g.advance(m, g.rules.Apply(g.Position(), m)) }

func (g *Game) advance(m engine.Move, after engine.Position) {
	next := state{position: after, move: m}
	if m.From != engine.NoPoint && m.Takes == 0 && after.Owed == 0 {
		next.quiet = g.now().quiet + 1
	}
	g.push(next)
}

func (g *Game) push(s state) {
	g.history = append(g.history, s)
	g.seen[uncounted(s.position)]++
}

// Undo takes back the last call of [Game.Play], and reports whether there was one.
func (g *Game) Undo() bool {
	if len(g.history) == 1 {
		return false
	}
	key := uncounted(g.Position())
	if g.seen[key]--; g.seen[key] == 0 {
		delete(g.seen, key)
	}
	g.history = g.history[:len(g.history)-1]
	return true
}

// uncounted leaves out the counter, which has no part in a repetition.
func uncounted(p engine.Position) engine.Position {
	p.Counter = 0
	return p
}

// An Outcome says whether a game is over, and how.
type Outcome struct {
	Over   bool
	Drawn  bool
	Winner engine.Color // if it is over and not drawn
	Reason string       // such as "no legal move" or "threefold repetition"
}

// Outcome judges the current position. Its third occurrence is a draw.
func (g *Game) Outcome() Outcome {
	const repetitions = 3
	now := g.now()
	switch status := g.rules.Status(now.position); {
	case status.Lost():
		return Outcome{Over: true, Winner: now.position.Turn.Other(), Reason: status.String()}
	case status != engine.InPlay:
		return Outcome{Over: true, Drawn: true, Reason: status.String()}
	case g.seen[uncounted(now.position)] >= repetitions:
		return Outcome{Over: true, Drawn: true, Reason: "threefold repetition"}
	case g.NoProgressLimit > 0 && now.quiet >= g.NoProgressLimit && now.position.Owed == 0:
		return Outcome{Over: true, Drawn: true, Reason: engine.LimitReached.String()}
	}
	return Outcome{}
}
