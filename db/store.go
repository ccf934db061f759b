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
