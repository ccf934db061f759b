// Package omit is the one policy for leaving sectors out of a database.
//
// A position's value is that of its best move, so it need not be stored if its
// children's are. Leaving out one side's moves thus halves a database, and costs
// a probe one ply of search. Two sectors of a cycle cannot both go, since that
// search would never end.
//
// A folder leaves sectors out to save disk during a solve, and keeps probes quick.
// A pack is made to be small, and lets the search go up to three plies deep.
package omit

import "morris/engine"

// openingHand is the number of men in hand from which a pack stores both sides'
// moves. Those sectors are small and much asked for, and have the most moves to search.
const openingHand = 5

// FromFolder reports whether a folder that is to be small does without a sector:
// the moves of the side with more men on the board in a cycle, and else those of the
// side with more men in hand, which in an even game are Black's placements.
// No move leads from one such sector to another.
func FromFolder(rules engine.Rules, s engine.Sector) bool {
	if cycle := rules.Cycle(s); len(cycle) > 0 {
		return s != cycle[len(cycle)-1]
	}
	return s.MoverHand > s.OpponentHand && rules.PlacesFirst() // where a sector outside the cycles is tiny, and may follow any
}

// FromPack reports whether the pack of a whole folder does without a sector.
// The pack of a small folder has no choice but to follow [FromFolder].
func FromPack(rules engine.Rules, s engine.Sector) bool {
	if lead := s.MoverHand - s.OpponentHand; !rules.PlacesFirst() || lead < 0 || lead > 1 {
		return FromFolder(rules, s) // what follows bounds the search only where the sides place by turns
	}
	if cycle := rules.Cycle(s); len(cycle) > 0 {
		return s != cycle[0] // the stronger side's moves are the more predictable half, and so compress better
	}
	// The last placement of each side is two fifths of the game. White's few before it go too.
	return s.MoverHand == 1 || s.MoverHand == s.OpponentHand && s.MoverHand < openingHand
}

// Wins reports whether a pack does without a sector's wins. Where both sides move within
// one sector, neither half can go; but a position is won if a move leads to a loss.
func Wins(rules engine.Rules, s engine.Sector) bool { return len(rules.Cycle(s)) == 1 }
