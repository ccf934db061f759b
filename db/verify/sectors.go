package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// This file decides which sectors to work on, and in what order, and checks their files.

// complete fills in the threads, and the sectors in the order of solving.
func (o *Options) complete(d *db.DB) (err error) {
	switch {
	case d == nil || o.Threads < 0 || o.Men != 0 && len(o.Sectors) > 0:
		return fmt.Errorf("%w: give a database, no negative Threads, and at most one of Men and Sectors", fs.ErrInvalid)
	case o.Men != 0:
		o.Sectors, err = sectorsOfGame(d, o.Men)
	case len(o.Sectors) == 0:
		o.Sectors, err = d.Sectors()
	}
	if err == nil && len(o.Sectors) == 0 {
		return fmt.Errorf("%w: the database holds no sector; \"morris solve\" fills it", db.ErrNotSolved)
	}
	o.Sectors, o.Threads = sorted(o.Sectors), parallel.Count(o.Threads)
	return err
}

// sectorsOfGame returns the sectors on which the empty board depends, with so many men in each hand.
func sectorsOfGame(d *db.DB, men int) ([]engine.Sector, error) {
	if men < fewestMen || men > points/2 {
		return nil, fmt.Errorf("%w: no game has %d men a side", fs.ErrInvalid, men)
	}
	g, sectors := newGame(d.Rules()), []engine.Sector{{MoverHand: men, OpponentHand: men}}
	if _, err := d.Derived(sectors[0]); errors.Is(err, db.ErrNotSolved) {
		return nil, fmt.Errorf("the game with %d men a side is %w: \"morris solve --men %[1]d\" solves it", men, db.ErrNotSolved)
	}
	for i := 0; i < len(sectors); i++ {
		sectors = appendNew(sectors, g.needs(sectors[i]))
	}
	return sectors, nil
}

func appendNew(sectors, more []engine.Sector) []engine.Sector {
	for _, s := range more {
		if !slices.Contains(sectors, s) {
			sectors = append(sectors, s)
		}
	}
	return sectors
}

// sorted returns each sector once, from the end of the game to its start.
func sorted(sectors []engine.Sector) []engine.Sector {
	return slices.Compact(slices.SortedFunc(slices.Values(sectors), func(a, b engine.Sector) int {
		return cmp.Or(compareStages(a, b), cmp.Compare(a.Mover, b.Mover), cmp.Compare(a.MoverHand, b.MoverHand))
	}))
}

// compareStages orders sectors so that no move leads to a later one. However the hands
// are divided, a placement leaves fewer men in hand, and any other move no more on the board.
func compareStages(a, b engine.Sector) int {
	return cmp.Or(cmp.Compare(a.MoverHand+a.OpponentHand, b.MoverHand+b.OpponentHand), cmp.Compare(a.Mover+a.Opponent, b.Mover+b.Opponent))
}

// arrangements returns the number of ways to put the men of some sectors on the board.
func arrangements(sectors ...engine.Sector) (total int64) {
	for _, s := range sectors {
		total += choose(points, s.Mover) * choose(points-s.Mover, s.Opponent)
	}
	return total
}

func choose(n, k int) int64 {
	ways := int64(1)
	for i := range k {
		ways = ways * int64(n-i) / int64(i+1)
	}
	return ways
}

// checkFiles compares the sectors in use with their checksums. Its error names each damaged file.
func (r *referee) checkFiles(ctx context.Context, threads int, report func(float64, string)) ([]db.Stamp, error) {
	sectors := r.inUse()
	stamps, errs := make([]db.Stamp, len(sectors)), make([]error, len(sectors))
	meter := progress.NewMeter(float64(arrangements(sectors...)), report)
	err := parallel.Each(ctx, threads, len(sectors), func(_, i int) error {
		stamps[i], errs[i] = r.db.Check(sectors[i])
		meter.Add(float64(arrangements(sectors[i])), "checksums")
		return nil
	})
	return stamps, cmp.Or(err, errors.Join(errs...))
}
