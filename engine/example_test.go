package engine_test

import (
	"fmt"
	"log"
	"strings"

	"morris/engine"
)

func ExampleRules_Play() {
	var rules engine.Rules // the standard game
	p := rules.Start()
	for text := range strings.FieldsSeq("d6 d2 f4 b4 f6 f2 b6") {
		move, err := engine.ParseMove(text)
		if err == nil {
			p, err = rules.Play(p, move)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Print(rules.Board.Diagram(p))
	fmt.Println(p, rules.Moves(p))
	// Output:
	// 7  .-----------.-----------.
	//    |           |           |
	// 6  |   W-------W-------W   |
	//    |   |       |       |   |
	// 5  |   |   .---.---.   |   |
	//    |   |   |       |   |   |
	// 4  .---B---.       .---W---.
	//    |   |   |       |   |   |
	// 3  |   |   .---.---.   |   |
	//    |   |       |       |   |
	// 2  |   .-------B-------B   |
	//    |           |           |
	// 1  .-----------.-----------.
	//    a   b   c   d   e   f   g
	// ...WWW....B..W.....BB... w 5 6 x [xf2 xd2 xb4]
}

func ExampleRules_Edges() {
	var rules engine.Rules
	for _, edge := range rules.Edges(engine.Sector{Mover: 4, Opponent: 4, MoverHand: 2, OpponentHand: 2}) {
		fmt.Println(edge.To, "after taking", edge.Taken)
	}
	// Output:
	// 4-5-2-1 after taking 0
	// 3-5-2-1 after taking 1
}
