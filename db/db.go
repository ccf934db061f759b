// Package db answers from a solved database: who wins a position, in how many
// plies, and by which move.
//
// Opening reads almost nothing. Each answer reads and checks the few blocks that
// it needs, and keeps them in a cache of the size that the caller sets. A damaged
// file gives an error, never a value. A [DB] is safe for concurrent use, also
// while a solver adds to its folder.
package db

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"

	"morris/engine"
	"morris/internal/cache"
	"morris/internal/cell"
	"morris/internal/sectorfile"
)

// DefaultCacheBytes is the size of the cache unless [Options] sets one.
const DefaultCacheBytes = 64 << 20

// Errors to test for with [errors.Is]. The errors that wrap them name the file.
var (
	// ErrCorrupt means that a file is damaged, cut, or from another sector or rule set.
	ErrCorrupt = sectorfile.ErrCorrupt
	// ErrNewerFormat means that a later release wrote the file.
	ErrNewerFormat = sectorfile.ErrNewerFormat
	// ErrNotSolved means that there is no database at a path, or that it lacks a sector.
	ErrNotSolved = errors.New("not solved")
	// ErrClosed means that [DB.Close] has been called.
	ErrClosed = errors.New("the database is closed")
)

// Options tunes a [DB]. A nil pointer or a zero field gives the default.
type Options struct {
	// CacheBytes bounds the decoded blocks that are kept in memory.
	CacheBytes int64
}

// A DB is an open database.
type DB struct {
	rules    engine.Rules
	distance Distance
	store    store
	closed   atomic.Bool
}

// A store keeps the scores of whole sectors, with the draw limit's counter at 0.
type store interface {
	// score returns the score of a position, if the store keeps it.
	score(s engine.Sector, mover, opponent engine.Set) (cell.Score, presence, error)
	// scan yields one position of each class of a sector, in a fixed order.
	scan(s engine.Sector, yield func(mover, opponent engine.Set, score cell.Score) bool) (presence, error)
	sectors() ([]engine.Sector, error)
	// summary returns a sector's counts and the bytes that it takes.
	summary(s engine.Sector) ([]sectorfile.Count, int64, error)
	// check compares all that the store keeps of a sector with its checksums.
	check(s engine.Sector) (Stamp, error)
	// missing returns the error for an absent sector that a solved one depends on.
	missing(s engine.Sector) error
	close() error
}

// presence says what a store has of a position.
type presence uint8

const (
	absent    presence = iota
	stored             // the store has its score
	derivable          // the store leaves it out, but has what a search needs
)

// Open opens the database at a path.
func Open(path string, options *Options) (*DB, error) {
	if options == nil {
		options = new(Options)
	}
	if options.CacheBytes < 0 {
		return nil, fmt.Errorf("the cache size is %d: it cannot be negative", options.CacheBytes)
	}
	f, err := openFolder(path, cache.New(cmp.Or(options.CacheBytes, DefaultCacheBytes)))
	if err != nil {
		return nil, err
	}
	d := &DB{rules: f.rules, distance: ToEnd, store: f}
	if d.rules.DrawLimit > 0 {
		d.distance = ToCapture
	}
	return d, nil
}

// Rules returns the rules under which the database was solved.
func (d *DB) Rules() engine.Rules { return d.rules }

// Start returns the empty board of the largest game that the database holds, or
// that of the whole game if it holds none.
func (d *DB) Start() engine.Position {
	for men := d.rules.Men(); men >= engine.MinMen; men-- {
		// A damaged start is still the start, and the caller's own probe will report it.
		if v, err := d.Probe(engine.Start(men)); err != nil || v.Result != Unknown {
			return engine.Start(men)
		}
	}
	return d.rules.Start()
}

// Close releases the files. Calls that are under way or follow may fail with [ErrClosed].
func (d *DB) Close() error {
	if d.closed.Swap(true) {
		return nil
	}
	return d.store.close()
}
