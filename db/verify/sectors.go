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
	"morris/internal/system/lists"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// This file decides which sectors to work on, and in what order, and checks their files.

// complete fills in the threads, and the sectors in the order of solving.
func (o *Options) complete(d *db.DB) (err error) {
	switch {
	case d == nil || o.Threads < 0 || o.Start != (engine.Position{}) && len(o.Sectors) > 0:
		return fmt.Errorf("%w: give a database, no negative Threads, and at most one of Start and Sectors", fs.ErrInvalid)
	case o.Start != (engine.Position{}):
		o.Sectors, err = sectorsOfGame(d, o.Start)
	case len(o.Sectors) == 0:
		o.Sectors, err = d.Sectors()
	}
	if err == nil && len(o.Sectors) == 0 {
		return fmt.Errorf("%w: the database holds no sector; \"morris solve\" fills it", db.ErrNotSolved)
	}
	o.Sectors, o.Threads = sorted(o.Sectors), parallel.Count(o.Threads)
	return err
}

// sectorsOfGame returns the sectors on which an empty board depends.
func sectorsOfGame(d *db.DB, start engine.Position) ([]engine.Sector, error) {
	white, black := start.Hand[engine.White], start.Hand[engine.Black]
	if start != (engine.Position{Hand: start.Hand}) || min(white, black) < fewestMen {
		return nil, fmt.Errorf("%w: a game starts from the empty board, with White to move and at least three men in each hand", fs.ErrInvalid)
	}
	switch _, err := d.Derived(sectorOf(start)); {
	case errors.Is(err, fs.ErrInvalid):
		return nil, err
	case errors.Is(err, db.ErrNotSolved) && white == black:
		return nil, fmt.Errorf("the game with %d men a side is %w: \"morris solve --men %[1]d\" solves it", white, db.ErrNotSolved)
	case errors.Is(err, db.ErrNotSolved):
		return nil, fmt.Errorf("the game with %d men for White and %d for Black is %w: \"morris solve --hands %[1]d,%[2]d\" solves it", white, black, db.ErrNotSolved)
	}
	return newGame(d.Rules()).explore([]engine.Sector{sectorOf(start)}, func(engine.Sector, bool) bool { return true }), nil
}

// explore visits the given sectors, and then the successors of each sector
// for which further returns true. It returns all that it has visited, each once.
func (g *game) explore(given []engine.Sector, further func(s engine.Sector, given bool) bool) []engine.Sector {
	queue, queued := slices.Clone(given), map[engine.Sector]bool{}
	for _, s := range given {
		queued[s] = true
	}
	for i := 0; i < len(queue); i++ {
		if !further(queue[i], i < len(given)) {
			continue
		}
		for _, next := range g.needs(queue[i]) {
			if !queued[next] {
				queue, queued[next] = append(queue, next), true
			}
		}
	}
	return queue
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
func arrangements(sectors ...engine.Sector) int64 {
	return lists.Sum(sectors, func(s engine.Sector) int64 { return choose(points, s.Mover) * choose(points-s.Mover, s.Opponent) })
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
