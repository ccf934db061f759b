// Package pack makes a solved folder into a pack: one much smaller file, which
// [db.Open] reads from a disk or a web server. It also compares a pack with its folder.
//
// A bad argument gives an error that wraps [fs.ErrInvalid], and a pack in place
// of the folder [errors.ErrUnsupported]. A folder that is incomplete or damaged
// gives [db.ErrNotSolved] or [db.ErrCorrupt].
package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"morris/db"
	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
	"morris/internal/system/safefile"
)

// Errors to test for with [errors.Is].
var (
	// ErrBusy means that another call or process is writing the same pack.
	ErrBusy = safefile.ErrBusy
	// ErrDifferent means that two databases disagree.
	ErrDifferent = errors.New("the databases differ")
)

// Options says how to work. The zero value is fine.
type Options struct {
	// Threads is the number of cores to use. Less than 1 means all.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
	// Replace lets [Write] replace a file that has the pack's name.
	Replace bool
}

// An Outcome describes a finished pack.
type Outcome struct {
	Rules engine.Rules
	// Kind is the kind asked for, or exact where that kind needs every distance: see [db.Exact].
	Kind  db.Kind
	Bytes int64
	// Resumed counts those of the Sectors that an interrupted call had packed.
	Sectors, Resumed int
}

// Write packs the database in a folder. The file gets its name only once it is
// whole. If that name is taken, and not to be replaced, the error wraps [fs.ErrExist].
//
// If Write fails or the context ends, the next call goes on from the last
// sector. The bytes do not depend on that, or on the number of threads.
// Beside a running solver, the pack has the sectors that were solved when it began.
func Write(ctx context.Context, dir, path string, kind db.Kind, o Options) (Outcome, error) {
	if kind > db.Compact {
		return Outcome{}, fmt.Errorf("%w: there is no pack of the kind %v", fs.ErrInvalid, kind)
	}
	if err := cmp.Or(sectorfile.Spare(dir, path), safefile.CheckPath(path, o.Replace)); err != nil {
		return Outcome{}, err
	}
	outcome, err := write(ctx, dir, path, kind, o)
	if errors.Is(err, errDropped) {
		// The new plan sees that this folder drops sectors, and does without all that it may drop.
		return write(ctx, dir, path, kind, o)
	}
	return outcome, err
}

func write(ctx context.Context, dir, path string, kind db.Kind, o Options) (Outcome, error) {
	from, err := openFolder(dir)
	if err != nil {
		return Outcome{}, err
	}
	parts, err := from.plan()
	if err != nil {
		return Outcome{}, err
	}
	kind = db.Kind(packfile.Kind(kind).Under(from.rules))
	if kind == db.Compact && from.drops() {
		return Outcome{}, fmt.Errorf("%w: a compact pack needs every sector's values, and %s has dropped some; \"morris solve\" without --drop restores them", db.ErrNotSolved, dir)
	}
	lock, err := safefile.Claim("the pack "+path, path)
	if err != nil {
		return Outcome{}, err
	}
	defer lock.Release()
	draft, err := safefile.Resume(path)
	if err != nil {
		return Outcome{}, cannotWrite(err)
	}
	defer draft.Close() // and keep it, for the next call to take up
	out, err := packfile.NewWriter(ctx, draft.File, from.rules, packfile.Kind(kind), parts)
	if err != nil {
		return Outcome{}, cannotWrite(err)
	}
	resumed := out.Written()
	p := packing{from, out, parallel.Count(o.Threads), progress.NewMeter(float64(storedCells(parts)), o.Progress)}
	p.meter.Add(float64(storedCells(parts[:resumed])), "starting")
	for _, part := range parts[resumed:] {
		if err := from.read(ctx, part, out.Kind, p.threads, p.meter, func(in *source) error { return p.writePart(ctx, in) }); err != nil {
			return Outcome{}, err
		}
	}
	if err := draft.Finish(o.Replace); errors.Is(err, fs.ErrExist) {
		return Outcome{}, fmt.Errorf("%w (it appeared meanwhile, and the pack waits in %s)", err, draft.Name())
	} else if err != nil {
		return Outcome{}, cannotWrite(err)
	}
	return Outcome{from.rules, kind, out.Size(), len(parts), resumed}, nil
}

func cannotWrite(err error) error { return safefile.Explain("the pack", err) }
