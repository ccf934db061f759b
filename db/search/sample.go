package search

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/progress"
)

// SampleOptions says how to draw a sample. The zero value is fine.
type SampleOptions struct {
	// Sectors says where to draw from. None means everywhere.
	Sectors []engine.Sector
	// Seed decides the sample. It gives the same positions from any database with the same sectors.
	Seed uint64
	// Progress, if set, is told the fraction of the sample that is done.
	Progress func(fraction float64, doing string)
}

// batch is the number of positions that are probed together, which lets them be read in the order in which they are stored.
const batch = 1 << 10

// Sample yields n random positions with their values. Every arrangement of the men
// is as likely as any other, and may come more than once.
func Sample(ctx context.Context, d *db.DB, n int64, o SampleOptions) iter.Seq2[db.Entry, error] {
	return stream(func(yield func(db.Entry) bool) error {
		if n < 0 {
			return fmt.Errorf("%w: a sample cannot have %d positions", fs.ErrInvalid, n)
		}
		draw, err := newDraw(d, o)
		if err != nil {
			return err
		}
		meter := progress.NewMeter(float64(n), o.Progress)
		for left := n; left > 0; left -= batch {
			positions := make([]engine.Position, min(left, batch))
			for i := range positions {
				positions[i] = draw()
			}
			values, err := d.ProbeAll(positions)
			for i, v := range values {
				if err := ctx.Err(); err != nil || !yield(db.Entry{Position: positions[i], Value: v}) {
					return err
				}
			}
			if err != nil {
				return err
			}
			meter.Add(float64(len(positions)), "sampling")
		}
		return nil
	})
}

// newDraw returns a source of random positions. Users rely on the positions that
// a seed gives, so it must go on taking the same random numbers in the same order.
func newDraw(d *db.DB, o SampleOptions) (func() engine.Position, error) {
	sectors, err := solvedSectors(d, o.Sectors)
	// Number all positions through the sectors; a random number then picks a sector by its size.
	ends, positions := make([]int64, len(sectors)), int64(0)
	for i := 0; i < len(sectors) && err == nil; i++ {
		var stats db.Stats
		stats, err = d.Stats(sectors[i])
		for _, c := range stats.Counts {
			positions += c.Positions
		}
		ends[i] = positions
	}
	if err == nil && positions <= 0 {
		err = fmt.Errorf("%w: the database holds no sector; run \"morris solve\" first", db.ErrNotSolved)
	}
	random := rand.New(rand.NewPCG(o.Seed, 0))
	return func() engine.Position {
		chosen, _ := slices.BinarySearch(ends, 1+random.Int64N(positions))
		s := sectors[chosen]
		var men [2]engine.Set
		for side, count := range [2]int{s.Mover, s.Opponent} {
			for men[side].Len() < count {
				men[side] |= engine.Point(random.IntN(engine.Points)).Set() &^ men[0]
			}
		}
		return s.Position(men[0], men[1])
	}, err
}
