package engine

import "cmp"

// A Game is a position with the moves that led to it. A position alone cannot
// show a draw by repetition or by a referee's limit, but a game can.
// It is not safe for concurrent use.
type Game struct {
	// NoProgressLimit draws the game once so many plies pass with no placement or
	// capture, as Sanmill does. It comes on top of the rules' own limit. Zero means none.
	NoProgressLimit int
	// IgnoreRepetition lets no position draw the game, however often it occurs.
	IgnoreRepetition bool
	// CountShiftsOnly counts a position towards repetition only when a slide or a flight
	// has led to it, as Sanmill does. So the start, or the position just after a
	// placement or a capture, draws at its fourth occurrence.
	CountShiftsOnly bool

	rules Rules
	now   moment
	past  []moment
	seen  map[Position]int // how often each position is in past
}

// A moment is the state of a game at its start, or after a move.
type moment struct {
	position Position
	move     Move // that led to it
	idle     int  // plies since the last placement or capture
}

// NewGame starts a game from a position, or says why the rules do not allow it.
func NewGame(rules Rules, start Position) (*Game, error) {
	if err := cmp.Or(rules.Validate(), rules.Check(start)); err != nil {
		return nil, err
	}
	return &Game{rules: rules, now: moment{position: start, idle: int(start.Counter)}, seen: map[Position]int{}}, nil
}

// Replay returns the game that some moves make from a position, or says why the rules do not allow it.
func (r Rules) Replay(start Position, moves ...Move) (*Game, error) {
	g, err := NewGame(r, start)
	for i := 0; err == nil && i < len(moves); i++ {
		err = g.Play(moves[i])
	}
	return g, err
}

// Rules returns the rules of the game.
func (g *Game) Rules() Rules { return g.rules }

// Position returns the current position.
func (g *Game) Position() Position { return g.now.position }

// Plies counts the moves so far. The last may still lack its capture.
func (g *Game) Plies() int { return len(g.past) }

// PositionAt returns the position after so many plies: the start for 0 or less,
// and the current one for [Game.Plies] or more.
func (g *Game) PositionAt(plies int) Position { return g.at(plies).position }

// Move returns a move with its captures, counting from 0. Beyond the last it returns the last.
func (g *Game) Move(ply int) Move { return g.at(ply + 1).move }

func (g *Game) at(plies int) moment {
	if plies = max(plies, 0); plies < len(g.past) {
		return g.past[plies]
	}
	return g.now
}

// Moves returns all the moves so far.
func (g *Game) Moves() []Move {
	moves := make([]Move, g.Plies())
	for ply := range moves {
		moves[ply] = g.Move(ply)
	}
	return moves
}

// IdlePlies counts the plies since the last placement or capture. No position from before them can come again.
func (g *Game) IdlePlies() int { return g.now.idle }

// Occurrences counts the times that a position has stood on the board, whatever its counter was.
func (g *Game) Occurrences(p Position) int {
	if p.uncounted() == g.now.position.uncounted() {
		return g.seen[p.uncounted()] + 1
	}
	return g.seen[p.uncounted()]
}

func (p Position) uncounted() Position {
	p.Counter = 0
	return p
}

// Play makes a move or a step of one, or says why it is illegal. It lets play go
// on after a draw that only the history shows, as players do who have not noticed.
func (g *Game) Play(m Move) error {
	after, err := g.rules.Play(g.now.position, m)
	if err != nil {
		return err
	}
	if g.now.position.Owed > 0 && len(g.past) > 0 { // the step completes the last move
		g.now.position, g.now.move.Takes = after, g.now.move.Takes|m.Takes
		return nil
	}
	next := moment{position: after, move: m}
	if (m.From != NoPoint || m == Pass()) && m.Takes == 0 && after.Owed == 0 {
		next.idle = g.now.idle + 1
	}
	g.seen[g.now.position.uncounted()]++
	g.past, g.now = append(g.past, g.now), next
	return nil
}

// Undo takes back the last move with all its steps, and reports whether there was one.
func (g *Game) Undo() bool {
	last := len(g.past) - 1
	if last < 0 {
		return false
	}
	g.past, g.now = g.past[:last], g.past[last]
	key := g.now.position.uncounted()
	if g.seen[key]--; g.seen[key] == 0 {
		delete(g.seen, key) // or a search that plays and takes back would fill the map
	}
	return true
}

// An Outcome says whether a game is over, and how.
type Outcome struct {
	Over   bool
	Drawn  bool
	Winner Color  // if it is over and not drawn
	Reason string // such as "no legal move" or "threefold repetition"
}

// Outcome judges the current position. Its third occurrence is a draw.
func (g *Game) Outcome() Outcome {
	switch p, status := g.now.position, g.rules.Status(g.now.position); {
	case status.Lost():
		return Outcome{Over: true, Winner: p.Turn.Other(), Reason: status.String()}
	case status != InPlay:
		return Outcome{Over: true, Drawn: true, Reason: status.String()}
	case g.repeatsThrice():
		return Outcome{Over: true, Drawn: true, Reason: "threefold repetition"}
	case g.NoProgressLimit > 0 && g.now.idle >= g.NoProgressLimit && p.Owed == 0:
		return Outcome{Over: true, Drawn: true, Reason: LimitReached.String()}
	}
	return Outcome{}
}

func (g *Game) repeatsThrice() bool {
	count := g.Occurrences(g.now.position)
	if g.CountShiftsOnly && g.PositionAt(g.Plies()-g.now.idle).uncounted() == g.now.position.uncounted() {
		count--
	}
	return count >= 3 && !g.IgnoreRepetition
}
