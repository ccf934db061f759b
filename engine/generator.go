package engine

import "math/bits"

// This file generates moves for loops that are too hot for [Rules.Moves], which is its slow twin.
//
// The plain way is a loop over the men, then over each one's neighbours, then over the lines there, and the processor
// cannot predict their lengths. But each ring is a byte of a set, so shifting a set lays every point over its
// neighbour in one direction. A few ANDs then find all moves of a kind at once, a bit for each, and one loop lists them.

// A Generator lists moves as the sets of points that they change. It is not safe for concurrent use.
type Generator struct {
	rules    Rules
	spokes   Set
	landings []Landing
	takings  []Set
}

// Generator returns a generator for the rules.
func (r Rules) Generator() Generator { return Generator{rules: r, spokes: r.Board.Spokes()} }

// A Landing is a placement or a shift without its captures. It depends on the other side's men only in that it needs an empty point.
type Landing struct {
	// Men are the mover's, afterwards.
	Men Set
	// Due counts the captures that it earns.
	Due int32
}

// A Change is a whole move, as the points that it changes for each side. A pass changes none.
type Change struct{ Ours, Theirs Set }

// AppendChanges appends the moves of a side with some men on the board and in hand, the captures first. The game must not be over.
func (g *Generator) AppendChanges(changes []Change, ours, theirs Set, hand int) []Change {
	s, first, empty := Sector{Mover: ours.Len(), MoverHand: hand}, len(changes), AllPoints&^(ours|theirs)
	// Most placements and slides close no mill. They wait as bits, and only the other moves become landings.
	landings, places, slides := g.landings[:0], Set(0), uint64(0)
	if g.rules.Places(s) {
		behind, ahead, between, across := g.completing(ours)
		if places = empty &^ (behind | ahead | between | across); places != empty {
			landings = g.appendPlacements(landings, ours, empty&^places)
		}
	}
	if g.rules.FliesIn(s) {
		landings = g.appendFlights(landings, ours, empty)
	} else if g.rules.Shifts(s) {
		var closing uint64
		slides, closing = g.Slides(ours, theirs)
		landings = appendSlides(landings, ours, closing, closing)
	}
	g.landings = landings
	for _, l := range landings {
		if l.Due > 0 {
			for _, taken := range g.Takings(theirs, l.Due) {
				changes = append(changes, Change{l.Men ^ ours, taken})
			}
		}
	}
	for ; places != 0; places &= places - 1 {
		changes = append(changes, Change{Ours: places & -places})
	}
	for ; slides != 0; slides &= slides - 1 {
		changes = append(changes, Change{Ours: pathEnds[bits.TrailingZeros64(slides)&63]})
	}
	for _, l := range landings {
		if l.Due == 0 {
			changes = append(changes, Change{Ours: l.Men ^ ours})
		}
	}
	if len(changes) == first {
		return append(changes, Change{})
	}
	return changes
}

// Landings lists those along one edge from a sector, whatever they take. A pass is no landing. The list is good until the next call.
func (g *Generator) Landings(from Sector, edge Edge, ours, theirs Set) []Landing {
	switch empty := AllPoints &^ (ours | theirs); {
	case edge.Places:
		g.landings = g.appendPlacements(g.landings[:0], ours, empty)
	case g.rules.FliesIn(from):
		g.landings = g.appendFlights(g.landings[:0], ours, empty)
	default:
		quiet, closing := g.Slides(ours, theirs)
		g.landings = appendSlides(g.landings[:0], ours, quiet|closing, closing)
	}
	return g.landings
}

// Takings lists each choice of men to take when so many captures are due. If none may
// be taken, the only choice is the empty set. The list is good until the next call.
func (g *Generator) Takings(theirs Set, due int32) []Set {
	g.takings = g.rules.appendTakings(g.takings[:0], theirs, int(due))
	return g.takings
}

// appendPlacements appends the landings of one more man beside some.
func (g *Generator) appendPlacements(landings []Landing, men, empty Set) []Landing {
	behind, ahead, between, across := g.completing(men)
	once, twice := behind|ahead|between|across, Set(0)
	if g.rules.MostCaptures() > 1 {
		twice = behind&ahead | between&across
	}
	for ; empty != 0; empty &= empty - 1 {
		to := bits.TrailingZeros32(uint32(empty)) & 31
		landings = append(landings, Landing{men | 1<<to, int32(once>>to&1 + twice>>to&1)})
	}
	return landings
}

func (g *Generator) appendFlights(landings []Landing, ours, empty Set) []Landing {
	for from := range ours.All() {
		landings = g.appendPlacements(landings, ours&^from.Set(), empty)
	}
	return landings
}

// appendSlides appends the landings of the slides along some paths. Those among closing earn a capture.
func appendSlides(landings []Landing, ours Set, paths, closing uint64) []Landing {
	for ; paths != 0; paths &= paths - 1 {
		path := bits.TrailingZeros64(paths) & 63
		landings = append(landings, Landing{ours ^ pathEnds[path], int32(closing >> path & 1)})
	}
	return landings
}

// completing returns the points on which one more man would complete a line: the corners
// with two men behind or ahead along the ring, the midpoints between two, and those with two on their spoke.
func (g *Generator) completing(men Set) (behind, ahead, between, across Set) {
	before, after := men.Clockwise(), men.Anticlockwise()
	return before & before.Clockwise() &^ midpoints, after & after.Anticlockwise() &^ midpoints, before & after & midpoints,
		(men<<8 | men>>16) & (men<<16 | men>>8) & g.spokes
}

// Threats returns the points, empty or not, on which a side with some men on the board and in hand could close a mill.
// They say more of a position's value than anything else that is as cheap, so searches are ordered by them.
func (g *Generator) Threats(men Set, hand int) Set {
	behind, ahead, between, across := g.completing(men)
	if g.rules.Places(Sector{MoverHand: hand}) || g.rules.Flies(men) {
		return behind | ahead | between | across
	}
	// The third man has to slide in from off the line.
	before, after, beside := men.Clockwise(), men.Anticlockwise(), (men<<8|men>>8)&g.spokes
	return behind&(after|beside) | ahead&(before|beside) | between&beside | across&(before|after)
}

// Slides returns a side's slides, with a bit for each as in [PathEnds]: those that close no mill, and those that do.
func (g *Generator) Slides(ours, theirs Set) (quiet, closing uint64) {
	behind, ahead, between, across := g.completing(ours)
	empty, alongRing := AllPoints&^(ours|theirs), behind|ahead|between
	// These are where the slides in each direction end. A slide cannot complete the line that it goes along.
	clockwise, back, in, out := ours.Clockwise()&empty, ours.Anticlockwise()&empty, ours<<8&empty&g.spokes, ours>>8&empty&g.spokes
	all := uint64(clockwise.Anticlockwise()|back) | uint64(in>>8|out)<<Points
	closing = uint64((clockwise&(across|ahead)).Anticlockwise()|back&(across|behind)) | uint64(in&alongRing>>8|out&alongRing)<<Points
	return all &^ closing, closing
}

// AppendShifts appends each slide or flight that one of some men can make to an
// empty point, as the set of its two ends: men ^ shift is then the men after it.
// A shift can be taken back, so these are also the shifts that may have led here.
func (b Board) AppendShifts(shifts []Set, men, empty Set, flying bool) []Set {
	if flying {
		for from := range men.All() {
			for to := range empty.All() {
				shifts = append(shifts, from.Set()|to.Set())
			}
		}
		return shifts
	}
	around := men&empty.Anticlockwise() | empty&men.Anticlockwise()
	inward := (men&(empty>>8) | empty&(men>>8)) & b.Spokes() & 0xFFFF
	for paths := uint64(around) | uint64(inward)<<Points; paths != 0; paths &= paths - 1 {
		shifts = append(shifts, pathEnds[bits.TrailingZeros64(paths)&63])
	}
	return shifts
}

// PathEnds returns the two ends of each path: path p runs clockwise from point p, and path 24+p inward.
func PathEnds() (ends [64]Set) {
	for p := range Point(Points) {
		ends[p], ends[Points+p] = p.Set()|p.Set().Clockwise(), p.Set()|(p+8).Set()
	}
	return ends
}

var pathEnds = PathEnds()
