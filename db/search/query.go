package search

import (
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/db/internal/packfile"
	"morris/engine"
)

// A Range is the numbers from Least to Most, both included.
type Range struct{ Least, Most int }

// A Query is the conditions that a position must all meet. The zero value has none.
// Black is to move where the mover holds more men than the opponent, and else White.
type Query struct {
	// Sectors says where to look. None means everywhere.
	Sectors []engine.Sector
	// Result is the result for the mover. [db.Unknown] allows any.
	Result db.Result
	// Plies, if set, bounds the distance. A pack that lacks it gives [db.ErrNoDistances].
	Plies *Range
	// White, Black and Empty are the points that must hold a man of that side, or none.
	White, Black, Empty engine.Set
	// Zugzwang asks that no men are in hand, and that the mover would get a better result by passing.
	Zugzwang bool
	// OnlyMove asks that exactly one move wins.
	OnlyMove bool
	// Progress, if set, is told the fraction of the positions that have been looked at, and the sector in hand.
	Progress func(fraction float64, doing string)
}

func (q *Query) check(d *db.DB, sectors []engine.Sector) error {
	lacksDistances := func(s engine.Sector) bool { return !packfile.Kind(d.Kind()).HasDistances(s) }
	switch {
	case q.Result > db.Win, q.Plies != nil && q.Plies.Most < q.Plies.Least,
		q.White&q.Black|q.Empty&(q.White|q.Black)|(q.White|q.Black|q.Empty)&^engine.AllPoints != 0:
		return fmt.Errorf("%w: a query needs a real result, a rising range of plies, and points of the board that are each named once", fs.ErrInvalid)
	case q.Plies != nil && slices.ContainsFunc(sectors, lacksDistances):
		return fmt.Errorf("%w for some of these sectors: ask for no plies, or use an exact database", db.ErrNoDistances)
	}
	return nil
}

func (q *Query) allowsSector(s engine.Sector) bool {
	p := s.Position(1<<s.Mover-1, 1<<s.Opponent-1) // for its counts alone
	return (!q.Zugzwang || p.Hand == [2]uint8{}) && p.Men[engine.White].Len() >= q.White.Len() && p.Men[engine.Black].Len() >= q.Black.Len()
}

func (q *Query) allowsValue(v db.Value) bool {
	return (q.Result == db.Unknown || v.Result == q.Result) &&
		(q.Plies == nil || v.Distance != db.NoDistance && q.Plies.Least <= v.Plies && v.Plies <= q.Plies.Most) &&
		(!q.OnlyMove || v.Result == db.Win) && (!q.Zugzwang || v.Result != db.Win)
}

// match tests all but the value of an entry, and returns the image of its position that fits.
func (q *Query) match(d *db.DB, e db.Entry) (p engine.Position, matches bool, err error) {
	if p, matches = q.fit(e.Position); matches && q.Zugzwang {
		matches, err = InZugzwang(d, e)
	}
	if matches && q.OnlyMove {
		var moves []db.Move
		moves, err = d.Moves(p)
		matches = len(moves) == 1 || len(moves) > 1 && moves[1].Value.Result != db.Win
	}
	return p, matches, err
}

// InZugzwang reports whether no men are in hand, and the mover would get a better result than the entry's by passing.
func InZugzwang(d *db.DB, e db.Entry) (bool, error) {
	passed := e.Position
	if passed.Hand != [2]uint8{} || passed.Owed > 0 || d.Rules().Status(passed) != engine.InPlay {
		return false, nil
	}
	passed.Turn = passed.Turn.Other()
	theirs, err := d.Probe(passed)
	return err == nil && theirs.Result.Opposite() > e.Value.Result, err
}

// fit returns an image of a position that has the men and the empty points asked for.
func (q *Query) fit(p engine.Position) (engine.Position, bool) {
	for y := range engine.Symmetry(engine.Symmetries) {
		image := y.Position(p)
		if q.White&^image.Men[engine.White]|q.Black&^image.Men[engine.Black]|q.Empty&^image.Empty() == 0 {
			return image, true
		}
	}
	return p, false
}
