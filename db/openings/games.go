package openings

import (
	"fmt"
	"iter"
	"slices"

	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/lists"
)

// MaxGamePlies bounds the plies of all [Games] together. That is some 100,000 games.
const MaxGamePlies = 5_000_000

// Games keeps what a tree needs of recorded games. The zero value has none.
type Games struct {
	list  []game
	plies int
}

type game struct {
	start   engine.Position
	moves   []engine.Move
	result  string
	mistake *Mistake // nil if there is none
}

// A Mistake is the first move of a game that changed its result, just as the record has it.
type Mistake struct {
	play.Verdict
	Source   string          // of the game, such as its file
	Game     int             // among those of the source, from 1
	Ply      int             // of the game, from 0
	Label    string          // that the record has before the move, such as "4..."
	Position engine.Position // before the move
}

// A Slip is a game's first mistake, seen from a line.
type Slip struct {
	*Mistake
	// Onward leads from the line's position through the mistake, with the game turned to
	// fit. It is empty if the game came into the tree, at this line, only after its mistake.
	Onward []engine.Move
}

// A Tally counts games.
type Tally struct {
	Games int
	// WhiteWon, Drawn and BlackWon are as the records say, or else as the last position shows.
	WhiteWon, Drawn, BlackWon int
	// Thrown counts the games by the side that made the first mistake, however early or late.
	Thrown [2]int

	latest int // the number of the last game that was counted, from 1
}

// Len returns the number of games.
func (gs *Games) Len() int { return len(gs.list) }

// Add keeps a game, which must have the rules of the tree that it is meant for.
func (gs *Games) Add(source string, a *play.Analysis) error {
	r := a.Game
	if gs.plies += max(r.Plies(), 1); gs.plies > MaxGamePlies {
		return fmt.Errorf("the set of games is %w, with over %d plies: give fewer at a time", ErrTooLarge, MaxGamePlies)
	}
	g := game{start: r.PositionAt(0), moves: r.Moves(), result: r.Result}
	if g.result == "" || g.result == record.Unfinished {
		g.result = record.ResultOf(r.Outcome())
	}
	if ply := slices.IndexFunc(a.Moves, func(v play.Verdict) bool { return v.Mistake }); ply >= 0 {
		g.mistake = &Mistake{a.Moves[ply], source, r.Number, ply, r.Label(ply), r.PositionAt(ply)}
	}
	gs.list = append(gs.list, g)
	return nil
}

// near yields the game's positions, with their plies, but for those that the
// counts of men show to lie before a root, or more than so many plies after it.
func (g game) near(rules engine.Rules, root engine.Position, plies int) iter.Seq2[int, engine.Position] {
	inHand := func(p engine.Position) int { return int(p.Hand[engine.White] + p.Hand[engine.Black]) }
	return func(yield func(int, engine.Position) bool) {
		for ply, p := 0, g.start; inHand(p) >= inHand(root)-plies; ply++ {
			if inHand(p) <= inHand(root) && !yield(ply, p) || ply == len(g.moves) {
				return
			}
			p, _ = rules.Play(p, g.moves[ply]) // not Apply, as the last move may lack its capture
		}
	}
}

// tallies counts the games by class, for the classes that a tree could have. A game counts once, however often it comes by.
func (gs *Games) tallies(rules engine.Rules, root engine.Position, plies int) map[engine.Position]Tally {
	tallies := map[engine.Position]Tally{}
	for i, g := range gs.list {
		for _, p := range g.near(rules, root, plies) {
			class := p.Canonical()
			if t := tallies[class]; t.latest != i+1 {
				t.latest = i + 1
				tallies[class] = t.with(g)
			}
		}
	}
	return tallies
}

func (t Tally) with(g game) Tally {
	switch t.Games++; g.result {
	case record.WhiteWon:
		t.WhiteWon++
	case record.Drawn:
		t.Drawn++
	case record.BlackWon:
		t.BlackWon++
	}
	if g.mistake != nil {
		t.Thrown[g.mistake.Side]++
	}
	return t
}

// placeSlips counts the games that reach the tree, and files each one's first mistake
// under the last line that it reached before making it, or else under the first after.
func (t *Tree) placeSlips(games Games) {
	for _, g := range games.list {
		var (
			line *Line
			ply  int
			at   engine.Position
		)
		for i, p := range g.near(t.Rules(), t.Root.Position, len(t.levels)-1) {
			if line != nil && (g.mistake == nil || i > g.mistake.Ply) {
				break
			}
			if l := t.byClass[p.Canonical()]; l != nil {
				line, ply, at = l, i, p
			}
		}
		if line == nil {
			continue
		}
		if t.Games++; g.mistake != nil {
			line.Slips = append(line.Slips, Slip{g.mistake, turned(g.moves[ply:max(ply, g.mistake.Ply+1)], at, line.Position)})
		}
	}
}

// turned returns what some moves from one position become in an image of it.
func turned(moves []engine.Move, from, image engine.Position) []engine.Move {
	var y engine.Symmetry
	for y.Position(from) != image {
		y++
	}
	return lists.Map(moves, y.Move)
}
