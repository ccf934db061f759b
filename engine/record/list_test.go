package record_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"morris/engine/record"
)

type readFunc = func(context.Context, io.Reader, record.Options) iter.Seq2[*record.Game, error]

const (
	afterTwo = "....W..............B.... w 8 8"
	diagram  = ".--.--.\n| .-W-. |\n||. . .||\n. . .  . . .\n||. . .||\n| .-B-. |\n.--.--.\n"
)

// lists maps a list to what its entries give, with "+" for the position after d6 d2.
var lists = map[string][]string{
	"d6 d2\n1. D6 d2 *\n5 20\n[\"d6\", \"d2\"]\nposition startpos moves d6 d2":                          {"+", "+", "+", "+", "+"},
	"white d6 black b 8 9 moves d2\nWhite: d6 Black: d2":                                                {"+", "+"},
	diagram + "w 8 8\n\n" + diagram + afterTwo + "\n" + afterTwo:                                        {"+", "+", "+"},
	diagram + "White to move\nw 8 8":                                                                    {"follows"},
	"sep=;\nMy rows;;\n;;;\nid;black_hand;side;Board;white_hand\n1;8.0;w;" + afterTwo[:24] + ";8\n;;;;": {"+"},
	"board,turn,black_in_hand,white_in_hand\n" + afterTwo[:24] + ",b,8,7":                               {afterTwo[:24] + " b 7 8"},
	"board,side,mover_hand,opponent_hand\n" + afterTwo[:24] + ",b,8,7":                                  {"hand"},
	"counter,owed,board,side,white_hand,black_hand\n0,," + afterTwo[:24] + ",w,8,8":                     {"+"},
	"White to move and win\nWith 3 men in hand:\n" + afterTwo + "\nd6 d2":                               {"+", "side to move or the men"},
	"board,side,white_hand,black_hand,counter\n" + afterTwo[:24] + ",w,,8,8":                            {"White's hand"},
	"r3s100t10\n(1,2)": {"analyze", "analyze"},
	"note,position,moves\n\"a1, or a4\",white d6 black b 8 9,d2":                {"+"},
	`{"position": "` + afterTwo + `", "moves": [{"move": "a1"}], "note": "#1"}`: {"+"},
	"d6 d6\nd6 * d2\nwhite d6 black d2\n7\nd6 {\n" + afterTwo:                   {"occupied", "more than one game", "side to move", "24", `no "}"`, "+"},
	"MayFly = true\n" + afterTwo + "\nPiecesCount = 12\n" + afterTwo:            {"+", "PiecesCount", "PiecesCount"},
	strings.Repeat("W", 3<<20) + "\n" + afterTwo:                                {"too long", "+"},
}

func TestAListTakesMovesTablesAndDiagrams(t *testing.T) {
	for text, want := range lists {
		var got []string
		for g, err := range record.ReadList(t.Context(), strings.NewReader(text), record.Options{}) {
			if err != nil {
				got = append(got, err.Error())
			} else {
				got = append(got, strings.Replace(g.Position().String(), afterTwo, "+", 1))
			}
		}
		for i := range want {
			if len(got) != len(want) || !strings.Contains(got[i], want[i]) {
				t.Errorf("%.200q gives %q, want %q", text, got, want)
				break
			}
		}
	}
}

// checkRows compares the rows of a list with its entries, which are their slow twin.
func checkRows(t *testing.T, text string, opts record.Options) (lines int) {
	t.Helper()
	var got, want []string
	for row, err := range record.ReadRows(t.Context(), strings.NewReader(text), opts) {
		if lines++; err != nil {
			got = append(got, err.Error())
		} else if !row.Empty {
			got = append(got, fmt.Sprint(lines, row.Start, row.Position, row.Warnings))
		}
	}
	for g, err := range record.ReadList(t.Context(), strings.NewReader(text), opts) {
		if err != nil {
			want = append(want, err.Error())
		} else {
			want = append(want, fmt.Sprint(g.Line, g.PositionAt(0), g.Position(), g.Warnings))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%.200q has the rows %q, want %q", text, got, want)
	}
	return lines
}

func TestEveryLineOfAListIsOneRow(t *testing.T) {
	for text := range lists {
		for _, text := range []string{text, "My positions\n" + afterTwo + "\n\n# more\n" + afterTwo + " # again\n" + text} {
			if got, want := checkRows(t, text, record.Options{}), 1+strings.Count(text, "\n"); got != want {
				t.Errorf("%.200q has %d rows, want %d", text, got, want)
			}
		}
	}
}

func FuzzReadList(f *testing.F) {
	for text := range lists {
		f.Add(text[:min(len(text), 1000)], uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		rules := ruleSets[int(which)%len(ruleSets)]
		opts := record.Options{Rules: rules, FirstPoint: record.FirstPoint(which / 4 % 3)}
		checkRows(t, text, opts)
		line := 0
		for g, err := range record.ReadList(t.Context(), strings.NewReader(text), opts) {
			if fault, ok := errors.AsType[*record.Error](err); ok {
				g = &record.Game{Line: fault.Line}
			} else if err != nil {
				t.Fatal(err)
			} else {
				checkReadBack(t, rules, []*record.Game{g})
			}
			if g.Line <= line {
				t.Fatalf("line %d follows line %d", g.Line, line)
			}
			line = g.Line
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, text := range pastes {
		f.Add(text)
	}
	f.Add(diagram + afterTwo)
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string, record.Options) (*record.Game, error){record.Parse, record.ParseMoves} {
			if g, err := parse(text, record.Options{}); err == nil {
				checkReadBack(t, standard, []*record.Game{g})
			}
		}
		if m, err := record.ParseMove(text); err == nil {
			if again, err := record.ParseMove(m.String()); err != nil || again != m {
				t.Errorf("%q gives %v, and that gives %v, %v", text, m, again, err)
			}
		}
	})
}
