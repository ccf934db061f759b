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
	men     int    // of each side
	prefix  string // of the files' names
	lowBits int    // of a slot's 24, which hold the result. The rest hold the distance
	win     int    // the number by which Malom's own files mean a win
}

var games = []game{
	{engine.Rules{}, 9, "std", 12, 299},
	{engine.Rules{Board: engine.DiagonalBoard}, 12, "mora", 14, 704},
	{engine.Rules{Lasker: true}, 10, "lask", 14, 1715},
}

func gameOf(rules engine.Rules) (game, error) {
	if i := slices.IndexFunc(games, func(g game) bool { return g.rules == rules }); i >= 0 {
		return games[i], nil
	}
	return game{}, fmt.Errorf("%w: Malom's format cannot state the %v rules, so its readers would take the values for those of another game: "+
		"export a database of the standard, morabaraba or lasker rules", errors.ErrUnsupported, rules)
}

func (g game) start() engine.Sector { return engine.Start(g.men).Sector() }

// has reports whether Malom knows a sector. It knows those of the whole game, and those
// that a game would reach if any move could take a man. The opponent has just moved, and so has a man on the board.
func (g game) has(s engine.Sector) bool {
	start, lead := g.start(), s.MoverHand-s.OpponentHand
	switch {
	case g.rules.CheckSector(s) != nil || s.Mover+s.MoverHand < engine.MinMen || max(s.Mover+s.MoverHand, s.Opponent+s.OpponentHand) > g.men:
		return false
	case s.MoverHand == start.MoverHand:
		return s == start || s == start.After(0)
	}
	return s.Opponent > 0 && (!g.rules.PlacesFirst() || lead == 0 || lead == 1)
}

// sectors lists all that Malom knows.
func (g game) sectors() (sectors []engine.Sector) {
	n := g.men + 1
	for i := range n * n * n * n {
		if s := (engine.Sector{Mover: i / n / n / n, Opponent: i / n / n % n, MoverHand: i / n % n, OpponentHand: i % n}); g.has(s) {
			sectors = append(sectors, s)
		}
	}
	return sectors
}

func (g game) fileName(s engine.Sector) string {
	return fmt.Sprintf("%s_%d_%d_%d_%d.sec2", g.prefix, s.Mover, s.Opponent, s.MoverHand, s.OpponentHand)
}
