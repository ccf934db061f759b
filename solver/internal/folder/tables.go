package folder

import (
	"errors"
	"fmt"
	"slices"

	"morris/internal/layout/cell"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
	"morris/solver/internal/table"
)

// A Loop calls work for each i below n, on any number of threads, and returns the first error.
type Loop func(n int, work func(thread, i int) error) error

// Read fills a table from its sector's file.
func (f Folder) Read(t *table.Table, each Loop) (err error) {
	file, err := sectorfile.Open(f.Dir, f.Rules, t.Sector)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if file.Dropped() {
		return fmt.Errorf("another solve has just dropped %s: run this one again", sectorfile.Path(f.Dir, t.Sector))
	}
	if t.Longs, err = file.Longs(); err != nil {
		return err
	}
	return each(sectorfile.Runs(len(t.Cells)), func(_, run int) error {
		return file.ReadCells(sectorfile.Run(t.Cells, run), run*sectorfile.RunBlocks)
	})
}

// A Draft is a table on its way into its file. Its owner holds the sector's lock,
// and calls WriteCells, WriteSummary, Flush and Publish in that order.
type Draft struct {
	*safefile.Draft
	writer *sectorfile.Writer
	tally  *tally
}

// NewDraft starts a table's file. Its loops will run on so many threads.
func (f Folder) NewDraft(t *table.Table, threads int) (*Draft, error) {
	file, err := safefile.Create(sectorfile.Path(f.Dir, t.Sector))
	if err != nil {
		return nil, cannotWrite(err)
	}
	return &Draft{file, sectorfile.NewWriter(file, f.Rules, t.Sector), &tally{Table: t, scale: cell.ScaleOf(f.Rules), shares: make([]share, threads)}}, nil
}

// WriteCells counts the cells, and compresses and writes them unless the sector is dropped.
func (d *Draft) WriteCells(each Loop, dropped bool) error {
	return cannotWrite(each(sectorfile.Runs(len(d.tally.Cells)), func(thread, run int) error {
		var counts [sectorfile.RunBlocks]sectorfile.Histogram
		if d.tally.addRun(thread, run, &counts); dropped {
			return nil
		}
		return d.writer.WriteRun(run, sectorfile.Run(d.tally.Cells, run), counts[:]...)
	}))
}

// HasLongs reports whether any of the cells is long. If so, the table must list their distances before WriteSummary.
func (d *Draft) HasLongs() bool {
	has := func(s share) bool { return s.positions[cell.LongWin]+s.positions[cell.LongLoss] > 0 }
	return d.tally.scale.IsLong(cell.LongWin) && slices.ContainsFunc(d.tally.shares, has)
}

// WriteSummary writes all that follows the cells.
func (d *Draft) WriteSummary(each Loop) error {
	d.tally.symmetricLongs = make([]uint64, len(d.tally.Longs))
	matrices := d.tally.Layout.Matrices()
	if err := each(len(matrices), func(thread, i int) error { d.tally.addSymmetric(thread, matrices[i]); return nil }); err != nil {
		return err
	}
	return cannotWrite(d.writer.Finish(d.tally.Longs, d.tally.summary()))
}

// Flush waits until the file is on the disk.
func (d *Draft) Flush() error { return cannotWrite(d.Draft.Flush()) }

// Publish gives the file its name.
func (d *Draft) Publish() error { return cannotWrite(d.Draft.Publish()) }
