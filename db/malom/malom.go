// Package malom writes a database in the format of Malom, the solver by Gábor E. Gévay
// and Gábor Danner. The app Sanmill reads that format too.
//
// docs/reference/malom-format.md says what the files hold.
package malom

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"morris/db"
	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
	"morris/internal/system/machine"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
	"morris/internal/system/safefile"
)

// Options says what to write, and how. The zero value is fine.
type Options struct {
	// Sectors says which to write. None means all that the database holds and the format has a place for,
	// and with the whole game also those that play cannot reach.
	Sectors []engine.Sector
	// Threads is the number of cores to use. Less than 1 means all.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
}

// An Outcome describes a finished export. All its numbers but Bytes count sectors.
type Outcome struct {
	// Written were written, in so many Bytes, and Kept were in the folder already.
	Written, Kept int
	Bytes         int64
	// Skipped are in the database, but belong to other games than the whole one, and have no place in the format.
	Skipped int
	// Missing are those of the whole game that the folder still lacks.
	Missing int
	// Graded says that the folder had Malom's own sector values, and that the files were written to suit them.
	// If not, Malom's own files must stay out of the folder: they would be misread there.
	Graded bool
}

// Write adds a database's sectors to a folder of Malom's files, which it makes if need be.
//
// It replaces no file, and each gets its name only once it is whole. So if Write fails
// or the context ends, the next call goes on with the sectors that are left. The bytes do
// not depend on that, or on the number of threads.
//
// Rules that the format cannot state give [errors.ErrUnsupported], a sector that it has no place for
// [fs.ErrInvalid], and a pack without the distances [db.ErrNoDistances]. A folder whose
// files are cut short or do not belong together gives [fs.ErrExist], and is left as it is.
func Write(ctx context.Context, d *db.DB, dir string, o Options) (Outcome, error) {
	g, err := gameOf(d.Rules())
	if err != nil {
		return Outcome{}, err
	}
	return g.write(ctx, d, dir, o)
}

// An export is one call of [Write].
type export struct {
	folder
	db        *db.DB
	threads   parallel.Threads
	scratches []scratch // by thread
	meter     *progress.Meter
	// scores has the values of the sectors that play cannot reach, by cell.
	scores map[engine.Sector][]cell.Score
}

func (g game) write(ctx context.Context, d *db.DB, dir string, o Options) (Outcome, error) {
	if info, err := os.Stat(dir); dir == "" || err == nil && !info.IsDir() {
		return Outcome{}, fmt.Errorf("%w: %q is no folder; Malom's format is a folder of files", fs.ErrInvalid, dir)
	}
	sectors, skipped, err := g.choose(d, o.Sectors)
	if err != nil {
		return Outcome{}, err
	}
	threads := parallel.Count(o.Threads)
	e := &export{folder: folder{game: g, dir: dir}, db: d, threads: parallel.NewThreads(threads), scratches: make([]scratch, threads), scores: map[engine.Sector][]cell.Score{}}
	if err := sectorfile.Spare(d.Path(), append(lists.Map(sectors, e.path), e.secvalPath())...); err != nil {
		return Outcome{}, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Outcome{}, cannotWrite(err)
	}
	lock, err := safefile.Claim("the export in "+dir, e.secvalPath())
	if err != nil {
		return Outcome{}, err
	}
	defer lock.Release()
	if err := e.inspect(d, sectors); err != nil {
		return Outcome{}, err
	}
	left := slices.DeleteFunc(slices.Clone(sectors), func(s engine.Sector) bool { return e.holds[s] })
	unreached, err := g.unreached(d, left)
	if err != nil {
		return Outcome{}, err
	}
	e.meter = progress.NewMeter(float64(lists.Sum(sectors, slotsIn)+lists.Sum(unreached, slotsIn)), o.Progress)
	e.meter.Add(float64(lists.Sum(sectors, slotsIn)-lists.Sum(left, slotsIn)), "starting")
	if err := e.writeAll(ctx, left, unreached); err != nil {
		return Outcome{}, err
	}
	missing := slices.DeleteFunc(g.sectors(), func(s engine.Sector) bool {
		return e.holds[s] || slices.Contains(left, s)
	})
	return Outcome{len(left), len(sectors) - len(left), lists.Sum(left, fileBytes), skipped, len(missing), e.secval.graded}, nil
}

// choose returns the sectors to write, the smallest first, and the number that it has passed over.
func (g game) choose(d *db.DB, named []engine.Sector) (sectors []engine.Sector, skipped int, err error) {
	if sectors = slices.Clone(named); len(named) == 0 {
		held, err := d.Sectors()
		if err != nil {
			return nil, 0, err
		}
		sectors = slices.DeleteFunc(slices.Clone(held), func(s engine.Sector) bool { return !g.has(s) })
		if skipped = len(held) - len(sectors); slices.Contains(held, g.start()) {
			sectors = g.sectors()
		}
	}
	if len(sectors) == 0 {
		return nil, 0, fmt.Errorf("%w: the database holds no sector of the whole game; run \"morris solve\" first", db.ErrNotSolved)
	}
	for _, s := range sectors {
		if !g.has(s) {
			return nil, 0, fmt.Errorf("%w: Malom's format has no place for sector %v, which the game with %d men a side never reaches", fs.ErrInvalid, s, g.men)
		}
		if !packfile.Kind(d.Kind()).HasDistances(s) || d.Distance() != db.ToEnd {
			return nil, 0, fmt.Errorf("%w for sector %v, and Malom's format needs distances to the end: export a folder or an exact pack", db.ErrNoDistances, s)
		}
	}
	_, err = g.unreached(d, sectors) // which finds any that is not solved
	slices.SortFunc(sectors, func(a, b engine.Sector) int { return cmp.Or(slotsIn(a)-slotsIn(b), a.Compare(b)) })
	return slices.Compact(sectors), skipped, err
}

// freeDisk is a variable so that tests can stand in for a small disk.
var freeDisk = machine.FreeDisk

// filesAtOnce keeps the threads busy while one file waits for the disk.
const filesAtOnce = 2

func (e *export) writeAll(ctx context.Context, sectors, unreached []engine.Sector) error {
	need := lists.Sum(sectors, func(s engine.Sector) int64 {
		if draft, err := os.Stat(e.path(s) + safefile.DraftSuffix); err == nil { // of a killed export; the new one takes its room
			return max(0, fileBytes(s)-draft.Size())
		}
		return fileBytes(s)
	})
	if free, known := freeDisk(e.dir); known && free < uint64(need) {
		return fmt.Errorf("the export needs %.3g GB, and the disk of %s has %.3g GB free: make room, choose another folder, or export fewer sectors",
			float64(need)/1e9, e.dir, float64(free)/1e9)
	}
	if err := e.writeSecval(); err != nil {
		return cannotWrite(err)
	}
	if err := e.valueUnreached(ctx, unreached); err != nil {
		return err
	}
	files, ctx := errgroup.WithContext(ctx)
	files.SetLimit(filesAtOnce)
	for _, s := range sectors {
		files.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return safefile.Replace(e.path(s), func(draft *safefile.Draft) error { return e.writeSector(ctx, s, draft) })
		})
	}
	return cannotWrite(files.Wait())
}

func cannotWrite(err error) error { return safefile.Explain("the export", err) }
