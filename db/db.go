// Package db answers from a solved database: who wins a position, in how many
// plies, and by which move.
//
// A database is the folder that the solver writes, or a pack: one much smaller
// file, which may lie on a disk, in memory or on a web server. A pack is slower,
// and its [Kind] says whether it has every distance.
//
// Opening reads almost nothing. Each answer reads and checks the few blocks that
// it needs, and keeps them in a cache of the size that the caller sets. A damaged
// file gives an error, never a value, and is read anew once it has been repaired.
// A [DB] is safe for concurrent use, also while a solver adds to its folder.
//
// No call panics on a bad argument. An impossible position or sector, or a nil
// function, gives an error that wraps [fs.ErrInvalid].
package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"morris/db/internal/chunk"
	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/storage/checked"
	"morris/internal/system/textio"
)

// The defaults for [Options].
const (
	DefaultCacheBytes = 64 << 20
	DefaultTimeout    = 20 * time.Second
)

// Errors to test for with [errors.Is]. The errors that wrap them name the file.
var (
	// ErrCorrupt means that a file is damaged, cut, or from another sector or rule set.
	ErrCorrupt = checked.ErrCorrupt
	// ErrNewerFormat means that a later release wrote the file.
	ErrNewerFormat = checked.ErrNewerFormat
	// ErrNotSolved means that there is no database at a path, or that it lacks a sector.
	ErrNotSolved = errors.New("not solved")
	// ErrNoDistances means that an answer needs distances which this kind of pack lacks.
	ErrNoDistances = errors.New("the pack lacks the distances to the end")
	// ErrClosed means that [DB.Close] has been called, or that the DB was never opened.
	ErrClosed = errors.New("the database is closed")
)

// invalid marks an error as the fault of an argument, and leaves its words as they are.
type invalid struct{ error }

func (e invalid) Unwrap() []error { return []error{e.error, fs.ErrInvalid} }

func invalidf(format string, args ...any) error { return invalid{fmt.Errorf(format, args...)} }

// Options tunes a [DB]. A nil pointer or a zero field gives the default.
type Options struct {
	// CacheBytes bounds the decoded blocks that are kept in memory. A large batch may add to it: see [DB.ProbeAll].
	CacheBytes int64
	// Client makes the requests for a pack on a web server.
	Client *http.Client
	// Timeout bounds each of those requests, with its retries. Unless it is set, the pauses that a server
	// asks for may add up to ten minutes to [DefaultTimeout]. Each is announced through package log.
	Timeout time.Duration
	// Parallel is the number of probes that one call lets wait for a pack's bytes at once; their searches may
	// add as many. The default is 16 for a pack on a web server, and otherwise 1. Raise it for a slow source of [OpenReader].
	Parallel int
	// ChunkBytes, if set, makes [OpenReader] read a slow source only in aligned chunks of this size, and keep them in half of the cache.
	ChunkBytes int64
}

func (o *Options) withDefaults() (Options, error) {
	given := *cmp.Or(o, new(Options))
	if given.CacheBytes < 0 || given.Timeout < 0 || given.Parallel < 0 || given.ChunkBytes < 0 {
		return given, invalidf("no option can be negative: %+v", given)
	}
	given.CacheBytes = cmp.Or(given.CacheBytes, DefaultCacheBytes)
	return given, nil
}

// A Kind says which distances a database has. Every kind has every result.
type Kind uint8

const (
	// Exact has every distance. A folder is exact, and so is any pack for a draw
	// limit, under which results depend on distances. So is a pack for playing Lasker
	// Morris, in which positions repeat while men are in hand.
	Exact = Kind(packfile.Exact)
	// Play has the distances of the positions with no men in hand. That is enough
	// to win every won game, as no position repeats while men are being placed.
	Play = Kind(packfile.Play)
	// Results has no distances, and so cannot tell a move that makes progress from one that does not.
	Results = Kind(packfile.Results)
	// Compact is [Play] in under half the size, as its distances run only to the next capture or the end.
	// It wins every won game too, though not in the fewest plies.
	Compact = Kind(packfile.Compact)
)

// String returns "exact", "play", "results" or "compact".
func (k Kind) String() string { return packfile.Kind(k).String() }

// A DB is an open database.
type DB struct {
	rules   engine.Rules
	kind    Kind
	path    string
	store   store
	threads int // that one call uses: several where reads wait for a server
	// helpers counts as many again, which the searches of all calls share.
	helpers *semaphore.Weighted
	closed  atomic.Bool
}

// Open opens a folder, a pack, or a pack at an http or https URL, which it reads
// in place by range requests.
func Open(path string, options *Options) (*DB, error) {
	return OpenContext(context.Background(), path, options)
}

// OpenContext is [Open] with a context for all requests to a web server, now and later.
// Once it ends, every call that has to wait for the server fails with the context's error.
func OpenContext(ctx context.Context, path string, options *Options) (d *DB, err error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	if textio.IsURL(path) {
		return openURL(ctx, path, o)
	}
	if info, _ := os.Stat(path); info != nil && info.Mode().IsRegular() {
		d, err = openPack(&pack{open: func() (*packfile.Reader, error) { return packfile.Open(path, o.CacheBytes) }}, o.Parallel)
	} else {
		d, err = openFolder(path, o)
	}
	if err == nil {
		d.path = path
	}
	return d, err
}

// OpenReader opens a pack of the given size from any source, such as an embedded
// file or an app's asset. The source must allow parallel reads, and [DB.Close] does not close it.
func OpenReader(source io.ReaderAt, size int64, options *Options) (*DB, error) {
	o, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	if source == nil {
		return nil, invalidf("the source of the pack is nil")
	}
	name := "the pack"
	if file, ok := source.(*os.File); ok {
		name = file.Name()
	}
	return openPack(&pack{open: func() (*packfile.Reader, error) {
		if o.ChunkBytes > 0 {
			return packfile.NewReader(name, chunk.NewReader(source, o.ChunkBytes, o.CacheBytes/2), max(size, 0), o.CacheBytes/2)
		}
		return packfile.NewReader(name, source, max(size, 0), o.CacheBytes)
	}}, o.Parallel)
}

// orZero lets the methods that have no error treat a nil DB as one that was never opened.
func (d *DB) orZero() *DB { return cmp.Or(d, &DB{}) }

func (d *DB) isOpen() bool { return d != nil && d.store != nil && !d.closed.Load() }

// Kind says which distances the database has.
func (d *DB) Kind() Kind { return d.orZero().kind }

// Path returns the path of the folder or the file that was opened, or "" if the database is on no disk.
func (d *DB) Path() string { return d.orZero().path }

// Packed reports whether the database is a pack, in which a probe takes many times as long as in a folder.
func (d *DB) Packed() bool {
	_, packed := d.orZero().store.(*pack)
	return packed
}

// Distance returns what the database's values count, where they have plies.
func (d *DB) Distance() Distance {
	switch d.Kind() {
	case Results:
		return NoDistance
	case Compact:
		return ToCapture
	}
	return d.solvedDistance()
}

// solvedDistance returns what the solver counted: in a folder, and in the summaries that every pack keeps of it.
func (d *DB) solvedDistance() Distance {
	if d.Rules().DrawLimit > 0 {
		return ToCapture
	}
	return ToEnd
}

// distanceIn returns what the values of a sector count.
func (d *DB) distanceIn(s engine.Sector) Distance {
	if packfile.Kind(d.kind).HasDistances(s) {
		return d.Distance()
	}
	return NoDistance
}

// Rules returns the rules under which the database was solved.
func (d *DB) Rules() engine.Rules { return d.orZero().rules }

// Start returns the empty board of the rules' own game if the database holds it. Otherwise it is that of
// the largest even game that it holds, or else of its largest handicap game, or again the rules' own.
func (d *DB) Start() engine.Position {
	sectors, _ := d.Sectors() // the caller's own probe will report any error
	starts := slices.DeleteFunc(sectors, func(s engine.Sector) bool { return s.Mover+s.Opponent > 0 })
	if own := d.Rules().Start(); len(starts) == 0 || slices.Contains(starts, own.Sector()) {
		return own
	}
	if even := slices.DeleteFunc(slices.Clone(starts), func(s engine.Sector) bool { return s.MoverHand != s.OpponentHand }); len(even) > 0 {
		starts = even
	}
	largest := slices.MaxFunc(starts, engine.Sector.Compare)
	return engine.Position{Hand: [2]uint8{uint8(largest.MoverHand), uint8(largest.OpponentHand)}}
}

// Close releases the files. Calls that are under way or follow may fail with [ErrClosed].
func (d *DB) Close() error {
	if !d.isOpen() || d.closed.Swap(true) {
		return nil
	}
	return d.store.close()
}
