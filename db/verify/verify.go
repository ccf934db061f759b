// Package verify proves a database right from the rules alone, and takes its fingerprint.
//
// If each position has the value of its best move, then all the values are the
// true ones; docs/internals/checks.md has the argument. So that no fault of the solver's
// can hide itself, the package states the board and the rules afresh. Of package
// engine it uses only the plain data types, and it reads values through package
// db, as any other program would.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"morris/db"
	"morris/engine"
)

// ErrWrong means that a database's files are sound, but its values or counts are not.
var ErrWrong = errors.New("the database is wrong")

// maxWrong is the number of wrong positions that are named for a sector.
const maxWrong = 20

// Options says what to work on, and how. The zero value takes every position
// of the database, on all cores. Options that make no sense give [fs.ErrInvalid].
type Options struct {
	// Start narrows the work to the game that begins with this empty board, such as
	// engine.Start(5). Its two hands may differ.
	Start engine.Position
	// Sectors narrows it to these instead. The sectors that they lead to are taken on trust.
	Sectors []engine.Sector
	// Threads is the number of cores to work on.
	Threads int
	// Progress is told, now and then, the fraction of the work that is done.
	Progress func(fraction float64, doing string)

	// The rest is for [Check] alone.

	// Checksums checks only that no file is damaged or missing, and no values.
	Checksums bool
	// Sample checks only so many random positions, which Seed decides. It is
	// quickest if the database's cache holds the three largest sectors.
	Sample int64
	Seed   uint64
	// Journal names a file that a check of every position overwrites with the sectors that
	// have passed, so that it can go on after an interruption. A verdict removes the file.
	Journal string
	// Restart ignores what the journal holds.
	Restart bool
}

// A Report says what was checked, and what was found wrong.
type Report struct {
	// Sectors counts those that have passed, and Resumed those of them that the journal had.
	Sectors, Resumed int
	// Positions counts the sample, or else the classes of symmetric positions.
	Positions int64
	// Wrong has the first wrong positions of the earliest sectors that have any.
	Wrong []WrongValue
	// JournalErr says why the journal could not be kept. The check went on without it.
	JournalErr error
}

// A WrongValue is a position whose value is not that of its best move. The
// fault is either in it or in a position to which it leads.
type WrongValue struct {
	Position     engine.Position
	Stored, Want db.Value
}

// Check confirms a database's checksums, the value of each position and the counts
// of each sector, or as much of that as the options ask for.
//
// Its error wraps [ErrWrong] for a wrong value or count, [db.ErrCorrupt] for a damaged
// file and [db.ErrNotSolved] for a missing one. A pack that lacks distances can
// only be sampled, and otherwise gives [db.ErrNoDistances].
func Check(ctx context.Context, d *db.DB, o Options) (Report, error) {
	if o.Sample < 0 || o.Sample > 0 && o.Checksums {
		return Report{}, fmt.Errorf("%w: a sample cannot be negative, nor go with Checksums", fs.ErrInvalid)
	}
	if err := o.complete(d); err != nil {
		return Report{}, err
	}
	r, missing := newReferee(d, o.Sectors, true)
	switch {
	case o.Checksums: // which goes on, to name the damaged files as well as the missing ones
		stamps, err := r.checkFiles(ctx, o.Threads, o.Progress)
		return Report{Sectors: len(stamps)}, errors.Join(missing, err)
	case missing != nil:
		return Report{}, missing
	case o.Sample > 0:
		return r.checkSample(ctx, o)
	}
	return r.checkEverything(ctx, o)
}

// eachSector checks sectors until one is wrong. It still goes on to the end of that
// stage, since a wrong value in one sector shows in the other of its cycle too.
func (report *Report) eachSector(sectors []engine.Sector, check func(engine.Sector) ([]WrongValue, error)) error {
	var errs []error
	for i, s := range sectors {
		if errs != nil && compareStages(sectors[i-1], s) != 0 {
			break
		}
		wrong, err := check(s)
		switch {
		case len(wrong) > 0:
			report.Wrong = append(report.Wrong, wrong[:min(len(wrong), maxWrong)]...)
			errs = append(errs, fmt.Errorf("%w: sector %v has values that are not those of the best moves", ErrWrong, s), err)
		case errors.Is(err, ErrWrong):
			errs = append(errs, err)
		case err != nil:
			return errors.Join(append(errs, err)...)
		default:
			report.Sectors++
		}
	}
	return errors.Join(errs...)
}
