package pack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/db/internal/tile"
	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// A probe far from the last costs a pack one tile if it stores the sector, and
// hundreds if it has to search. So a sample comes from a bounded number of tiles,
// and only one position in searchedShare from the sectors that need a search.
const (
	storedClusters   = 40_000
	searchedClusters = 500
	searchedShare    = 50
)

// A cluster is a run of cells in one tile, each mapped by a random symmetry.
type cluster struct {
	sector engine.Sector
	size   int64
	seed   uint64
}

// CompareSample checks that a reference has each sector of a database, under the same rules and with
// the same counts. It then probes both for n random positions, and compares the results and any distances that both count alike.
func CompareSample(ctx context.Context, d, reference *db.DB, n int64, seed uint64, o Options) error {
	if n < 0 {
		return fmt.Errorf("%w: a sample cannot have %d positions", fs.ErrInvalid, n)
	}
	sectors, err := d.Sectors()
	if err := cmp.Or(err, compareRules(d.Rules(), reference.Rules())); err != nil || len(sectors) == 0 {
		return err
	}
	bySearch := map[bool][]engine.Sector{}
	for _, s := range sectors {
		derived, err := d.Derived(s)
		if err := cmp.Or(err, ctx.Err(), compareCounts(d, reference, s)); err != nil {
			return err
		}
		bySearch[derived] = append(bySearch[derived], s)
	}
	searched := n / searchedShare
	if len(bySearch) == 1 {
		searched = n * int64(min(len(bySearch[true]), 1))
	}
	random := rand.New(rand.NewPCG(seed, 0))
	clusters := slices.Concat(
		chooseClusters(random, bySearch[false], n-searched, storedClusters),
		chooseClusters(random, bySearch[true], searched, searchedClusters))
	slices.SortStableFunc(clusters, func(a, b cluster) int { return a.sector.Compare(b.sector) })

	meter := progress.NewMeter(float64(n), o.Progress)
	return parallel.Each(ctx, parallel.Count(o.Threads), len(clusters), func(_, i int) error {
		defer meter.Add(float64(clusters[i].size), "sector "+clusters[i].sector.String())
		return clusters[i].compare(ctx, d, reference)
	})
}

func compareCounts(d, reference *db.DB, s engine.Sector) error {
	got, err := d.Stats(s)
	want, referenceErr := reference.Stats(s)
	if err := errors.Join(err, referenceErr); err != nil || slices.Equal(got.Counts, want.Counts) {
		return err
	}
	return fmt.Errorf("%w in the counts of sector %v", ErrDifferent, s)
}

// chooseClusters shares n positions out. It picks sectors by their size, but
// every other one evenly, so that the small ones have some.
func chooseClusters(random *rand.Rand, sectors []engine.Sector, n, most int64) []cluster {
	ends, cells := make([]int64, len(sectors)), int64(0)
	for i, s := range sectors {
		cells += int64(index.For(s).Size)
		ends[i] = cells
	}
	clusters := make([]cluster, min(n, most))
	for i := range clusters {
		chosen, _ := slices.BinarySearch(ends, 1+random.Int64N(cells))
		if i%2 == 1 {
			chosen = random.IntN(len(sectors))
		}
		clusters[i] = cluster{sectors[chosen], n / int64(len(clusters)-i), random.Uint64()}
		n -= clusters[i].size
	}
	return clusters
}

func (c cluster) compare(ctx context.Context, d, reference *db.DB) error {
	random, layout := rand.New(rand.NewPCG(c.seed, 0)), index.For(c.sector)
	at, _ := tile.Locate(layout.Position(random.IntN(layout.Size)))
	t := at.Tile()
	first := random.Int64N(int64(t.Cells()))
	for i := range c.size {
		mover, opponent := t.Position(int((first + i) % int64(t.Cells())))
		y := engine.Symmetry(random.IntN(engine.Symmetries))
		p := c.sector.Position(y.Apply(mover), y.Apply(opponent))
		if random.IntN(2) == 0 {
			p.Counter = uint16(random.IntN(d.Rules().DrawLimit + 1))
		}
		got, err := d.Probe(p)
		want, referenceErr := reference.Probe(p)
		if err := errors.Join(err, referenceErr, ctx.Err()); err != nil {
			return err
		}
		if got.Result != want.Result || got != want && got.Distance == want.Distance {
			return fmt.Errorf("%w at %v: %v against %v", ErrDifferent, p, got, want)
		}
	}
	return nil
}
