package record_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"morris/engine"
	"morris/engine/record"
)

func ExampleRead() {
	const text = `
1. d6 d2 2. f4 b4 3. f6 f2 4. b6xf2 1-0
1. d6 d6 0-1
1. 5 20 2. 14 11 *`
	for game, err := range record.Read(context.Background(), strings.NewReader(text), record.Options{}) {
		switch {
		case errors.Is(err, engine.ErrIllegalMove):
			fmt.Println(err)
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Println(game.Moves(), game.Result)
		}
	}
	// Output:
	// [d6 d2 f4 b4 f6 f2 b6xf2] 1-0
	// game 2, line 3: Black's move 1: d6 is illegal: d6 is occupied
	// [d6 d2 f4 b4] *
}

func ExampleGame_PGN() {
	game, err := record.ParseMoves("d6 d2 f4", record.Options{})
	if err != nil {
		log.Fatal(err)
	}
	game.Tags = []record.Tag{{Name: "Event", Value: "Club night"}}
	game.Notes = map[int]record.Note{1: {Comment: "the usual reply"}}
	fmt.Print(game.PGN())
	// Output:
	// [Event "Club night"]
	// [Result "*"]
	// [Variant "Nine Men's Morris"]
	//
	// 1. d6 d2 {the usual reply} 2. f4 *
}
