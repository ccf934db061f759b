package record_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/engine/record"
)

func TestAPassInEveryForm(t *testing.T) {
	// White is shut in, in the corners.
	const start, moves = "white a7 g7 a1 g1 black d7 a4 g4 d1 b6 w", "pass b6-d6 pass d6-f6"
	passing := engine.Rules{Blocked: engine.Passes}
	from, err := passing.ParsePosition(start)
	if err != nil {
		t.Fatal(err)
	}
	played, err := record.ParseMoves(moves, record.Options{Rules: passing, Start: from})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		moves, strings.ToUpper(moves), strings.ReplaceAll(moves, " ", "\n"), "p b6-d6 p d6-f6", "1. pass b6-d6 2. pass! d6-f6",
		"1. pass 4-5\n2. pass 5-6", "1;pass;b6-d6\n2;pass;d6-f6", "1) pass b6-d6\n2) pass d6-f6", "1\tPass\tb6 -> d6\n2\tPass\td6 -> f6",
		"White: pass\nBlack: b6-d6\nWhite: pass Black: d6-f6", `["pass", "b6-d6", "pass", "d6-f6"]`, "PASS\nMOVE;B6;D6\nPASS\nMOVE;D6;F6",
		"pass\n(2,8)->(2,1)\npass\n(2,1)->(2,2)", fmt.Sprint(played.PositionAt(1), "\n", played.PositionAt(2), "\n", played.PositionAt(3), "\n", played.Position()),
		"b6-d6 d6-f6",
	} {
		if _, got := readAll(t, passing, start+"\n"+text); !slices.Equal(got, []string{moves}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for _, text := range []string{played.PGN(), "position fen " + passing.FEN(from) + " moves " + moves, fmt.Sprintf(`{"start": %q, "moves": %q}`, start, moves)} {
		if _, got := readAll(t, passing, text); !slices.Equal(got, []string{moves}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	if g, err := record.ParseMoves("pass 4-5 pass 5-6", record.Options{Rules: passing, Start: from}); err != nil || movesOf(g) != moves {
		t.Errorf("numbered points give %v", err)
	}
	for rules, cause := range map[engine.Rules]string{standard: "a pass is not allowed under the standard rules", passing: "has a move, and so may not pass"} {
		for _, text := range []string{"d6 pass", "d6\nPass", "1. 5 pass", "1;d6;pass", `["d6", "pass"]`} {
			if _, got := readAll(t, rules, text); len(got) != 1 || !strings.Contains(got[0], cause) {
				t.Errorf("%v: %q gives %q", rules, text, got)
			}
		}
	}
}

func TestHeadersLeadToTheirRules(t *testing.T) {
	for header, name := range map[string]string{
		`[Variant "Twelve Men's Morris"]`:                                "twelve",
		"PiecesCount = 12\nHasDiagonalLines = true\nBoardFullAction = 0": "twelve",
		"BoardFullAction = 4\nHasDiagonalLines = true":                   "morabaraba",
		"MayRemoveFromMillsAlways = true":                                "standard+no-protection",
		"FlyPieceCount = 4":                                              "standard+fly-at-4",
		"StalemateAction = 1":                                            "standard+blocked-passes",
		"IsLoseButNotChangeSideWhenNoWay = false":                        "standard+blocked-passes",
		"StalemateAction = 4":                                            "standard+blocked-draws",
		"MayRemoveMultiple = true":                                       "wmd-2009",
		"WMD-2009 rules":                                                 "wmd-2009",
		"Variant: lasker+fly-at-5+blocked-draws":                         "lasker+fly-at-5+blocked-draws",
	} {
		rules, err := engine.ParseRules(name)
		if games, got := readAll(t, rules, header+"\nd6"); err != nil || len(games) != 1 || games[0].Warnings != nil {
			t.Errorf("%q under %s gives %q, %v", header, name, got, err)
		}
		if games, _ := readAll(t, standard, header+"\nd6"); games != nil {
			t.Errorf("%q is read under the standard rules", header)
		}
	}
	if _, got := readAll(t, standard, "r2 s100 t00\n(2,1)"); !strings.Contains(got[0], "--rules twelve") {
		t.Errorf("the refusal is %q", got)
	}
	for men, read := range map[int]bool{9: false, 12: true} {
		if _, err := record.ReadOne(t.Context(), strings.NewReader("PiecesCount = 12\nd6"), record.Options{Start: engine.Start(men)}); (err == nil) != read {
			t.Errorf("with %d men, a record of twelve gives %v", men, err)
		}
	}
}
