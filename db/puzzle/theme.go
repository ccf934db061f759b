package puzzle

import (
	"slices"

	"morris/db"
	"morris/db/search"
	"morris/engine"
)

// A Theme is an idea that a puzzle shows.
type Theme string

const (
	// DoubleMill means that later in the line the solver slides a man out of one mill and
	// into another, and that at the start none of the solver's moves does that.
	DoubleMill Theme = "double-mill"
	// Blockade means that the line leaves the opponent unable to move, whether that loses, draws or passes.
	Blockade Theme = "blockade"
	// Sacrifice means that the solution takes no man, and lets the opponent take one
	// at once, though another move would not.
	Sacrifice Theme = "sacrifice"
	// Zugzwang means that after the solution no men are in hand, and the opponent would get a better result by passing.
	Zugzwang Theme = "zugzwang"
	// OnlyDraw means that the solution draws, and every other move loses.
	OnlyDraw Theme = "only-draw"

	noTheme Theme = "" // stands for the puzzles that have none, where a set is balanced
)

// Themes returns every theme.
func Themes() []Theme { return []Theme{DoubleMill, Blockade, Sacrifice, Zugzwang, OnlyDraw} }

// String returns the theme's name, such as "double-mill".
func (t Theme) String() string { return string(t) }

func themesOf(d *db.DB, p Puzzle) ([]Theme, error) {
	g := p.game()
	zugzwang, err := search.InZugzwang(d, db.Entry{Position: g.PositionAt(1), Value: db.Value{Result: p.Value.Result.Opposite()}})
	has := map[Theme]bool{
		DoubleMill: setsUpDoubleMill(g), Blockade: blocks(g),
		Sacrifice: p.sacrifices(), Zugzwang: zugzwang, OnlyDraw: p.Value.Result == db.Draw && len(p.Others) == 0,
	}
	return slices.DeleteFunc(Themes(), func(t Theme) bool { return !has[t] }), err
}

func setsUpDoubleMill(line *engine.Game) bool {
	rules, at := line.Rules(), line.PositionAt(0)
	shuttles := func(m engine.Move) bool {
		return rules.Board.InMills(at.Men[at.Turn]).Has(m.From) && rules.Board.InMills(rules.Apply(at, m).Men[at.Turn]).Has(m.To)
	}
	if slices.ContainsFunc(rules.Moves(at), shuttles) {
		return false
	}
	for ply := 2; ply < line.Plies(); ply += 2 {
		if at = line.PositionAt(ply); shuttles(line.Move(ply)) {
			return true
		}
	}
	return false
}

func blocks(line *engine.Game) bool {
	for ply := 1; ply <= line.Plies(); ply += 2 {
		p, rules := line.PositionAt(ply), line.Rules()
		if slices.Contains([]engine.Status{engine.Blocked, engine.BlockedDraw, engine.BoardFullLoss}, rules.Status(p)) || slices.Contains(rules.Moves(p), engine.Pass()) {
			return true
		}
	}
	return false
}

func (p Puzzle) sacrifices() bool {
	isSafe := func(m engine.Move) bool {
		replies := p.Rules.Moves(p.Rules.Apply(p.Position, m))
		return !slices.ContainsFunc(replies, func(reply engine.Move) bool { return reply.Takes != 0 })
	}
	return p.Line[0].Takes == 0 && !isSafe(p.Line[0]) && slices.ContainsFunc(p.Rules.Moves(p.Position), isSafe)
}
