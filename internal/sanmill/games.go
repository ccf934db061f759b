package sanmill

import (
	"slices"

	"morris/engine"
	"morris/internal/system/textio"
)

// A Game is one that Sanmill names and whose records replay under some of
// the engine's rules. The names say nothing of a draw limit, which is a setting of its own there.
type Game struct {
	Rules   engine.Rules
	Names   []string
	Differs string // how it is not quite that game
}

const nineMen, twelveMen = "Nine Men's Morris", "Twelve Men's Morris"

// games has first the one to write for each of the rules, and the rules to which each name leads.
var games = []Game{
	{engine.Rules{}, []string{nineMen, "standard_9mm", "9 Men's Morris", "Nine Man Morris"}, ""},
	{engine.Rules{Lasker: true}, []string{"Lasker Morris"}, ""},
	{engine.Rules{Board: engine.DiagonalBoard, FullBoard: engine.Loses}, []string{twelveMen, "12 Men's Morris"}, ""},
	{engine.Rules{Board: engine.DiagonalBoard}, []string{twelveMen, "12 Men's Morris"}, "White loses on a full board, as with --rules twelve"},
	{engine.Rules{Board: engine.DiagonalBoard}, []string{"Morabaraba"}, "a mill may not be closed again at once"},
}

// GameOf returns the game as which Sanmill can replay a record of the rules.
func GameOf(rules engine.Rules) (Game, bool) {
	return findGame(func(g Game) bool { return g.Rules == rules })
}

// GameNamed returns the game of that name, if it replays under the rules.
func GameNamed(name string, rules engine.Rules) (Game, bool) {
	rules.DrawLimit = 0
	return findGame(func(g Game) bool { return g.Rules == rules && g.isNamed(name) })
}

// RulesFlag returns the flag that chooses the game of a name, or "" if there is none.
func RulesFlag(name string) string {
	if g, ok := findGame(func(g Game) bool { return g.isNamed(name) }); ok {
		return "--rules " + g.Rules.String()
	}
	return ""
}

func (g Game) isNamed(name string) bool {
	return slices.ContainsFunc(g.Names, func(known string) bool { return textio.BareName(known) == textio.BareName(name) })
}

func findGame(fits func(Game) bool) (Game, bool) {
	if i := slices.IndexFunc(games, fits); i >= 0 {
		return games[i], true
	}
	return Game{}, false
}
