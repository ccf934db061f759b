package record_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/engine/record"
)

var pointName = regexp.MustCompile(`[a-g][1-7]`)

func TestReadsAnyNumberingOfThePoints(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 2))
	likeResults := 0
	for i := range 300 {
		g := randomGame(t, standard, random)
		if g.Plies() == 0 {
			continue
		}
		names := strings.Split(engine.Order{}.String(), ",")
		if i%3 > 0 { // else a7-d7 is "0-1"
			random.Shuffle(len(names), func(i, k int) { names[i], names[k] = names[k], names[i] })
		}
		order, err := engine.ParseOrder(strings.Join(names, " "))
		if err != nil {
			t.Fatal(err)
		}
		first := i % 2
		text := pointName.ReplaceAllStringFunc(movesOf(g), func(name string) string { return fmt.Sprint(first + slices.Index(names, name)) }) + " *"
		opts := record.Options{Start: g.PositionAt(0), Order: order}
		if first == 0 && !slices.Contains(strings.Fields(text), "0") {
			opts.FirstPoint = record.FromZero
		}
		likeResults += strings.Count(text, " 0-1 ")
		if got, err := record.ReadOne(t.Context(), strings.NewReader(text), opts); err != nil || movesOf(got) != movesOf(g) {
			t.Fatalf("%q in the order %v gives %v", text, order, err)
		}
	}
	if likeResults == 0 {
		t.Error("no slide looked like a result")
	}
}

func TestDoubtsAboutNumbers(t *testing.T) {
	const slides = `[FEN "white a7 b6 c5 black a1 b2 c3 w"] `
	for _, c := range []struct {
		first      record.FirstPoint
		text, want string
	}{
		{0, "1. 4 19 2. 0", "d6 d2 a7 * [a point is numbered 0"},
		{0, "1. 0 *\n1. 4", "d6 * [a point is numbered 0"},
		{0, "1. 4 *\n1. 0", "the games before were read as if"},
		{0, `[Site "PlayOK"] 1. 5 0`, "from 1 to 24"},
		{record.FromOne, "1. 5 0", "from 1 to 24"},
		{record.FromZero, "1. 5 24", "from 0 to 23"},
		{record.FromZero, "Round 2\n2026\n4 19 0-1", "d6 d2 0-1 []"},
		{record.FromZero, slides + "1. 0-1", " 0-1 [the last 0-1 is taken for the result"},
		{record.FromZero, slides + "1. 0-1\n21-22 1-0 0-1", "a7-d7 a1-d1 d7-a7 0-1 []"},
		{record.FromOne, "1 5 20\n2 14 11", "may count the rows"},
		{record.FromOne, "1 d6 d2\n2 f4", "d6 d2 f4 * []"},
	} {
		var got string
		for g, err := range record.Read(t.Context(), strings.NewReader(c.text), record.Options{FirstPoint: c.first}) {
			if got = fmt.Sprint(err); err == nil {
				got = fmt.Sprint(movesOf(g), " ", g.Result, " ", g.Warnings)
			}
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q ends with %q, want %q", c.text, got, c.want)
		}
	}
}
