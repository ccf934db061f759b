package play_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// pack is a small database that holds the game of four men a side.
const pack = "../testdata/exact.pack"

func ExamplePlayer_Choose() {
	d, err := db.Open(pack, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	start, err := d.Rules().ParsePosition("white a7 d7 g4 black b6 e3 d1 b")
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.NewGame(d.Rules(), start)
	if err != nil {
		log.Fatal(err)
	}
	choice, err := play.Player{DB: d}.Choose(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choice.Move, choice.Value)
	// Output: d1-g7 loss in 12
}

func ExampleAnalyze() {
	ctx := context.Background()
	d, err := db.Open(pack, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	game, err := record.ReadOne(ctx, strings.NewReader("a7 a1 d7 d1 b6 g1xb6 g7xd1"), record.Options{Rules: d.Rules(), Start: d.Start()})
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := play.Analyze(ctx, d, game)
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range analysis.Moves {
		if v.Mistake {
			fmt.Printf("%v played %v (%v), and missed %v (%v)\n", v.Side, v.Move, v.Value, v.Best, v.Before)
		}
	}
	// Output: White played g7xd1 (loss in 2), and missed g4 (draw)
}

func ExampleRank() {
	d, err := db.Open(pack, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer d.Close()
	p, err := d.Rules().ParsePosition("white a7 d7 black a1 d1 g1 w 1 1")
	if err != nil {
		log.Fatal(err)
	}
	moves, err := play.Rank(context.Background(), d, p)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(moves[0].Move, moves[0].Value)
	// Output: g4 draw
}
