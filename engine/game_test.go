package engine_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"morris/engine"
)

func ExampleGame() {
	var rules engine.Rules
	start, err := rules.ParsePosition("white a7 b6 c5 e3 black a1 b2 c3 e5 w")
	if err != nil {
		log.Fatal(err)
	}
	game, err := engine.NewGame(rules, start)
	if err != nil {
		log.Fatal(err)
	}
	for text := range strings.FieldsSeq("a7-d7 a1-d1 d7-a7 d1-a1 a7-d7 a1-d1 d7-a7 d1-a1") {
		move, err := engine.ParseMove(text)
		if err == nil {
			err = game.Play(move)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Outcome().Reason)
	// Output: threefold repetition
}

func playedGame(t *testing.T, rules engine.Rules, position, moves string) *engine.Game {
	t.Helper()
	start, err := rules.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	g, err := engine.NewGame(rules, start)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		m, err := engine.ParseMove(text)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return g
}

const (
	quietStart   = "white a7 b6 c5 e3 black a1 b2 c3 e5 w"
	thereAndBack = "a7-d7 a1-d1 d7-a7 d1-a1 "
)

func TestGameKnowsItsDraws(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {DrawLimit: 100}} {
		g := playedGame(t, rules, quietStart, thereAndBack+thereAndBack)
		if want := (engine.Outcome{Over: true, Drawn: true, Reason: "threefold repetition"}); g.Outcome() != want {
			t.Errorf("%v: the third occurrence gives %+v", rules, g.Outcome())
		}
		if !g.Undo() || g.Outcome().Over || len(g.Moves()) != 7 || g.Occurrences(g.PositionAt(0)) != 2 {
			t.Errorf("%v: undoing gives %+v after %v", rules, g.Outcome(), g.Moves())
		}
		if g.NoProgressLimit = 7; !g.Outcome().Drawn {
			t.Errorf("%v: the limit gives %+v", rules, g.Outcome())
		}
	}
	g := playedGame(t, engine.Rules{}, "white black w 4 4", "a7 a1 d7")
	if g.NoProgressLimit = 1; g.Outcome().Over {
		t.Error("placements count towards the referee's limit")
	}
}

func TestGameJoinsTheStepsOfAMove(t *testing.T) {
	for start, moves := range map[string][2]string{
		"white a7 d7 black a1 d1 w 2 2":      {"g7 xa1 b6", "[g7xa1 b6]"},
		"white a7 d7 g7 black a1 d1 w 1 2 x": {"xa1 b6", "[xa1 b6]"},
	} {
		if got := fmt.Sprint(playedGame(t, engine.Rules{}, start, moves[0]).Moves()); got != moves[1] {
			t.Errorf("%s from %s gives %s", moves[0], start, got)
		}
	}
}

func TestGameRefusesBadArguments(t *testing.T) {
	if _, err := engine.NewGame(engine.Rules{Board: 9}, engine.Start(3)); err == nil {
		t.Error("a board that does not exist is accepted")
	}
	if _, err := engine.NewGame(engine.Rules{}, engine.Position{Turn: 7}); err == nil {
		t.Error("a third side is accepted")
	}
	for _, g := range []*engine.Game{new(engine.Game), playedGame(t, engine.Rules{}, quietStart, "")} {
		if g.Play(engine.Move{From: 99, To: 200}) == nil || g.Undo() || len(g.Moves()) > 0 || g.PositionAt(-5) != g.PositionAt(5) || g.Move(-5) != g.Move(5) {
			t.Errorf("a bad move has changed the game at %v", g.Position())
		}
	}
}

func TestGameCountsRepetitionInOtherWays(t *testing.T) {
	for _, c := range []struct {
		start, moves string
		drawn        bool
	}{
		{quietStart, thereAndBack + thereAndBack, false},
		{quietStart, thereAndBack + thereAndBack + "a7-d7", true},
		{quietStart, thereAndBack + "a7-a4 a1-d1 a4-a7 d1-a1 " + thereAndBack, true},
		{"white a7 b6 c5 e3 black a1 b2 c3 b 0 1", "e5 " + thereAndBack + thereAndBack, false},
		{"white a7 b6 c5 e3 black a1 b2 c3 d5 b", "d5-e5 " + thereAndBack + thereAndBack, true},
	} {
		g := playedGame(t, engine.Rules{}, c.start, c.moves)
		if g.CountShiftsOnly = true; g.Outcome().Drawn != c.drawn {
			t.Errorf("%+v gives %+v", c, g.Outcome())
		}
		if g.IgnoreRepetition = true; g.Outcome().Over {
			t.Errorf("%+v is drawn though repetition is ignored", c)
		}
	}
}
