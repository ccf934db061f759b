package pack

import (
	"context"
	"errors"
	"fmt"

	"morris/db/internal/packfile"
	"morris/db/internal/tile"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// Compare decodes every value that the pack at a path stores, and compares it with
// a folder's. It returns the number compared, which leaves out the sectors that the
// folder has dropped, and if it has dropped any, the endgames of a compact pack. [CompareSample] also tries the values that a pack finds by a search.
func Compare(ctx context.Context, path, dir string, o Options) (cells int64, err error) {
	from, err := openFolder(dir)
	if err != nil {
		return 0, err
	}
	pack, err := packfile.Open(path, 0)
	if err != nil {
		return 0, err
	}
	defer pack.Close()
	if err := compareRules(pack.Rules, from.rules); err != nil {
		return 0, err
	}
	var parts []packfile.Part
	for _, s := range pack.Sectors() {
		if part := pack.Part(s); part.Holding != packfile.Nothing && !from.dropped[s] {
			parts = append(parts, part.Part)
		} else if err := part.Check(); err != nil {
			return 0, err
		}
	}
	meter, threads := progress.NewMeter(float64(storedCells(parts)), o.Progress), parallel.Count(o.Threads)
	for _, part := range parts {
		err := from.read(ctx, part, pack.Kind, threads, meter, func(in *source) error { return comparePart(ctx, pack.Part(in.Sector), in, threads, meter) })
		if err == nil {
			cells += int64(index.For(part.Sector).Size)
		} else if !errors.Is(err, errDropped) {
			return 0, err
		}
	}
	return cells, nil
}

func compareRules(a, b engine.Rules) error {
	if a != b {
		return fmt.Errorf("%w: one holds the %v rules and the other %v", ErrDifferent, a, b)
	}
	return nil
}

func comparePart(ctx context.Context, part *packfile.PartReader, in *source, threads int, meter *progress.Meter) error {
	appendTile, err := part.Scanner()
	if err != nil {
		return err
	}
	batches := batchesOf(part.Sector, batchCells)
	return parallel.Each(ctx, threads, len(batches), func(_, i int) error {
		defer meter.Add(float64(batches[i].cells()), "sector "+part.Sector.String())
		var scores []cell.Score
		return in.eachTile(batches[i], func(at tile.Address, symbols []tile.Symbol) (err error) {
			scores, err = appendTile(scores[:0], at)
			for i, score := range scores {
				if score != in.scores[symbols[i]] {
					return fmt.Errorf("%w in what they store for %v", ErrDifferent, part.Sector.Position(at.Tile().Position(i)))
				}
			}
			return err
		})
	})
}
