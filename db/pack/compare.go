package pack

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/storage/packfile"
	"morris/internal/storage/sectorfile"
	"morris/internal/storage/tile"
)

// ErrDifferent is wrapped by the errors that name a difference between two databases.
var ErrDifferent = errors.New("the databases differ")

// CompareCells decodes all that the pack at a path stores, and compares it with a
// folder. It returns the number of cells compared, which leaves out the sectors that the folder has dropped.
func CompareCells(ctx context.Context, path, dir string, o Options) (cells int64, err error) {
	from, err := openFolder(dir)
	if err != nil {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	pack, err := packfile.NewReader(path, file, info.Size(), 0)
	if err != nil {
		return 0, err
	}
	var parts []packfile.Part
	for _, s := range pack.Sectors() {
		if part, _ := pack.Part(s); part.Holding != packfile.Nothing && !from.dropped[s] {
			parts = append(parts, part)
		} else if err := pack.Check(s); err != nil {
			return 0, err
		}
	}
	m := newMeter(o.Progress, parts, 0)
	for _, part := range parts {
		if err := comparePart(ctx, pack, from, part, o.Threads, m); err != nil {
			return 0, err
		}
	}
	return m.done, nil
}

func comparePart(ctx context.Context, pack *packfile.Reader, from *folder, part packfile.Part, threads int, m *meter) error {
	in, err := from.open(part, pack.Kind())
	if err != nil {
		return err
	}
	defer in.Close()
	scanner, err := pack.Scanner(part.Sector)
	if err != nil {
		return err
	}
	return inOrder(ctx, threads, batchesOf(part.Sector, batchCells), func(b batch) (int, error) {
		var scores []cell.Score
		return b.cells(), in.eachTile(b, func(at tile.Address, symbols []tile.Symbol) (err error) {
			scores, err = scanner.AppendTile(scores[:0], at)
			for i, score := range scores {
				if score != in.scores[symbols[i]] {
					return fmt.Errorf("%w in what they store for %v", ErrDifferent, part.Sector.Position(at.Tile().Position(i)))
				}
			}
			return err
		})
	}, func(cells int) error {
		m.add(int64(cells), part.Sector)
		return nil
	})
}

// CompareCounts checks that the reference has each sector of a database, under the same rules and with the same counts.
func CompareCounts(d, reference *db.DB) error {
	if d.Rules() != reference.Rules() {
		return fmt.Errorf("%w: one holds the %v rules and the other %v", ErrDifferent, d.Rules(), reference.Rules())
	}
	sectors, err := d.Sectors()
	if err != nil {
		return err
	}
	for _, s := range sectors {
		got, err := d.Stats(s)
		want, referenceErr := reference.Stats(s)
		if err := errors.Join(err, referenceErr); err != nil {
			return err
		}
		if !slices.Equal(got.Counts, want.Counts) {
			return fmt.Errorf("%w in the counts of sector %v", ErrDifferent, s)
		}
	}
	return nil
}

// A probe far from the last costs a pack one tile if it stores the sector, and
// hundreds if it has to search. So a sample comes from a bounded number of tiles,
// and only one position in searchedShare from the sectors that need a search.
const (
	storedClusters   = 40_000
	searchedClusters = 500
	searchedShare    = 50
)

// A cluster is a run of cells in one tile, each turned by a random symmetry.
type cluster struct {
	sector engine.Sector
	size   int64
	seed   uint64
}

// CompareSample probes two databases for n random positions, and compares the results and any distances that both have.
func CompareSample(ctx context.Context, d, reference *db.DB, n int64, seed uint64, o Options) error {
	sectors, err := d.Sectors()
	if err != nil || len(sectors) == 0 {
		return err
	}
	bySearch := map[bool][]engine.Sector{}
	for _, s := range sectors {
		derived, err := d.Derived(s)
		if err != nil {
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
	slices.SortStableFunc(clusters, func(a, b cluster) int { return sectorfile.Compare(a.sector, b.sector) })

	m := &meter{report: o.Progress, total: n}
	return inOrder(ctx, o.Threads, clusters, func(c cluster) (cluster, error) {
		return c, c.compare(ctx, d, reference)
	}, func(c cluster) error {
		m.add(c.size, c.sector)
		return nil
	})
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
		if got.Result != want.Result || got != want && got.Distance != db.NoDistance && want.Distance != db.NoDistance {
			return fmt.Errorf("%w at %v: %v against %v", ErrDifferent, p, got, want)
		}
	}
	return nil
}
