package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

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
	options, sample, verdict := pack.Options{Threads: f.threads, Progress: std.bar.update}, cmp.Or(f.sample, searchSample), "the counts"
	if f.sample == 0 {
		if !d.Packed() || d.Path() == "" || reference.Packed() {
			return usagef("to compare everything, --db must be a pack on disk and --against a solved folder; --sample compares any two databases")
		}
		cells, err := pack.Compare(ctx, d.Path(), f.against, options)
		if err != nil {
			return err
		}
		verdict += fmt.Sprintf(", %s stored cells", humanize.Comma(cells))
		options.Progress = func(_ float64, doing string) { std.bar.update(1, "sampling "+doing) }
	}
	if err := pack.CompareSample(ctx, d, reference, sample, f.seed, options); err != nil {
		return err
	}
	fmt.Fprintf(std.out, "The database, of the kind %v, agrees with %s on %s and %s random positions (seed %d).\n",
		d.Kind(), textio.Redact(f.against), verdict, humanize.Comma(sample), f.seed)
	return nil
}
