package db

import (
	"fmt"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/sectorfile"
)

// Sectors lists the solved sectors: the endgames from the smallest up, then those with more and more men in hand.
func (d *DB) Sectors() ([]engine.Sector, error) {
	if !d.isOpen() {
		return nil, ErrClosed
	}
	return d.store.sectors()
}

// Stats describes one solved sector, with the draw limit's counter at 0.
type Stats struct {
	// Bytes is the room that the sector takes on disk.
	Bytes int64
	// Counts has a line for each value that occurs, best first.
	Counts []Count
	// LongestWin and LongestLoss are nil if the mover never wins, or never loses.
	LongestWin, LongestLoss *Entry
}

// A Count says how often a value occurs.
type Count struct {
	Value Value
	// Positions counts every arrangement of the men.
	Positions int64
	// Classes counts arrangements once that a symmetry of the board maps to each other.
	Classes int64
}

// Total adds up the counts of the positions that have one of some results, or else of all.
func (s Stats) Total(results ...Result) (total Count) {
	for _, c := range s.Counts {
		if len(results) == 0 || slices.Contains(results, c.Value.Result) {
			total.Positions, total.Classes = total.Positions+c.Positions, total.Classes+c.Classes
		}
	}
	return total
}

// An Entry is a position and its value.
type Entry struct {
	Position engine.Position
	Value    Value
}

// Stats returns the counts that were stored with a sector. In every kind of pack they have the folder's distances.
func (d *DB) Stats(s engine.Sector) (Stats, error) {
	var (
		stats   Stats
		summary []sectorfile.Count
	)
	err := d.readPart(s, func(part part) (err error) {
		stats.Bytes = part.Size()
		summary, err = part.Summary()
		return err
	})
	if err != nil {
		return Stats{}, err
	}
	for i, line := range summary {
		v := valueOf(line.Score, d.solvedDistance())
		stats.Counts = append(stats.Counts, Count{v, int64(line.Positions), int64(line.Classes)})
		switch {
		case line.Score > 0 && (i == len(summary)-1 || summary[i+1].Score <= 0):
			stats.LongestWin = &Entry{s.Position(index.For(s).Position(int(line.Example))), v}
		case line.Score < 0 && stats.LongestLoss == nil:
			stats.LongestLoss = &Entry{s.Position(index.For(s).Position(int(line.Example))), v}
		}
	}
	return stats, nil
}

// Scan calls yield with one position of each class of a solved sector, in a
// fixed order, until it returns false. A folder bypasses its cache for this.
func (d *DB) Scan(s engine.Sector, yield func(Entry) bool) error {
	part, err := d.part(s)
	if err != nil {
		return err
	}
	if yield == nil {
		return invalidf("Scan needs a function to call")
	}
	distance, file, cells := d.distanceIn(s), storedFile(part), new(cursor)
	for class := range index.For(s).Classes() {
		e := Entry{Position: s.Position(class.Mover, class.Opponent)}
		if file != nil {
			var score cell.Score
			score, err = cells.score(file, class.Index)
			e.Value = valueOf(score, distance)
		}
		if file == nil || err != nil { // a probe finds a file that has been replaced, or else reports the damage
			file = nil
			e.Value, err = d.heldValue(e.Position, distance)
		}
		if err != nil || !yield(e) {
			return err
		}
	}
	return nil
}

// storedFile returns the file of a part, if it is one of a folder that has its cells.
func storedFile(p part) *openFile {
	if file, ok := p.(*openFile); ok && !file.dropped {
		return file
	}
	return nil
}

// A Stamp identifies the bytes in which a database keeps a sector. It changes when they do.
type Stamp [32]byte

// Check compares all that is stored for a sector with its checksums.
func (d *DB) Check(s engine.Sector) (Stamp, error) {
	var stamp Stamp
	err := d.readPart(s, func(part part) error {
		stamp = part.Stamp()
		return part.Check()
	})
	return stamp, err
}

// Derived reports whether the database leaves a sector's values out, and finds
// them by a search when asked. It is an error if the sector is not solved.
func (d *DB) Derived(s engine.Sector) (bool, error) {
	part, err := d.part(s)
	return err == nil && part.Dropped(), err
}

func (d *DB) part(s engine.Sector) (part, error) {
	if !d.isOpen() {
		return nil, ErrClosed
	}
	if s.Over() {
		return nil, fmt.Errorf("sector %v is %w: the game is over in all its positions", s, ErrNotSolved)
	}
	if err := d.rules.CheckSector(s); err != nil {
		return nil, invalid{err}
	}
	return d.store.part(s)
}
