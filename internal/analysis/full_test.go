//go:build full

package analysis_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"morris/db/play"
	"morris/engine/record"
	"morris/internal/analysis"
	"morris/internal/dbtest"
)

// BenchmarkStream reads and analyses games between two searches of two plies, on one thread.
func BenchmarkStream(b *testing.B) {
	const depth, maxPlies = 2, 60
	d, random := dbtest.OpenPath(b, os.Getenv("MORRIS_DB")), rand.New(rand.NewPCG(1, 1))
	rules := d.Rules()
	var text strings.Builder
	for range b.N {
		g, _ := record.ParseMoves("", record.Options{Rules: d.Rules(), Start: d.Start()})
		for moves := rules.Moves(g.PositionAt(0)); len(moves) > 0 && g.Plies() < maxPlies; moves = rules.Moves(g.Position()) {
			if err := g.Play(play.Search(rules, g.Position(), moves, depth, random)); err != nil {
				b.Fatal(err)
			}
		}
		text.WriteString(g.PGN())
	}
	b.ResetTimer()
	var all analysis.Summary
	err := analysis.Stream(b.Context(), d, read(d, text.String()), 1, func(r *analysis.Report, fault *record.Error) error {
		if fault != nil {
			return fault
		}
		all.Add(r.Summaries[0])
		all.Add(r.Summaries[1])
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(all.Moves)/float64(b.N), "plies/game")
	b.ReportMetric(float64(all.Mistakes())/float64(b.N), "mistakes/game")
}
