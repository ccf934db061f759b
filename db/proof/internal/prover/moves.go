package prover

import "morris/engine"

// A landing is a move without its captures: a placement or a shift. Unlike a whole
// move, it depends on the other side's men only in that it needs an empty point.
type landing struct {
	men engine.Set // the mover's, afterwards
	due int32      // captures
}

// A mover lists moves of one kind, placements or shifts, from one sector. Each list is good until the next call.
type mover struct {
	rules         engine.Rules
	places, flies bool
	changes       []engine.Set
	list          []landing
}

// turnTo prepares for the moves along an edge.
func (m *mover) turnTo(from engine.Sector, edge engine.Edge) {
	m.places, m.flies = edge.Places, m.rules.FliesIn(from)
}

func (m *mover) landings(men, others engine.Set) []landing {
	board, empty, changes, list := m.rules.Board, engine.AllPoints&^(men|others), m.changes[:0], m.list[:0]
	if m.places {
		for rest := empty; rest != 0; rest &= rest - 1 {
			changes = append(changes, rest&-rest)
		}
	} else {
		changes = board.AppendShifts(changes, men, empty, m.flies)
	}
	for _, change := range changes {
		next := landing{men: men ^ change}
		if board.InMills(next.men)&change != 0 {
			next.due = m.earned(next.men, change&empty)
		}
		list = append(list, next)
	}
	m.changes, m.list = changes, list
	return list
}

// earned returns the captures for a man that has landed in a mill. Two mills share no
// other man, so he is in two if he would still be in one without any one of the others.
func (m *mover) earned(men, landed engine.Set) int32 {
	if !m.rules.DoubleCapture {
		return 1
	}
	for other := range (men &^ landed).All() {
		if m.rules.Board.InMills(men&^other.Set())&landed == 0 {
			return 1
		}
	}
	return 2
}

// appendSurvivors appends what is left of some men after each way to make the captures that are due.
// It leaves out those that take other than so many, and may give a pair in both its orders.
func (m *mover) appendSurvivors(list []engine.Set, men engine.Set, due int32, taken int) []engine.Set {
	var takeable engine.Set
	if due > 0 {
		takeable = m.rules.Takeable(men)
	}
	switch {
	case takeable == 0 && taken == 0:
		return append(list, men)
	case taken == 0:
		return list
	}
	for ; takeable != 0; takeable &= takeable - 1 {
		list = m.appendSurvivors(list, men&^(takeable&-takeable), due-1, taken-1)
	}
	return list
}

// slides finds all of one side's slides at once, a bit for each: those that close no mill, and those that do.
// Each ring is a byte of a set, so shifting a set lays every point over its neighbour in one direction.
func slides(spokes, men, others engine.Set) (quiet, closing uint64) {
	const corners = 0x555555
	var (
		empty         = engine.AllPoints &^ (men | others)
		before, after = men.Clockwise(), men.Anticlockwise() // the points with a man there
		// The points that complete a line, whichever way it lies from them.
		across    = (men>>8&(men>>16) | men<<8&(men>>8) | men<<16&(men<<8)) & spokes
		behind    = before & before.Clockwise() & corners
		ahead     = after & after.Anticlockwise() & corners
		alongRing = behind | ahead | before&after&^corners
	)
	// A slide cannot complete the line that it goes along. Its bit is that of the first of its two points.
	cw, acw, in, out := before&empty, after&empty, men<<8&empty&spokes, men>>8&empty&spokes
	all := uint64(cw.Anticlockwise()|acw) | uint64(in>>8|out)<<engine.Points
	closing = uint64((cw&(across|ahead)).Anticlockwise()|acw&(across|behind)) | uint64(in&alongRing>>8|out&alongRing)<<engine.Points
	return all &^ closing, closing
}

// pathEnds gives the two points of each bit of [slides]: path p runs clockwise from point p, and path 24+p inward.
var pathEnds = func() (ends [64]engine.Set) {
	for p := range engine.Point(engine.Points) {
		ends[p], ends[engine.Points+p] = p.Set()|p.Set().Clockwise(), p.Set()|(p+8).Set()
	}
	return ends
}()
