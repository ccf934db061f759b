package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"morris/db"
	"morris/db/pack"
	"morris/internal/system/textio"
)

// searchSample is the number of positions that are probed after a comparison of
// all stored cells, to check the search that finds the others.
const searchSample = 10_000

// compare is "morris verify --against".
func (f *verifyFlags) compare(ctx context.Context, d *db.DB, std streams) error {
	reference, err := db.OpenContext(ctx, f.against, &db.Options{CacheBytes: int64(f.database.cache)})
	if err != nil {
		return err
	}
	defer reference.Close()
	bar := newProgress(std.err)
	defer bar.finish()
	options, sample, verdict := pack.Options{Threads: f.threads, Progress: bar.update}, cmp.Or(f.sample, searchSample), "the counts"
	if f.sample == 0 {
		cells, err := f.compareCells(ctx, options)
		if err != nil {
			return err
		}
		verdict += fmt.Sprintf(", %s stored cells", formatCount(cells))
		options.Progress = func(_ float64, doing string) { bar.update(1, "sampling "+doing) }
	}
	if err := pack.CompareSample(ctx, d, reference, sample, f.seed, options); err != nil {
		return err
	}
	bar.finish()
	_, err = fmt.Fprintf(std.out, "The database, of the kind %v, agrees with %s on %s and %s random positions (seed %d).\n",
		d.Kind(), textio.Redact(f.against), verdict, formatCount(sample), f.seed)
	return err
}

func (f *verifyFlags) compareCells(ctx context.Context, options pack.Options) (int64, error) {
	path, err := f.database.path()
	if err != nil {
		return 0, err
	}
	file, packErr := os.Stat(path)
	folder, folderErr := os.Stat(f.against)
	if errors.Join(packErr, folderErr) != nil || file.IsDir() || !folder.IsDir() {
		return 0, usagef("to compare everything, --db must be a pack on disk and --against a solved folder; --sample compares any two databases")
	}
	return pack.Compare(ctx, path, f.against, options)
}
