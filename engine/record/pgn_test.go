package record

import (
	"strings"
	"testing"
)

func TestVariationsNestWrapAndReadBack(t *testing.T) {
	game := func(moves string, notes map[int]Note) *Game {
		g, err := ParseMoves(moves, Options{})
		if err != nil {
			t.Fatal(err)
		}
		g.Notes = notes
		return g
	}
	inner := game("d6 f4 b4", map[int]Note{2: {Glyphs: []int{2}, Comment: "not (2. a1) but {this"}}).Variation(2)
	outer := game("d6 f4 d2 a1", map[int]Note{2: {Variations: []string{inner}}}).Variation(1)
	if want := "1... f4 2. d2 (2. b4? {not (2. a1) but {this}) 2... a1"; outer != want {
		t.Fatalf("got %q, want %q", outer, want)
	}
	long := "1... g1" + strings.Repeat(" ("+outer+")", 20)
	text := game("d6 d2", map[int]Note{1: {Variations: []string{long}}}).PGN()
	for line := range strings.Lines(text) {
		if len(line) > lineWidth+1 {
			t.Errorf("a line has %d bytes: %s", len(line), line)
		}
	}
	back, err := ReadOne(t.Context(), strings.NewReader(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	squeeze := strings.NewReplacer(" ", "").Replace // the reader puts a blank after every word
	if got := back.Notes[1].Variations; len(got) != 1 || squeeze(got[0]) != squeeze(long) {
		t.Errorf("read back %q", got)
	}
}
