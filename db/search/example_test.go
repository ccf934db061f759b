package search_test

import (
	"context"
	"fmt"
	"log"

	"morris/db"
	"morris/db/search"
	"morris/engine"
)

// The longest losses with three men a side.
func ExampleFind() {
	d, err := db.Open("../testdata/exact.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	query := search.Query{
		Sectors: []engine.Sector{{Mover: 3, Opponent: 3}},
		Result:  db.Loss,
		Plies:   &search.Range{Least: 26, Most: 26},
	}
	for e, err := range search.Find(context.Background(), d, query) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(e.Position, e.Value)
		break // the first will do
	}
	// Output:
	// ......BWB..WB...W....... w 0 0 loss in 26
}
