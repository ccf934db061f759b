package pack

import (
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/storage/packfile"
	"morris/internal/storage/sectorfile"
)

// openingHand is the number of men in hand from which a pack stores both sides'
// turns. Those sectors are small and much asked for, and have the most moves to search.
const openingHand = 5

// plan lists the parts of the pack, and refuses a folder that lacks what a search would need.
func (f *folder) plan() ([]packfile.Part, error) {
	if len(f.sectors) == 0 {
		return nil, fmt.Errorf("%s holds no solved sector: run \"morris solve\" first", f.dir)
	}
	whole := !slices.ContainsFunc(f.sectors, func(s engine.Sector) bool { return f.dropped[s] })
	parts := make([]packfile.Part, len(f.sectors))
	for i, s := range f.sectors {
		for taken := range f.rules.MostTaken(s) + 1 {
			next := s.After(taken)
			if dropped, solved := f.dropped[next]; !next.Over() && (!solved || dropped && !sectorfile.Dispensable(next)) {
				return nil, fmt.Errorf("sector %v needs the values of %s, which are missing: run \"morris solve\" again", s, sectorfile.Path(f.dir, next))
			}
		}
		parts[i] = packfile.Part{Sector: s, Holding: packfile.Everything}
		switch {
		case whole && spare(s), !whole && sectorfile.Dispensable(s), f.dropped[s]:
			parts[i].Holding = packfile.Nothing
		case s.After(0) == s:
			parts[i].Holding = packfile.Losses // a position is won if a move leads to one of those
		}
	}
	return parts, nil
}

// spare reports whether a pack does best to leave a sector to a search, where it has the choice.
func spare(s engine.Sector) bool {
	switch {
	case !s.Placing():
		return s.Mover < s.Opponent // the stronger side's turns are the more predictable half of an endgame
	case s.MoverHand == 1:
		return true // the last two placements are two fifths of the game
	}
	return s.MoverHand == s.OpponentHand && s.MoverHand < openingHand
}
