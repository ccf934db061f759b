package db_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"

	"morris/db"
	"morris/engine"
)

// The path may be that of a solved folder or of a pack, or a pack's URL.
func Example() {
	d, err := db.Open("testdata/exact.pack", &db.Options{CacheBytes: 16 << 20})
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	p, err := d.Rules().ParsePosition(".WW....B.B....B........W b 0 0")
	if err != nil {
		log.Fatal(err)
	}
	v, err := d.Probe(p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Turn, "to move:", v)

	moves, err := d.Moves(p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("best:", moves[0].Move, moves[0].Value)
	// Output:
	// Black to move: loss in 26
	// best: d5-a7 loss in 26
}

//go:embed testdata/results.pack
var embedded []byte

// An app can carry a pack within itself.
func ExampleOpenReader() {
	d, err := db.OpenReader(bytes.NewReader(embedded), int64(len(embedded)), nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	v, err := d.Probe(d.Start())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v, of the kind %v: %v\n", d.Rules(), d.Kind(), v)
	// Output: standard, of the kind results: draw
}

func ExampleDB_ProbeAll() {
	d, err := db.Open("testdata/play.pack", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()

	values, err := d.ProbeAll([]engine.Position{engine.Start(4), engine.Start(9)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(values) // this pack has only the game with four men a side
	// Output: [draw unknown]
}
