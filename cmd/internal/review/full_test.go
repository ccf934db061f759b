//go:build full

package review_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"morris/cmd/internal/review"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
)

// BenchmarkStream reads and analyses games between two casual players, on one thread.
func BenchmarkStream(b *testing.B) {
	const maxPlies = 60
	d := dbtest.OpenPath(b, os.Getenv("MORRIS_DB"))
	player := play.Player{DB: d, Level: play.Casual, Rand: rand.New(rand.NewPCG(1, 1)), Unranked: true}
	var text strings.Builder
	for range b.N {
		g, err := engine.NewGame(d.Rules(), d.Start())
		for err == nil && !g.Outcome().Over && g.Plies() < maxPlies {
			choice, failed := player.Choose(b.Context(), g)
			if err = failed; err == nil {
				err = g.Play(choice.Move)
			}
		}
		if err != nil {
			b.Fatal(err)
		}
		text.WriteString((&record.Game{Game: *g}).PGN())
	}
	b.ResetTimer()
	var all review.Summary
	err := review.Stream(b.Context(), d, strings.NewReader(text.String()), reading(d), 1, review.Extras{}, func(a *play.Analysis, err error) error {
		if err == nil {
			all = all.With(a, engine.White).With(a, engine.Black)
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(all.Moves)/float64(b.N), "plies/game")
	b.ReportMetric(float64(all.WinToDraw+all.WinToLoss+all.DrawToLoss)/float64(b.N), "mistakes/game")
}
