package verify

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"morris/engine"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// checkSample checks random positions, through [db.DB.Probe] alone.
func (r *referee) checkSample(ctx context.Context, o Options) (Report, error) {
	shares := share(o.Sectors, o.Sample)
	sectors := slices.DeleteFunc(o.Sectors, func(s engine.Sector) bool { return shares[s] == 0 })
	// In this order a sector's captures lead to where the quiet moves of the one before do, which is in the cache.
	slices.SortStableFunc(sectors, func(a, b engine.Sector) int {
		return cmp.Or(a.MoverHand-b.MoverHand, a.OpponentHand-b.OpponentHand, a.Mover-b.Mover)
	})
	meter := progress.NewMeter(float64(o.Sample), o.Progress)
	var report Report
	err := report.eachSector(sectors, func(s engine.Sector) ([]WrongValue, error) {
		const batch = 1 << 20
		random := rand.New(rand.NewPCG(o.Seed, uint64(s.Mover<<24|s.Opponent<<16|s.MoverHand<<8|s.OpponentHand)))
		for left := shares[s]; left > 0; left -= batch {
			samples := r.draw(random, s, int(min(left, batch)))
			wrong, err := r.judgeAll(ctx, samples, o.Threads, func(n int) { meter.Add(float64(n), "sector "+s.String()) })
			if report.Positions += int64(len(samples)); err != nil || wrong != nil {
				return wrong, err
			}
		}
		return nil, nil
	})
	return report, err
}

// share divides n samples among the sectors: up to a tenth evenly, so that the
// small ones have some, and the rest by size.
func share(sectors []engine.Sector, n int64) map[engine.Sector]int64 {
	shares, rest, size := map[engine.Sector]int64{}, n, arrangements(sectors...)
	for _, s := range sectors {
		shares[s] = min(n/10/int64(len(sectors)), arrangements(s))
		rest -= shares[s]
	}
	for _, s := range sectors {
		part := int64(float64(rest) * (float64(arrangements(s)) / float64(size)))
		shares[s] += part
		rest, size = rest-part, size-arrangements(s)
	}
	return shares
}

type sample struct {
	position engine.Position
	counter  int
	middle   uint16
}

// draw returns random positions of a sector. Those with like middle rings come
// together, since their values are stored together.
func (g *game) draw(random *rand.Rand, s engine.Sector, n int) []sample {
	a, samples, eitherColor := ringNumbering(), make([]sample, n), g.goesRound(s)
	for i := range samples {
		mover := randomPoints(random, s.Mover, 0)
		opponent := randomPoints(random, s.Opponent, mover)
		p := positionIn(s, mover, opponent)
		if eitherColor && random.IntN(2) == 1 {
			p = engine.Position{Men: [2]engine.Set{p.Men[1], p.Men[0]}, Hand: [2]uint8{p.Hand[1], p.Hand[0]}, Turn: 1 - p.Turn}
		}
		samples[i] = sample{p, random.IntN(g.limit + 1), a.places[key(ringOf(mover, opponent, 1))].middle}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.middle, b.middle) })
	return samples
}

func randomPoints(random *rand.Rand, n int, occupied engine.Set) (men engine.Set) {
	for count(men) < n {
		men |= 1 << random.IntN(points) &^ occupied
	}
	return men
}

func (r *referee) judgeAll(ctx context.Context, samples []sample, threads int, done func(n int)) ([]WrongValue, error) {
	chunks := slices.Collect(slices.Chunk(samples, 16)) // few, since a game may have thousands of sectors with a small share each
	wrong := make([][]WrongValue, len(chunks))
	err := parallel.Each(ctx, threads, len(chunks), func(_, i int) error {
		for _, s := range chunks[i] {
			found, err := r.judge(s.position, s.counter)
			if wrong[i] = append(wrong[i], found...); err != nil {
				return err
			}
		}
		done(len(chunks[i]))
		return nil
	})
	return slices.Concat(wrong...), err
}
