package openings_test

import (
	"context"
	"fmt"
	"log"

	"morris/db"
	"morris/db/openings"
	"morris/engine"
)

func ExampleWalk() {
	d, err := db.Open("../testdata/exact.pack", nil) // the game of four men a side
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	start, err := engine.NewGame(d.Rules(), d.Start())
	if err != nil {
		log.Fatal(err)
	}
	tree, err := openings.Walk(context.Background(), d, start, openings.Options{Plies: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range tree.Root.Children {
		fmt.Printf("%s: %v, and %d replies lose\n", tree.Name(line.Route), line.Value, len(line.Yielding(db.Loss)))
	}
	// Output:
	// 1. a7: draw, and 0 replies lose
	// 1. d7: draw, and 0 replies lose
	// 1. b6: draw, and 0 replies lose
	// 1. d6: draw, and 0 replies lose
}
