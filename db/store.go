package db

import (
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
)

// A store keeps the scores of whole sectors, with the draw limit's counter at 0.
// It is a [folder] or a [pack], and takes only sectors that the rules allow.
type store interface {
	// score returns the score of a position, if the store keeps it. Without a distance a win is 1 and a loss -1.
	score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error)
	// part returns what the store has of a sector. An absent one gives the error of missing.
	part(s engine.Sector) (part, error)
	sectors() ([]engine.Sector, error)
	missing(s engine.Sector) error
	// renew is called after a read of a sector has failed. It lets go of a file that has
	// since been repaired, replaced or deleted, and reports whether a second try may succeed.
	renew(s engine.Sector, failure error) bool
	close() error
}

// A part is the bytes in which a store keeps one sector.
type part interface {
	Dropped() bool
	Size() int64
	Summary() ([]sectorfile.Count, error)
	Check() error
	Stamp() [32]byte
}

// presence says what a store has of a position.
type presence uint8

const (
	absent    presence = iota
	stored             // the store has its score
	derivable          // the store leaves it out, but has what a search needs
	notLost            // the store has that much, and a search must tell a win from a draw
)

// again reports whether a read of a sector has failed, and is worth a second try.
func (d *DB) again(s engine.Sector, err error) bool {
	return err != nil && d.isOpen() && d.store.renew(s, err)
}

// score is [store.score], with a second try.
func (d *DB) score(s engine.Sector, p engine.Position) (cell.Score, presence, error) {
	mover, opponent := p.Men[p.Turn], p.Men[p.Turn.Other()]
	score, presence, err := d.store.score(s, mover, opponent)
	if d.again(s, err) {
		return d.store.score(s, mover, opponent)
	}
	return score, presence, err
}

// readPart calls read with a sector's part, with a second try.
func (d *DB) readPart(s engine.Sector, read func(part) error) error {
	part, err := d.part(s)
	if err != nil {
		return err
	}
	if err = read(part); d.again(s, err) {
		if part, err = d.part(s); err == nil {
			err = read(part)
		}
	}
	return d.explain(err)
}
