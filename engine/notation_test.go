package engine_test

import (
	"strings"
	"testing"

	"morris/engine"
)

const (
	malomBoard = "-1,0,0,0,-1,-1,1,-1,-1,-1,1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,"
	drawing    = "W--W--W\n| .-B-. |\n||. . .||\n. . .  . . .\n||. . .||\n| .-.-. |\n.--B--B\n"
	boxes      = "7 W──W──W\n  │ ·─B─· │\n5 ··· 5\n4 ·─·─· ·─·─·\n\n3 ·─·─·\n2 ·──·──·\n1 ·──B──B\n  a b c d e f g\n"
	drawn      = "white a7 d7 g7 black d6 d1 g1 "
	outerFirst = "a7,d7,g7,g4,g1,d1,a1,a4,b6,d6,f6,f4,f2,d2,b2,b4,c5,d5,e5,e4,e3,d3,c3,c4"
)

// pastedPositions maps positions, as people paste them, to the same as lists.
var pastedPositions = map[string]string{
	malomBoard + "0,0,0,1,3,2,3,2,True,5,0,0,2,malom2": "white a7 d7 g7 black d1 d6 w 6 7 x",
	malomBoard + "1,0,0,1,3,2,3,2,False,malom":         "white a7 d7 g7 black d1 d6 b 6 7",
	malomBoard + "1,0,0,1,3,2,3,2,False,5,malom":       "white a7 d7 g7 black d1 d6 b 6 7",
	malomBoard + "1,0,0,2,9,9,3,2,False,50,7,malom":    "white a7 d7 g7 black d1 d6 b 0 0 7",

	drawing + "Black to move":                                                             drawn + "b",
	drawing + "White to capture.":                                                         drawn + "w x",
	drawing + "White to place. In hand: White 2, Black 2.":                                drawn + "w 2 2",
	drawing + "Black to place or move. In hand: White 0, Black 2.":                        drawn + "b 0 2",
	drawing + "White to move, and may fly to any empty point.":                            drawn + "w",
	drawing + "White to move, and may fly to any empty point. In hand: White 0, Black 2.": drawn + "w 0 2",
	"White: a7 d7 g7\nBlack: d6 d1 g1\nBlack to move":                                     drawn + "b",
	"Schwarz am Zug; Weiß: a7, d7, g7; Schwarz: d6, d1, g1.":                              drawn + "b",
	"Black's move\nWhite a7 d7 g7\nBlack d6 d1 g1\nWhite in hand: 1\nBlack in hand: 2":    drawn + "b 1 2",
	"EEEOMOOOOOOOOOOOOOOOOOMM2133":                                                        drawn + "b 1 2",
	"MMMOEOOOOOOOOOOOOOOOOOEE0033":                                                        drawn + "w",
	strings.ReplaceAll(drawing, ".", "O") + "Phase: First;\nWhite Checkers: 1;\nBlack Checkers: 2;\nWhite Checkers On Board: 3;\nBlack Checkers On Board: 3;": drawn + "b 1 2",
	boxes + "\nb 5 6": drawn + "b 5 6",
	strings.ReplaceAll(boxes+"w 1 1", "\n", "\r\n"): drawn + "w 1 1",

	"WWW.B.................BB,b,0,0,win,3,end,d6-d5":  drawn + "b",
	"WWW.B.................BB b 0 0 4\tstored: draw":  drawn + "b 0 0 4",
	"WWW.B.................BB b 0 0  3-3  Black wins": drawn + "b",
}

func TestReadsPastedPositions(t *testing.T) {
	var rules engine.Rules
	for text, lists := range pastedPositions {
		want, err := rules.ParsePosition(lists)
		if err != nil {
			t.Fatal(err)
		}
		checkReadBack(t, rules, want, text)
	}
}

func TestMalomCountsTenMenInLaskerMorris(t *testing.T) {
	p, err := engine.Rules{Lasker: true}.ParsePosition(malomBoard + "1,0,0,1,10,4,3,2,False,30,0,0,2,malom2")
	if err != nil || p.Hand != [2]uint8{0, 6} {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestRefusesDoubtfulPositions(t *testing.T) {
	for text, cause := range map[string]string{
		malomBoard + "1,0,0,1,3,2,3,2,False,5,0,malom2":      "36 fields",
		malomBoard + "1,0,0,1,3,2,4,2,False,5,0,0,2,malom2":  "count of White's men",
		malomBoard + "1,0,0,1,10,9,3,2,False,5,0,0,2,malom2": `placed "10"`,
		drawing:                    "below a diagram",
		drawing + "White to place": "below a diagram",
		drawing + "White to move: 5 in each hand":         "below a diagram",
		drawing + "White to move\nw 5 5":                  "follows",
		drawing + "w 5 5\nd5 d3":                          "follows",
		drawing + "........................ w 9 9":        "different men",
		strings.Replace(drawing, "B", "", 1) + "w 0 0":    "rank 6",
		strings.Replace(boxes, "7 W", "1 W", 1) + "w 0 0": "from 7 at the top",
		"White: a7 d7 g7\nBlack: d6 d1 g1":                "side to move",
		drawn + "Black to move White to move":             "follows",
		drawn + "Black to move; White in hand: 2":         "both hands",
		"MMMOEOOOOOOOOOOOOOOOOOEE0034":                    "count of Black's men",
		"120010001010021200021000 w 0 0":                  "the board has",
		strings.Replace(drawing, "B", "O", 1) + "w 0 0":   "the board has 'o'",
		drawing + "White Checkers: 0;\nBlack Checkers: 0;\nWhite Checkers On Board: 3;\nBlack Checkers On Board: 3;": "side to move",
		drawing + "WWW.B.................BB b 0 0\nBlack to move: draw.\n1... d6-d5":                                 "follows",
		"w:wa7,d7:bd1,g1:2":                 "GBGP",
		"WW..BB..................|W|2|2":    "--points " + outerFirst,
		"WWEEBBEEEEEEEEEEEEEEEEEE w 7 7":    "--points d7,g7,g4",
		"WW..BB.................. w 7 7 d5": "follows the hands",
	} {
		if p, err := (engine.Rules{}).ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, %v; want an error with %q", text, p, err, cause)
		}
	}
}

// A second blank takes a line past the quick reader of the usual form.
func TestTheUsualFormReadsLikeAnyOther(t *testing.T) {
	const usual = ".WW....B.B....B........W b 2 1"
	named, err := engine.ParseOrder(outerFirst)
	if err != nil {
		t.Fatal(err)
	}
	for at := range usual {
		for _, symbol := range "WBwb. 09:/x" {
			text := usual[:at] + string(symbol) + usual[at+1:]
			for _, order := range []engine.Order{{}, named} {
				got, err := engine.Rules{}.ParsePositionIn(order, text)
				want, wantErr := engine.Rules{}.ParsePositionIn(order, strings.Replace(text, " ", "  ", 1))
				if got != want || (err == nil) != (wantErr == nil) {
					t.Errorf("%q gives %v (%v), want %v (%v)", text, got, err, want, wantErr)
				}
			}
		}
	}
}

func FuzzParseNames(f *testing.F) {
	for _, text := range []string{"d2-b2-/xa4xg7", "wmd+no-flying+limit-40", "5-4-2-2"} {
		f.Add(text)
	}
	f.Add(outerFirst)
	f.Fuzz(func(t *testing.T, text string) {
		checkRewritten(t, engine.ParseMove, text)
		checkRewritten(t, engine.ParseRules, text)
		checkRewritten(t, engine.ParseSector, text)
		checkRewritten(t, engine.ParseOrder, text)
	})
}

// checkRewritten checks that a value which can be read is read back from its own text.
func checkRewritten[T interface {
	comparable
	String() string
}](t *testing.T, parse func(string) (T, error), text string) {
	if value, err := parse(text); err == nil {
		if again, err := parse(value.String()); err != nil || again != value {
			t.Errorf("%q gives %v, and that gives %v, %v", text, value, again, err)
		}
	}
}

func TestReadsBoardsInANamedOrder(t *testing.T) {
	order, err := engine.ParseOrder(strings.ToUpper(outerFirst))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"WW..BB.................. w 7 7", "WWEEBBEEEEEEEEEEEEEEEEEE w 7 7", "WW..BB../......../........ w 7 7",
		"WW..BB..................|W|2|2", "white a7 d7 black g1 d1 w 7 7", mfen + "WW..BB../......../........ w p p 7,7 - 0 4 -",
	} {
		if p, err := (engine.Rules{}).ParsePositionIn(order, text); err != nil || p.String() != "WW....................BB w 7 7" {
			t.Errorf("%s gives %v, %v", text, p, err)
		}
	}
	for text, cause := range map[string]string{outerFirst[3:]: "lacks a7", outerFirst + ",d6": "d6 is named twice", "d4": "not a point"} {
		if _, err := engine.ParseOrder(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v; want an error with %q", text, err, cause)
		}
	}
}
