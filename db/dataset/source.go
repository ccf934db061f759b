package dataset

import (
	"context"
	"math/rand/v2"
	"slices"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
)

// A source makes positions, by tries: a try is one arrangement, or one game.
type source struct {
	// try makes so many tries. It is told the phase that is wanted, or the zero phase, but may give others too.
	try func(ctx context.Context, tries int, wanted phase) ([]engine.Position, error)
	// firstBatch and largestBatch bound the tries of one call. They never depend on the threads, so that the sample does not.
	firstBatch, largestBatch int
	// A sample may take patience tries, and perRow more for each row that it has given. Beyond
	// that it would be as good as endless, so it fails with the name of the tries and the remedy.
	patience, perRow int64
	name, remedy     string
}

// arrangements draws every arrangement of the men with the same chance. Users rely on the positions
// that a seed gives, so it must go on taking the same random numbers in the same order.
func arrangements(censuses map[phase]*census, seed uint64) source {
	random := rand.New(rand.NewPCG(seed, 0))
	try := func(_ context.Context, tries int, wanted phase) ([]engine.Position, error) {
		c, positions := censuses[wanted], make([]engine.Position, tries)
		for i := range positions {
			chosen, _ := slices.BinarySearch(c.ends, 1+random.Int64N(c.total()))
			positions[i] = index.RandomPosition(random, c.sectors[chosen])
		}
		return positions, nil
	}
	return source{try, firstBatch, largestBatch, 100 * rarest, rarest, "random positions", "choose other sectors or a larger part"}
}

// games plays each game with random numbers of its own, so that it does not matter which thread plays it.
func games(d *db.DB, o SampleOptions, meter *progress.Meter) source {
	played := uint64(o.Part.From)<<56 | uint64(o.Part.To)<<48 // so that no two parts share a game
	try := func(ctx context.Context, tries int, _ phase) ([]engine.Position, error) {
		positions := make([][]engine.Position, tries)
		err := parallel.Each(ctx, parallel.Count(o.Threads), tries, func(_, i int) (err error) {
			meter.Add(0, "playing games") // which may take long, and give no row
			positions[i], err = playGame(ctx, d, o, rand.New(rand.NewPCG(o.Seed, played+uint64(i))))
			return err
		})
		played += uint64(tries)
		return slices.Concat(positions...), err
	}
	return source{try, 1, 256, 1000, 5, "games", "choose other levels, other sectors or a larger part"}
}

// noProgressLimit draws a game after so many plies with no placement or capture.
const noProgressLimit = 100

// playGame returns each position in which a move was made, once.
func playGame(ctx context.Context, d *db.DB, o SampleOptions, random *rand.Rand) (positions []engine.Position, err error) {
	g, _ := engine.NewGame(d.Rules(), o.Start) // the sampler has probed it
	if d.Rules().DrawLimit == 0 {
		g.NoProgressLimit = noProgressLimit
	}
	levels := [2]play.Level{o.Levels[random.IntN(len(o.Levels))], o.Levels[random.IntN(len(o.Levels))]}
	for !g.Outcome().Over {
		p := g.Position()
		if p.Counter = 0; g.Occurrences(p) == 1 && p.Owed == 0 && (len(o.Sectors) == 0 || slices.Contains(o.Sectors, p.Sector())) {
			positions = append(positions, p)
		}
		// A player who knows the history searches long for repetitions. To rank the
		// drawing moves is slow too, and would make the games much alike.
		now, _ := engine.NewGame(d.Rules(), g.Position()) // legal moves have led to it
		m, err := play.Player{DB: d, Level: levels[p.Turn], Rand: random, Unranked: true}.Choose(ctx, now)
		if err != nil {
			return nil, err
		}
		_ = g.Play(m.Move) // the rules have listed it
	}
	return positions, nil
}
