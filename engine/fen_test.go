package engine_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"morris/engine"
)

const mfen = "MFEN/1.0 mill24-state-v1 "

// foreignPositions pairs FENs from Sanmill's records, and MFENs, with the same positions as lists.
var foreignPositions = []struct{ text, want string }{
	{"********/********/******** w p p 0 9 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes", "white black w 9 9"},
	{"********/@*O@O*@O/**@O@*O* w p p 5 4 5 4 0 0 -1 -1 -1 -1 0 0 6 ids:nodes", "white a4 b6 d2 f4 g1 black b4 d1 d6 f2 g4 w 4 4"},
	{"********/@*@@OOOO/******** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes", "white b2 b4 b6 d2 black d6 f2 f4 w 5 6 x"},
	{"********/@*@@OOOO/******** w p r 4 5 3 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes z:new", "white b2 b4 b6 d2 black d6 f2 f4 w 5 6 x"},
	{"***O****/OO@*@*@@/@OOO@*O* w m s 7 0 6 0 0 0 -1 -1 -1 -1 0 3 15 ids:nodes", "white a4 d6 e3 f6 g1 g4 g7 black b4 b6 d1 d2 d7 f4 w 0 0 3"},
	{"********/*@*@@***/*O@OOO*@_b_m_p_4_0_5_0_0_0_-1_-1_-1_-1_0_0_1_ids:nodes", "white a1 d1 g1 g7 black a7 d2 f2 f6 g4 b"},
	{"******@*/******@O/****O*@O b p r 3 6 3 6 0 1 0 0 0 0 1077952512 0 1", "white a7 b6 d1 black a4 b4 c4 b 6 6 x"},
	{"****@*OO/@*@**OO*/*@**O@O@ w m r 6 0 6 0 1 0 0 0 0 0 18446744073709551615 0 1", "white a4 b2 b4 c4 c5 d1 black a1 a7 d3 d6 f4 g7 w x"},
	{` "****OO@@/OO@OOOOO/******** B M S 9 0 3 0 0 0 0 0 0 0 0 0 1" `, "white b2 b4 b6 c3 d2 d3 d6 f2 f6 black c4 c5 f4 b"},
	{"****@O*O/@***@*O*/****@*** w p p 3 5 4 5 0 0 0 5", "white b4 c3 c5 black d1 d2 d3 d6 w 5 5"},
	{"O*O@O*O@/@*@***@O/O@O@O@O* b m s 9 0 8 0 0 8 23", "white a4 b6 c4 d1 d3 d5 d7 e4 g4 black a1 b4 c5 d6 e3 f4 g1 g7 b 0 0 8"},
	{"******@*/******@O/****O*@O b p r 3 6 3 6 1 0 1", "white a7 b6 d1 black a4 b4 c4 b 6 6 x"},
	{"********/**@*****/OO**@**O w o ? 3 0 2 0 0 0 0 0 0 0 0 0 30", "white a7 d7 g7 black d1 f4 b"},
	{mfen + "W......./......../........ b p p 8,9 - 0 1 -", "white a7 black b 8 9"},
	{mfen + "BBB...../......../W....... b p r 6,6 b:mill:b:w:1:010000:w 0 6 -", "white c5 black a7 d7 g7 b 6 6 x"},
	{mfen + "W.W...../BBB..B../.......W w m m 0,0 - 0 24 -", "white a7 c4 g7 black b6 d2 d6 f6 w"},
	{mfen + ".WWW..../B.B....W/.B...B.. w m m 0,0 - 7 24 -", "white b4 d7 g4 g7 black b6 d3 d5 f6 w 0 0 7"},
	{mfen + "WWW..B../...B..../........ - o o 0,0 - 0 23 w:fewer-than-minimum", "white a7 d7 g7 black d1 f4 b"},
	{mfen + "W.W...../BBB..B../.......W - o o 0,0 - 0 25 w:resignation", "white a7 c4 g7 black b6 d2 d6 f6 b"},
	{mfen + "BBB...../......../W....... b p r 8,6 b:mill:b:w:1:010000:w 0 4 -", "white c5 black a7 d7 g7 b 8 6 x"},
	{mfen + "W......./......../........ - o o 4,4 - 0 1 w:resignation", "white a7 black b 4 4"},
	{"********/OO@@*@*O/******** w p r 3 6 3 6 1 0 -1 -1 -1 -1 0 0 1 ids:nodes", "white b6 d6 f6 black b2 f2 f4 w 6 6 x"},
}

func TestReadsFENAndMFEN(t *testing.T) {
	var rules engine.Rules
	for _, c := range foreignPositions {
		want, err := rules.ParsePosition(c.want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := rules.ParsePosition(c.text); err != nil || got != want {
			t.Errorf("%s gives %v, %v; want %v", c.text, got, err, want)
		}
	}
}

func TestWritesFENAndMFENAsOthersDo(t *testing.T) {
	var rules engine.Rules
	for _, i := range []int{0, 1, 2, 13, 14} {
		text := foreignPositions[i].text
		p, err := rules.ParsePosition(text)
		if err != nil || rules.FEN(p) != text && rules.MFEN(p) != text {
			t.Errorf("%s comes back as %s and %s (%v)", text, rules.FEN(p), rules.MFEN(p), err)
		}
	}
}

func TestThePhaseIsTheMoversOwn(t *testing.T) {
	rules := engine.Rules{Lasker: true}
	for state, want := range map[string][2]string{"w 2 0": {" w p p ", " w p p "}, "b 2 0": {" b m s ", " b m m "}} {
		p, err := rules.ParsePosition("white a7 d7 black b6 d6 f4 " + state)
		if err != nil || !strings.Contains(rules.FEN(p), want[0]) || !strings.Contains(rules.MFEN(p), want[1]) {
			t.Errorf("%s is written %s and %s (%v)", state, rules.FEN(p), rules.MFEN(p), err)
		}
	}
}

func TestRefusesBadFENAndMFEN(t *testing.T) {
	const empty, tail = "********/********/********", " 0 0 0 0 0 0 1"
	for text, cause := range map[string]string{
		"*OOOOOOO/*@O@@OOO/OO@@@@@O b p p 14 -6 8 -4 0 0 17": `White's hand is "-6"`,
		"O*******/********/******** b p p 2 8 0 9 0 0 1":     `count of White's men on the board is "2"`,
		"O*******/********/******** w p p 1 12 0 9 0 0 1":    "at most 12",
		"X*******/********/******** w p p 0 9 0 9 0 0 1":     "other rules",
		"********/********/******* w p p 0 9 0 9 0 0 1":      "three groups of 8",
		empty + " w p p 0 9 0 9":                             "8 fields",
		empty + " w z p 0 9 0 9 0 0 1":                       "phase",
		empty + " w p p 0 9 0 9 0 -1 1":                      "counter",
		empty + " w p p 0 9 0 9 0 0 x":                       "field 11",
		empty + " w p r 0 8 0 9 0 0 1":                       "no mill",
		empty + " w p p 0 9 0 9 -1 0" + tail:                 "other rules",
		empty + " w p p 0 9 0 9 0 1" + tail:                  "not to move",
		empty + " w p p 0 9 0 9 0 0" + tail + " c:w-1":       "other rules",
		empty + " w p p 0 9 0 9 0 0" + tail + " moves d6":    "follows",

		"MFEN/2.0 mill24-state-v1 W......./......../........ b p p 8,9 - 0 1 -":    "unknown version",
		mfen + "W......./......../........ b p p 8,9 - 0 1":                        "10 of its 11",
		mfen + "W......./......../........ b p p 8,9 - 0 1 - lm=a7":                "other rules",
		mfen + "w......./......../........ b p p 8,9 - 0 1 -":                      "other rules",
		mfen + "W......./......../........ b p r 8,9 - 0 1 -":                      "do not go with",
		mfen + "BBB...../......../W....... b p r 6,6 b:mill:b:w:1:000001:w 0 6 -":  "010000",
		mfen + "W.W...../BBB..B../.......W - o o 0,0 - 0 25 b:fewer-than-minimum":  "not that of its board",
		mfen + "W.W...../BBB..B../.......W - o o 0,0 - 0 25 d:an-unheard-of-cause": "not that of its board",
	} {
		if p, err := (engine.Rules{}).ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v, %v; want an error with %q", text, p, err, cause)
		}
	}
}

var notationRules = []engine.Rules{
	{}, {NoFlying: true}, {DrawLimit: 15}, {SafeMills: true, DoubleCapture: true, DrawLimit: 100}, {Board: engine.DiagonalBoard},
	{Lasker: true}, {Lasker: true, DoubleCapture: true, DrawLimit: 9},
}

func checkReadBack(t *testing.T, rules engine.Rules, p engine.Position, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got, err := rules.ParsePosition(text); err != nil || got != p {
			t.Fatalf("%v under %v is written %q, which gives %v, %v", p, rules, text, got, err)
		}
	}
}

func TestEveryFormIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, rules := range notationRules {
		for game := range 30 {
			p := rules.Start()
			p.Hand[game%2] -= uint8(game % 3 * random.IntN(4))
			for ply := 0; ply < 150 && rules.Status(p) == engine.InPlay; ply++ {
				moves := rules.Moves(p)
				for _, step := range rules.Steps(p, moves[random.IntN(len(moves))]) {
					var err error
					if p, err = rules.Play(p, step); err != nil {
						t.Fatal(err)
					}
					checkReadBack(t, rules, p, p.String(), rules.FEN(p), rules.MFEN(p), rules.Board.Diagram(p)+p.String())
				}
			}
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	for i, c := range foreignPositions {
		f.Add(c.text, uint8(i))
		f.Add(c.want, uint8(i))
	}
	for text := range pastedPositions {
		f.Add(text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		rules := notationRules[int(which)%len(notationRules)]
		p, err := rules.ParsePosition(text)
		if err != nil {
			return
		}
		checkReadBack(t, rules, p, p.String(), rules.FEN(p), rules.MFEN(p))
		for _, m := range rules.Moves(p) {
			if _, err := rules.Play(p, m); err != nil {
				t.Fatalf("%v: %v", p, err)
			}
		}
	})
}
