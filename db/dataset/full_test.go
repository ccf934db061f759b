//go:build full

package dataset_test

import (
	"os"
	"slices"
	"testing"

	"morris/db"
	"morris/db/dataset"
	"morris/db/play"
	"morris/engine"
	"morris/internal/dbtest"
)

// This follows the manual's recipe, and logs the figures that it gives.
func TestWhatTrainingRowsTellOfTestRows(t *testing.T) {
	d := dbtest.OpenPath(t, os.Getenv("MORRIS_DB"))
	rows := func(n int, part dataset.Part) []dataset.Row {
		return sample(t, d, n, dataset.SampleOptions{Seed: 1, Levels: play.Levels(), ByResult: true, Options: dataset.Options{Part: part, Moves: true}})
	}
	type class struct {
		men   [2]engine.Set
		hands [2]uint8
	}
	classOf := func(p engine.Position) (c class) {
		var images [][2]engine.Set
		for y := range engine.Symmetry(engine.Symmetries) {
			images = append(images, [2]engine.Set{y.Apply(p.Men[p.Turn]), y.Apply(p.Men[p.Turn.Other()])})
		}
		c.men = slices.MinFunc(images, func(a, b [2]engine.Set) int { return slices.Compare(a[:], b[:]) })
		c.hands = [2]uint8{p.Hand[p.Turn], p.Hand[p.Turn.Other()]}
		return c
	}
	const valued, best, good, child = "move_values gives the value", "best_moves gives the value", "good_moves gives the result", "one move from a training row"
	told := map[string]map[class]bool{valued: {}, best: {}, good: {}, child: {}}
	for _, row := range rows(90_000, dataset.Part{From: 10, To: 100}) {
		// In a drawn position a move that is not listed loses, so both lists tell the result of every move.
		drawn, bestMoves, goodMoves := row.Value.Result == db.Draw, row.BestMoves(), row.GoodMoves()
		for _, m := range row.Moves {
			same := func(listed db.Move) bool { return listed.Move == m.Move }
			for name, tells := range map[string]bool{
				valued: m.Value.Result != db.Unknown, best: slices.ContainsFunc(bestMoves, same), good: drawn || slices.ContainsFunc(goodMoves, same), child: true,
			} {
				if tells {
					told[name][classOf(d.Rules().Apply(row.Position, m.Move))] = true
				}
			}
		}
	}
	test := rows(10_000, dataset.Part{To: 10})
	for name, classes := range told {
		var all, late int
		for _, row := range test {
			if p := row.Position; classes[classOf(p)] {
				if all++; p.Hand[engine.White]+p.Hand[engine.Black] < 12 {
					late++
				}
			}
		}
		if t.Logf("%s: %d of %d test rows, %d of them after the first six plies", name, all, len(test), late); name == valued && all > 0 {
			t.Error("the training rows hold test labels")
		}
	}
}
