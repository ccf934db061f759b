package puzzle_test

import (
	"context"
	"fmt"
	"log"

	"morris/db"
	"morris/db/puzzle"
)

func ExampleSet() {
	d, err := db.Open("../testdata/exact.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	set, err := puzzle.Set(context.Background(), d, 1, puzzle.Options{Seed: 1, Plies: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(set[0].Value, set[0].Grade(), len(set[0].Line))
	// Output: win in 3 easy 3
}
