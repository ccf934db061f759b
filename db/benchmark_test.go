package db_test

import (
	"math/rand/v2"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// benchmarkCached probes some positions over and over. Their number must be a power of two.
func benchmarkCached(b *testing.B, d *db.DB, positions []engine.Position) {
	b.ReportAllocs()
	ok(d.ProbeAll(positions))
	for i := 0; b.Loop(); i++ {
		ok(d.Probe(positions[i&(len(positions)-1)]))
	}
}

// full_test.go has the benchmarks on the whole game.
func BenchmarkCachedProbe(b *testing.B) {
	random, positions := rand.New(rand.NewPCG(1, 1)), make([]engine.Position, 1024)
	for i := range positions {
		positions[i] = index.RandomPosition(random, engine.Sector{Mover: 4, Opponent: 3})
	}
	b.Run("folder", func(b *testing.B) { benchmarkCached(b, dbtest.Open(b, engine.Rules{}, 4), positions) })
	b.Run("pack", func(b *testing.B) { benchmarkCached(b, dbtest.OpenPath(b, fixture(db.Exact)), positions) })
}
