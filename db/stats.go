package db

import (
	"fmt"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
)

// Sectors lists the solved sectors: the endgames from the smallest up, then those with more and more men in hand.
func (d *DB) Sectors() ([]engine.Sector, error) {
	if d.closed.Load() {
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

// An Entry is a position and its value.
type Entry struct {
	Position engine.Position
	Value    Value
}

// Stats returns the counts that were stored with a sector. They have their distances in every kind of pack.
func (d *DB) Stats(s engine.Sector) (Stats, error) {
	if err := d.checkSector(s); err != nil {
		return Stats{}, err
	}
	summary, bytes, err := d.store.summary(s)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{Bytes: bytes}
	for i, line := range summary {
		v := valueOf(line.Score, d.distance)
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
	if err := d.checkSector(s); err != nil {
		return err
	}
	presence, err := d.store.scan(s, func(mover, opponent engine.Set, score cell.Score) bool {
		return yield(Entry{s.Position(mover, opponent), valueOf(score, d.distanceIn(s))})
	})
	if err != nil || presence == stored {
		return err
	}
	if presence == absent {
		return d.store.missing(s)
	}
	for class := range index.For(s).Classes() {
		p := s.Position(class.Mover, class.Opponent)
		if v, err := d.value(p, d.distanceIn(s)); err != nil || !yield(Entry{p, v}) {
			return err
		}
	}
	return nil
}

func (d *DB) checkSector(s engine.Sector) error {
	if d.closed.Load() {
		return ErrClosed
	}
	if s.Over() {
		return fmt.Errorf("sector %v is %w: the game is over in all its positions", s, ErrNotSolved)
	}
	return d.rules.CheckSector(s)
}
