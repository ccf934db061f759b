// Package db answers from a solved database: who wins a position, in how many
// plies, and by which move.
//
// A database is the folder that the solver writes, or a pack: one much smaller
// file, which may lie on a disk, in memory or on a web server. A pack is slower,
// and its [Kind] says whether it has every distance.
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
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/httprange"
	"morris/internal/storage/packfile"
	"morris/internal/storage/sectorfile"
)

// The defaults for [Options].
const (
	DefaultCacheBytes = 64 << 20
	DefaultTimeout    = 20 * time.Second
)

// Errors to test for with [errors.Is]. The errors that wrap them name the file.
var (
	// ErrCorrupt means that a file is damaged, cut, or from another sector or rule set.
	ErrCorrupt = sectorfile.ErrCorrupt
	// ErrNewerFormat means that a later release wrote the file.
	ErrNewerFormat = sectorfile.ErrNewerFormat
	// ErrNotSolved means that there is no database at a path, or that it lacks a sector.
	ErrNotSolved = errors.New("not solved")
	// ErrNoDistances means that an answer needs distances which this kind of pack lacks.
	ErrNoDistances = errors.New("the pack has results alone")
	// ErrClosed means that [DB.Close] has been called.
	ErrClosed = errors.New("the database is closed")
)

// Options tunes a [DB]. A nil pointer or a zero field gives the default.
type Options struct {
	// CacheBytes bounds the decoded blocks that are kept in memory.
	CacheBytes int64
	// Client makes the requests for a pack on a web server.
	Client *http.Client
	// Timeout bounds each of those requests, with its retries.
	Timeout time.Duration
}

func (o *Options) withDefaults() (Options, error) {
	given := *cmp.Or(o, new(Options))
	if given.CacheBytes < 0 || given.Timeout < 0 {
		return given, fmt.Errorf("the cache size is %d and the time-out %v: neither can be negative", given.CacheBytes, given.Timeout)
	}
	return Options{cmp.Or(given.CacheBytes, DefaultCacheBytes), cmp.Or(given.Client, defaultClient), cmp.Or(given.Timeout, DefaultTimeout)}, nil
}

// A Kind says which distances a database has. Every kind has every result.
type Kind uint8

const (
	// Exact has every distance. A folder is exact, and so is any pack for a draw
	// limit, under which results depend on distances.
	Exact = Kind(packfile.Exact)
	// Play has the distances of the positions with no men in hand. That is enough
	// to win every won game, as no position repeats while men are being placed.
	Play = Kind(packfile.Play)
	// Results has no distances, and so cannot tell a move that makes progress from one that does not.
	Results = Kind(packfile.Results)
)

// String returns "exact", "play" or "results".
func (k Kind) String() string { return packfile.Kind(k).String() }

// A DB is an open database.
type DB struct {
	rules    engine.Rules
	distance Distance
	kind     Kind
	store    store
	remote   bool // reads are slow, and worth making side by side
	closed   atomic.Bool
}

// A store keeps the scores of whole sectors, with the draw limit's counter at 0.
type store interface {
	// score returns the score of a position, if the store keeps it. Without a distance a win is 1 and a loss -1.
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
	notLost            // the store has that much, and a search must tell a win from a draw
)

// Open opens a folder, a pack, or a pack at an http or https URL, which it reads
// in place by range requests.
func Open(path string, options *Options) (*DB, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	if httprange.IsURL(path) {
		return openURL(path, o)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return openPackFile(path, o)
	}
	f, err := openFolder(path, o.CacheBytes)
	if err != nil {
		return nil, err
	}
	return newDB(f.rules, Exact, f), nil
}

// OpenReader opens a pack of the given size from any source, such as an embedded
// file or an app's asset. The source must allow parallel reads, and [DB.Close] does not close it.
func OpenReader(source io.ReaderAt, size int64, options *Options) (*DB, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	return openPack("the pack", source, max(size, 0), o.CacheBytes, func() error { return nil })
}

func newDB(rules engine.Rules, kind Kind, store store) *DB {
	d := &DB{rules: rules, distance: ToEnd, kind: kind, store: store}
	if rules.DrawLimit > 0 {
		d.distance = ToCapture
	}
	return d
}

// Kind says which distances the database has.
func (d *DB) Kind() Kind { return d.kind }

// distanceIn returns what the values of a sector count.
func (d *DB) distanceIn(s engine.Sector) Distance {
	if packfile.Kind(d.kind).HasDistances(s) {
		return d.distance
	}
	return NoDistance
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
