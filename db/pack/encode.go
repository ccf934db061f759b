package pack

import (
	"context"
	"slices"

	"morris/db/internal/packfile"
	"morris/db/internal/tile"
	"morris/internal/layout/index"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

const (
	// batchCells is the work that a thread takes at a time.
	batchCells = 1 << 20
	// A model is trained on one part in sampleShare of its sector, or minSample cells
	// if that is more, in batches of sampleBatchCells.
	sampleShare      = 20
	minSample        = 4 << 20
	sampleBatchCells = 1 << 16
)

// A packing is one call of [Write].
type packing struct {
	from    *folder
	out     *packfile.Writer
	threads int
	meter   *progress.Meter
}

// writePart reads a sector twice: a sample to train a model on, and then all of it, to be coded by that model.
func (p *packing) writePart(ctx context.Context, in *source) error {
	if in.Holding == packfile.Nothing {
		return cannotWrite(p.out.EndPart(nil, nil, in.summary))
	}
	samples, err := p.sample(ctx, in)
	if err != nil {
		return err
	}
	game := tile.GameOf(p.from.rules, in.Sector)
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
func (p *packing) sample(ctx context.Context, in *source) ([]tile.Sample, error) {
	var chosen []batch
	for i, b := range batchesOf(in.Sector, sampleBatchCells) {
		if i%min(1+index.For(in.Sector).Size/minSample, sampleShare) == 0 {
			chosen = append(chosen, b)
		}
	}
	samples := make([][]tile.Sample, len(chosen))
	err := parallel.Each(ctx, p.threads, len(chosen), func(_, i int) error {
		return in.eachTile(chosen[i], func(at tile.Address, symbols []tile.Symbol) error {
			samples[i] = append(samples[i], tile.Sample{Tile: at.Tile(), Symbols: slices.Clone(symbols)})
			return nil
		})
	})
	return slices.Concat(samples...), err
}

func (p *packing) writeTiles(ctx context.Context, in *source, encoder *tile.Encoder) error {
	type codedBatch struct {
		cells int
		tiles [][]byte
	}
	return parallel.InOrder(ctx, p.threads, slices.Values(batchesOf(in.Sector, batchCells)), func(b batch) (codedBatch, error) {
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
		p.meter.Add(float64(coded.cells), "sector "+in.Sector.String())
		return nil
	})
}
