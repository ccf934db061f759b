package puzzle

import (
	"slices"
	"strconv"

	"morris/db"
	"morris/db/search"
	"morris/engine"
)

// A Theme is an idea that a puzzle shows.
type Theme uint8

const (
	// DoubleMill means that later in the line the solver slides a man out of one mill and
	// into another, and that at the start none of the solver's moves does that.
	DoubleMill Theme = iota
	// Blockade means that the line ends with the opponent unable to move.
	Blockade
	// Sacrifice means that the solution takes no man, and lets the opponent take one
	// at once, though another move would not.
	Sacrifice
	// Zugzwang means that after the solution no men are in hand, and the opponent would get a better result by passing.
	Zugzwang
	// OnlyDraw means that the solution draws, and every other move loses.
	OnlyDraw

	noTheme // stands for the puzzles that have none, where a set is balanced
)

// Themes returns every theme.
func Themes() []Theme { return []Theme{DoubleMill, Blockade, Sacrifice, Zugzwang, OnlyDraw} }

// String returns the theme's name, such as "double-mill".
func (t Theme) String() string {
	if t > OnlyDraw {
		return "Theme(" + strconv.Itoa(int(t)) + ")"
	}
	return [...]string{"double-mill", "blockade", "sacrifice", "zugzwang", "only-draw"}[t]
}

func themesOf(d *db.DB, p Puzzle) ([]Theme, error) {
	after := db.Entry{Position: p.Rules.Apply(p.Position, p.Line[0]), Value: db.Value{Result: p.Value.Result.Opposite()}}
	zugzwang, err := search.InZugzwang(d, after)
	has := [...]bool{DoubleMill: p.setsUpDoubleMill(), Blockade: p.blocks(), Sacrifice: p.sacrifices(), Zugzwang: zugzwang, OnlyDraw: p.Value.Result == db.Draw}
	return slices.DeleteFunc(Themes(), func(t Theme) bool { return !has[t] }), err
}

func (p Puzzle) setsUpDoubleMill() bool {
	at, solver := p.Position, p.Position.Turn
	shuttles := func(m engine.Move) bool {
		before, after := at.Men[solver], p.Rules.Apply(at, m).Men[solver]
		return p.Rules.Board.InMills(before).Has(m.From) && p.Rules.Board.InMills(after).Has(m.To)
	}
	if slices.ContainsFunc(p.Rules.Moves(at), shuttles) {
		return false
	}
	for _, m := range p.Line {
		if at.Turn == solver && shuttles(m) {
			return true
		}
		at = p.Rules.Apply(at, m)
	}
	return false
}

func (p Puzzle) blocks() bool {
	end := p.Position
	for _, m := range p.Line {
		end = p.Rules.Apply(end, m)
	}
	return p.Rules.Status(end) == engine.Blocked
}

func (p Puzzle) sacrifices() bool {
	isSafe := func(m engine.Move) bool {
		replies := p.Rules.Moves(p.Rules.Apply(p.Position, m))
		return !slices.ContainsFunc(replies, func(reply engine.Move) bool { return reply.Takes != 0 })
	}
	return p.Line[0].Takes == 0 && !isSafe(p.Line[0]) && slices.ContainsFunc(p.Rules.Moves(p.Position), isSafe)
}
