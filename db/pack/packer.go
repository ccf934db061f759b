// Package pack makes a pack from a solved folder, and checks one against it.
package pack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/gofrs/flock"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/packfile"
	"morris/internal/storage/tile"
)

const (
	// DraftSuffix ends the name of a pack until it is finished.
	DraftSuffix = ".part"
	lockSuffix  = ".lock"

	// batchCells is the work that a thread takes at a time.
	batchCells = 1 << 20
	// A model is trained on one part in sampleShare of its sector, or minSample cells
	// if that is more, in batches of sampleBatchCells.
	sampleShare      = 20
	minSample        = 4 << 20
	sampleBatchCells = 1 << 16
)

// Options says how to work.
type Options struct {
	// Threads is the number of cores to use, at least 1.
	Threads int
	// Progress, if set, is told the fraction that is done and what is in hand, by one goroutine at a time.
	Progress func(fraction float64, doing string)
}

// An Outcome describes a finished pack.
type Outcome struct {
	Rules engine.Rules
	// Kind is the kind asked for, unless the rules have a draw limit: results then depend on distances, so it is exact.
	Kind  packfile.Kind
	Bytes int64
	// Resumed counts those of the Sectors that an interrupted call had packed.
	Sectors, Resumed int
}

// Pack writes the database in a folder as a pack, and replaces any file at the
// path once it is whole. If it fails or the context ends, the next call goes on
// from the last sector. The bytes do not depend on that, or on the number of threads.
func Pack(ctx context.Context, dir, path string, kind packfile.Kind, o Options) (Outcome, error) {
	from, err := openFolder(dir)
	if err != nil {
		return Outcome{}, err
	}
	parts, err := from.plan()
	if err != nil {
		return Outcome{}, err
	}
	if from.rules.DrawLimit > 0 {
		kind = packfile.Exact
	}
	unlock, err := lock(path)
	if err != nil {
		return Outcome{}, err
	}
	defer unlock()
	file, err := os.OpenFile(path+DraftSuffix, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return Outcome{}, cannotWrite(err)
	}
	defer file.Close() // which matters only after a failure
	out, err := packfile.NewWriter(ctx, file, from.rules, kind, parts)
	if err != nil {
		return Outcome{}, cannotWrite(err)
	}
	p := packing{from: from, out: out, kind: kind, threads: o.Threads, meter: newMeter(o.Progress, parts, out.Written())}
	resumed := out.Written()
	for _, part := range parts[resumed:] {
		if err := p.writePart(ctx, part); err != nil {
			return Outcome{}, err
		}
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return Outcome{}, cannotWrite(err)
	}
	return Outcome{from.rules, kind, out.Size(), len(parts), resumed}, cannotWrite(os.Rename(file.Name(), path))
}

// lock keeps a second process from writing the same pack. The system takes it back from one that dies.
func lock(path string) (unlock func(), err error) {
	l := flock.New(path + lockSuffix)
	switch locked, err := l.TryLock(); {
	case err != nil:
		return nil, cannotWrite(err)
	case !locked:
		return nil, fmt.Errorf("another process is writing %s: wait for it, or choose another name", path)
	}
	return func() {
		_ = l.Unlock()
		_ = os.Remove(l.Path()) // one that stays does no harm
	}, nil
}

func cannotWrite(err error) error {
	if !errors.As(err, new(*fs.PathError)) && !errors.As(err, new(*os.LinkError)) {
		return err
	}
	return fmt.Errorf("cannot write the pack: %w; see that its folder is there and writable and the disk has room, then run the same command to resume", err)
}

// A packing is one call of Pack.
type packing struct {
	from    *folder
	out     *packfile.Writer
	kind    packfile.Kind
	threads int
	meter   *meter
}

func (p *packing) writePart(ctx context.Context, part packfile.Part) error {
	in, err := p.from.open(part, p.kind)
	if err != nil {
		return err
	}
	defer in.Close()
	if part.Holding == packfile.Nothing {
		return cannotWrite(p.out.EndPart(nil, nil, in.summary))
	}
	samples, err := p.sample(ctx, in)
	if err != nil {
		return err
	}
	game := tile.GameOf(p.from.rules, part.Sector)
	trained := tile.Train(game, len(in.scores), samples)
	model, err := tile.ParseModel(trained, game, len(in.scores))
	if err == nil {
		err = p.writeTiles(ctx, in, tile.NewEncoder(model))
	}
	if err != nil {
		return err
	}
	return cannotWrite(p.out.EndPart(in.scores, trained, in.summary))
}

// sample reads batches that are spread evenly over a sector.
func (p *packing) sample(ctx context.Context, in *source) (samples []tile.Sample, err error) {
	var chosen []batch
	for i, b := range batchesOf(in.Sector(), sampleBatchCells) {
		if i%min(1+in.Cells()/minSample, sampleShare) == 0 {
			chosen = append(chosen, b)
		}
	}
	err = inOrder(ctx, p.threads, chosen, func(b batch) (some []tile.Sample, err error) {
		err = in.eachTile(b, func(at tile.Address, symbols []tile.Symbol) error {
			some = append(some, tile.Sample{Tile: at.Tile(), Symbols: slices.Clone(symbols)})
			return nil
		})
		return some, err
	}, func(some []tile.Sample) error {
		samples = append(samples, some...)
		return nil
	})
	return samples, err
}

func (p *packing) writeTiles(ctx context.Context, in *source, encoder *tile.Encoder) error {
	type codedBatch struct {
		cells int
		tiles [][]byte
	}
	return inOrder(ctx, p.threads, batchesOf(in.Sector(), batchCells), func(b batch) (codedBatch, error) {
		coded, buffer := codedBatch{cells: b.cells()}, make([]byte, 0, tile.MaxBytes)
		err := in.eachTile(b, func(at tile.Address, symbols []tile.Symbol) error {
			coded.tiles = append(coded.tiles, slices.Clone(encoder.Append(buffer, at.Tile(), symbols)))
			return nil
		})
		return coded, err
	}, func(coded codedBatch) error {
		for _, data := range coded.tiles {
			if err := p.out.WriteTile(data); err != nil {
				return cannotWrite(err)
			}
		}
		p.meter.add(int64(coded.cells), in.Sector())
		return nil
	})
}

// A meter reports progress through the cells that a pack stores.
type meter struct {
	report      func(fraction float64, doing string)
	done, total int64
}

func newMeter(report func(float64, string), parts []packfile.Part, finished int) *meter {
	m := &meter{report: report}
	for i, part := range parts {
		if part.Holding != packfile.Nothing {
			m.total += int64(index.For(part.Sector).Size)
		}
		if i < finished {
			m.done = m.total
		}
	}
	return m
}

func (m *meter) add(amount int64, s engine.Sector) {
	if m.done += amount; m.report != nil {
		m.report(float64(m.done)/float64(m.total), "sector "+s.String())
	}
}
