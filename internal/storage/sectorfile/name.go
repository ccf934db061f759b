package sectorfile

import "morris/engine"

// A Name is a sector as files record it: its four counts, a byte each.
type Name [4]uint8

// NameOf returns the name of a sector.
func NameOf(s engine.Sector) Name {
	return Name{uint8(s.Mover), uint8(s.Opponent), uint8(s.MoverHand), uint8(s.OpponentHand)}
}

// Sector returns the sector so named.
func (n Name) Sector() engine.Sector {
	return engine.Sector{Mover: int(n[0]), Opponent: int(n[1]), MoverHand: int(n[2]), OpponentHand: int(n[3])}
}

const (
	// sides counts the ways to have at most [engine.MaxMen] men on the board and in hand.
	sides = (engine.MaxMen + 1) * (engine.MaxMen + 2) / 2
	// Numbers is more than any [Number].
	Numbers = sides * sides
)

// Number gives each sector that any rules allow a small number of its own, for tables and cache keys.
func Number(s engine.Sector) int {
	// Before a side with n men in all come the 1 + 2 + ... + n ways to have fewer.
	side := func(men, hand int) int { return (men+hand)*(men+hand+1)>>1 + hand }
	return side(s.Mover, s.MoverHand)*sides + side(s.Opponent, s.OpponentHand)
}
