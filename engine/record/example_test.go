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
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "?"]
	// [Black "?"]
	// [Result "*"]
	// [Variant "Nine Men's Morris"]
	//
	// 1. d6 d2 {the usual reply} 2. f4 *
}

func ExampleReadOne() {
	game, err := record.ReadOne(context.Background(), strings.NewReader("Club night\r\n1. D6 D2\r\n2. F4"), record.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Position())
	// Output: ....W........W.....B.... b 7 8
}

func ExampleReadList() {
	const text = `
white d7 g7 g1 black d5 a4 g4 b   # Gasser's longest ending of three against three
........................ w 9 9`
	for game, err := range record.ReadList(context.Background(), strings.NewReader(text), record.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game.Line, game.Position())
	}
	// Output:
	// 2 .WW....B.B....B........W b 0 0
	// 3 ........................ w 9 9
}
