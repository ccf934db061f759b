package malom

import (
	"errors"
	"fmt"
	"slices"

	"morris/engine"
)

// A game is one of the three rule sets that Malom has files for.
type game struct {
	rules   engine.Rules
	prefix  string // of the files' names
	lowBits int    // of a slot's 24, which hold the result. The rest hold the distance
	win     int    // the number by which Malom's own files mean a win
}

var games = []game{
	{engine.Rules{}, "std", 12, 299},
	{engine.Rules{Board: engine.DiagonalBoard}, "mora", 14, 704},
	{engine.Rules{Lasker: true}, "lask", 14, 1715},
}

func gameOf(rules engine.Rules) (game, error) {
	if i := slices.IndexFunc(games, func(g game) bool { return g.rules == rules }); i >= 0 {
		return games[i], nil
	}
	return game{}, fmt.Errorf("%w: Malom's format cannot state the %v rules, so its readers would take the values for those of another game: "+
		"export a database of the standard, morabaraba or lasker rules", errors.ErrUnsupported, rules)
}

// has reports whether Malom knows a sector. It knows those of the whole game, and those
// that a game would reach if any move could take a man. The opponent has just moved, and so has a man on the board.
func (g game) has(s engine.Sector) bool {
	start, lead := g.rules.Start().Sector(), s.MoverHand-s.OpponentHand
	switch {
	case g.rules.CheckSector(s) != nil || max(s.Mover+s.MoverHand, s.Opponent+s.OpponentHand) > g.rules.Men() || s.Mover+s.MoverHand < engine.MinMen:
		return false
	case s.MoverHand == start.MoverHand:
		return s == start || s == start.After(0)
	}
	return s.Opponent > 0 && (!g.rules.PlacesFirst() || lead == 0 || lead == 1)
}

// sectors lists all that Malom knows.
func (g game) sectors() (sectors []engine.Sector) {
	n := g.rules.Men() + 1
	for i := range n * n * n * n {
		if s := (engine.Sector{Mover: i / n / n / n, Opponent: i / n / n % n, MoverHand: i / n % n, OpponentHand: i % n}); g.has(s) {
			sectors = append(sectors, s)
		}
	}
	return sectors
}

// withFullBoard adds Morabaraba's full board to sectors that lead to it.
// Morris stores nothing for it, since the game is drawn there, but Malom has a file.
func withFullBoard(sectors []engine.Sector) []engine.Sector {
	last := engine.Sector{Mover: engine.MaxMen - 1, Opponent: engine.MaxMen, MoverHand: 1}
	if slices.Contains(sectors, last) {
		return append(sectors, last.After(0))
	}
	return sectors
}

func (g game) fileName(s engine.Sector) string {
	return fmt.Sprintf("%s_%d_%d_%d_%d.sec2", g.prefix, s.Mover, s.Opponent, s.MoverHand, s.OpponentHand)
}
