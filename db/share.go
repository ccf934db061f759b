package db

import (
	"context"
	"math/bits"
	"slices"

	"morris/engine"
	"morris/internal/layout/cell"
	"morris/internal/layout/index"
	"morris/internal/layout/ring"
	"morris/internal/storage/sectorfile"
)

// This file lets the searches of a batch share the blocks and tiles that they read.
//
// The plain way is to search one position after another. But a search reads dozens of
// tiles, each of which costs as much as hundreds of cached reads, and they have left the
// cache before another search needs them. So the database is cut into regions that fit
// in the cache, and the batch takes one region after another. A position has a job in
// each region that some of its moves lead to, which searches those moves alone,
// and asks only whether they beat the best of its earlier jobs.
//
// A region holds the positions of a sector that agree on the mover's men on the middle
// ring, and on how many it has on the other two. The last ply of a search is the other
// side's, and leaves those men where they are unless it takes one.

// A destination is the sector in which a search from another ends, if nothing is captured, and the plies until then.
type destination struct {
	known  bool
	sector engine.Sector
	plies  int
}

func (d *DB) destination(s engine.Sector) destination {
	const mostPlies = 3 // in a sound database
	plies := 0
	for ; plies < mostPlies; plies++ {
		if derived, _ := d.Derived(s); !derived { // the search will meet any error
			break
		}
		next := d.rules.Edges(s)[0].To
		if next == s {
			return destination{true, s, plies + 1}
		}
		s = next
	}
	return destination{true, s, plies}
}

// A regionMap says where searches read. Several threads may use it for moves that it has been asked about before.
type regionMap struct {
	d            *DB
	destinations [sectorfile.Numbers]destination
}

// region returns the key of the region in which the search of a move reads most. A capture
// often leaves a region for the like one of a smaller sector, so those are put just before it.
func (r *regionMap) region(p engine.Position, m engine.Move) uint64 {
	next := r.d.rules.Apply(p, m)
	to := destination{sector: next.Sector()}
	if to.sector != p.Sector() { // a search that stays in its sector asks only for the losses, which are stored
		remembered := &r.destinations[sectorfile.Number(to.sector)]
		if !remembered.known {
			*remembered = r.d.destination(to.sector)
		}
		to = *remembered
	}
	men := next.Men[(int(next.Turn)+to.plies)%2]
	middle, _ := index.SlabOf(ring.Of(uint8(men>>8), 0))
	key := min(to.sector.MoverHand+to.sector.OpponentHand, 1)*index.Slabs + middle.Number
	key = key*sectorfile.Numbers + sectorfile.Number(to.sector)
	return uint64(key)<<4 | uint64(min(bits.OnesCount8(uint8(men)), bits.OnesCount8(uint8(men>>16))))
}

// searchOpen values the positions that are open. It may use the room of jobs.
func (b *batch) searchOpen(ctx context.Context, jobs []job) error {
	var (
		regions = &regionMap{d: b.d}
		buffer  [moveRoom]engine.Move
		open    int
	)
	for i, p := range b.positions {
		if !b.open[i] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		first := len(jobs)
		for _, m := range b.d.rules.AppendMoves(buffer[:0], p) {
			if j := jobOf(regions.region(p, m), i); !slices.Contains(jobs[first:], j) {
				jobs = append(jobs, j)
			}
		}
		open++
	}
	share := float64(open) / float64(max(len(jobs), 1))
	if err := b.each(ctx, jobs, func(j job) (float64, error) { return share, b.search(regions, j) }); err != nil {
		return err
	}
	for i, p := range b.positions {
		if b.open[i] {
			b.values[i] = b.d.valueAt(p, cell.Score(b.best[i].Load()), b.d.distanceIn(p.Sector()))
		}
	}
	return nil
}

// search raises the best score of a job's position to that of its moves into the job's region.
func (b *batch) search(regions *regionMap, j job) error {
	p, best := b.positions[j.position()], &b.best[j.position()]
	p.Counter = 0
	s := search{b.roomy, b.d.distanceIn(p.Sector()), b.strategy}
	low, high := cell.Score(best.Load()), bound(s.distance)
	if low >= high {
		return nil
	}
	buffer := moveBuffers.Get().(*[moveRoom]engine.Move)
	defer moveBuffers.Put(buffer)
	moves := slices.DeleteFunc(b.d.rules.AppendMoves(buffer[:0], p), func(m engine.Move) bool { return regions.region(p, m) != j.key() })
	score, err := s.among(s, p, moves, low, low, high, 0)
	if err != nil { // the database itself finds a file that has been replaced, or else reports the damage
		s = search{b.d, s.distance, direct{}}
		score, err = s.among(s, p, moves, low, low, high, 0)
	}
	for old := best.Load(); err == nil && int32(score) > old && !best.CompareAndSwap(old, int32(score)); {
		old = best.Load()
	}
	return err
}
