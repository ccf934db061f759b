package packer

import (
	"fmt"

	"morris/engine"
	"morris/internal/packfile"
	"morris/internal/sectorfile"
)

// openingHand is the number of men in hand from which a pack stores both sides'
// turns. Those sectors are small and much asked for, and have the most moves to search.
const openingHand = 5

// choose decides how much of a sector to store, so that a search of a ply or two finds the rest.
func choose(s engine.Sector, dropped func(engine.Sector) bool) packfile.Holding {
	switch {
	case dropped(s), s.MoverHand > s.OpponentHand && s.MoverHand < openingHand:
		return packfile.Nothing
	case !s.Placing() && s.Mover < s.Opponent && !dropped(s.After(0)):
		return packfile.Nothing // the stronger side's turns are the more predictable half of an endgame
	case s.After(0) == s:
		return packfile.Losses // a position is won if a move leads to one of those
	}
	return packfile.Everything
}

// plan lists the parts of the pack, and refuses a folder that lacks what a search would need.
func (f *folder) plan() ([]packfile.Part, error) {
	if len(f.sectors) == 0 {
		return nil, fmt.Errorf("%s holds no solved sector: run \"morris solve\" first", f.dir)
	}
	dropped := func(s engine.Sector) bool { return f.dropped[s] }
	parts := make([]packfile.Part, len(f.sectors))
	for i, s := range f.sectors {
		for taken := range f.rules.MostTaken(s) + 1 {
			next := s.After(taken)
			if _, solved := f.dropped[next]; !next.Over() && (!solved || taken == 0 && !s.Placing() && dropped(s) && dropped(next)) {
				return nil, fmt.Errorf("sector %v needs the values of %s, which are missing: run \"morris solve\" again", s, sectorfile.Path(f.dir, next))
			}
		}
		parts[i] = packfile.Part{Sector: s, Holding: choose(s, dropped)}
	}
	return parts, nil
}
