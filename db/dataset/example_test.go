package dataset_test

import (
	"context"
	"fmt"
	"log"

	"morris/db"
	"morris/db/dataset"
	"morris/engine"
)

func ExampleSample() {
	d, err := db.Open("../testdata/exact.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	for row, err := range dataset.Sample(context.Background(), d, 3, dataset.SampleOptions{Seed: 7}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Position, row.Value)
	}
	// Output:
	// ..W......W.BB....W..B..W w 0 0 draw
	// ..WB.WB..BB....W......W. w 0 0 draw
	// W...WB..B...WBB.W....... w 0 0 draw
}

// A win, a draw and a loss with three men a side, from the nine tenths that are for training.
func ExampleSample_balanced() {
	d, err := db.Open("../testdata/exact.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	options := dataset.SampleOptions{ByResult: true, Options: dataset.Options{
		Sectors: []engine.Sector{{Mover: 3, Opponent: 3}},
		Part:    dataset.Part{From: 10, To: 100},
		Moves:   true,
	}}
	for row, err := range dataset.Sample(context.Background(), d, 3, options) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: of %d moves, %d are good and %d best\n", row.Value, len(row.Moves), len(row.GoodMoves()), len(row.BestMoves()))
	}
	// Output:
	// win in 1: of 56 moves, 3 are good and 3 best
	// draw: of 54 moves, 2 are good and 2 best
	// loss in 4: of 54 moves, 54 are good and 3 best
}

func ExampleAll() {
	d, err := db.Open("../testdata/exact.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	for row, err := range dataset.All(context.Background(), d, dataset.Options{Sectors: []engine.Sector{{Mover: 3, Opponent: 3}}}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(row.Position, row.Value)
		break // the first will do
	}
	// Output:
	// ......BBB...W...WW...... w 0 0 win in 1
}
