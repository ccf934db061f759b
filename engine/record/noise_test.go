package record_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/engine/record"
)

const (
	numbered     = "1. d6 d2\n2. f4 b4\n3. f6 f2\n4. b6xf2 f2\n5. b2 e4\n"
	afterCapture = "position fen ********/OOO*@*@O/******** b p p 4 5 2 6 0 0 0 4"
)

// pastes all give the sample game, once.
var pastes = map[string]string{
	"names":          "Weiss: ab34\nSchwarz: Anna K [1650]\n" + numbered,
	"colours":        "1. White: d6 Black:d2 2. White f4 Black b4 3. W: f6 B: f2 4. b6xf2 f2 5. b2 e4 White resigns",
	"other names":    "Blanc : x\nAnna: d6\nBen 2: d2\nAnna: f4\nBen 2: b4\nAnna: f6 Ben 2: f2 b6xf2 f2 b2 e4",
	"colons":         strings.ReplaceAll(numbered, ".", ":"),
	"brackets":       strings.ReplaceAll(numbered, ".", ")"),
	"German":         "1. Weiß d6 Schwarz d2" + numbered[8:],
	"JSON comment":   `; "a":1` + "\n" + sample,
	"array":          `["` + strings.ReplaceAll(sample, " ", `", "`) + `"]`,
	"array, tall":    "[\n  '" + strings.ReplaceAll(sample, " ", "',\n  '") + "'\n]",
	"array, numbers": `[5, 20, 14, 11, 6, 21, "4x21", 21, 19, 13]`,
	"object":         `{"id": 1, "moves": "` + sample + `"}`,
	"wide":           "１．ｄ６　ｄ２、f4 b4（遅い）f6 f2【a1】b6xf2 f2 b2 e4",
	"glyph":          strings.Replace(sample, "x", "$14x", 1),
	"bracketed":      strings.Replace(sample, "xf2", " (xf2)", 1),
	"one semicolon":  strings.Replace(sample, " f6", "; f6", 1),
	"quoted tag":     `[Event "Cup [group \"A\"]"] [Site "C:\"]` + "\n" + sample,
	"command":        "position startpos moves " + sample,
	"log":            "[12:00:01] I/app(7): position startpos moves d6 d2\n[12:00:02] go\n[12:00:03] I/app(7): position startpos moves " + sample,
	"bug report":     "PiecesCount = 9\nMayFly = true\nNMoveRule = 50\n" + afterCapture + " moves f2 b2 e4\n" + numbered,
	"bare report":    afterCapture + "\n" + sample,
	"final position": sample + "\nFinal: white b2 b6 d6 f4 f6 black b4 d2 e4 f2 w 4 4",
	"history":        "........................ w 9 9\n....W................... b 8 9\n" + sample[3:],
	"spaced result":  "1. 5 20 2. 14 11 3. 6 21 4. 4x21 21 5. 19 13 1 - 0",
}

func TestReadsWhatPeoplePaste(t *testing.T) {
	for name, text := range pastes {
		if _, got := readAll(t, standard, text); !slices.Equal(got, []string{sample}) {
			t.Errorf("%s gives %q", name, got)
		}
	}
	for text, want := range map[string][]string{
		placing + "\nc4c5\n":                      {sliding},
		"Game 1\nd6 d2\nGame 2\na1 a4":            {"d6 d2", "a1 a4"},
		"Game 1: d6 d2\nGame 2: a1 a4":            {"d6 d2", "a1 a4"},
		"[\"d6\"]\n[\"a1\"]":                      {"d6", "a1"},
		afterCapture + " moves f2":                {"f2"},
		"FEN: " + afterCapture[13:] + "\n1... f2": {"f2"},
	} {
		if _, got := readAll(t, standard, text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

// doubts maps text that might be a move or a rule to part of its refusal.
var doubts = map[string]string{
	numbered + "\na1 wins":                      `"a1 wins" may be`,
	numbered + "Draw after a1":                  "may be a move or a remark",
	numbered + "6. a1 a4 wins":                  `"a4 wins" may be`,
	numbered + "Better: a1":                     `"Better:" does not name`,
	numbered + "5. a1":                          "the number 5 comes after",
	numbered + "3. a1":                          "the number 3 comes after",
	numbered + "Black: a1":                      "it is White's turn",
	numbered + "5c 6d":                          `"5c"`,
	numbered + "then a7/d7":                     `"then"`,
	numbered + "а1":                             `"а1"`, // in Cyrillic
	numbered + "a 1":                            `"a"`,
	numbered + "gl":                             `"gl"`,
	numbered + "[a1]":                           `"[" stands among`,
	"Opening: a1 a4\n" + numbered:               "a1 comes before move number 1",
	"From here: ***/@@ or OO******/@@******/ w": "is not a move",
	"1. d6 -- 2. f4":                            `"--" is not a move`,
	"1. d6\n2. f4 b4\n3. f6 f2":                 "missing before the number 2",
	"5 20 14 11":                                "--first-point",
	"1. 5 20\nthen 14 11":                       `"then"`,
	afterCapture + " moves f2\n1. a1 a4":        `do not lead to the "position" line`,
	`{"game": "d6"}`:                            "neither",
	"PiecesCount = 12\n" + numbered:             `PiecesCount to "12"`,
	numbered + "mayFly: false":                  "MayFly",
	numbered + "*\nHasDiagonalLines = true":     "HasDiagonalLines",
	"# setoption name May Fly value off\nd6":    "MayFly",
	"[OneTimeUseMill \"true\"]\nd6":             "OneTimeUseMill",
	"[Rules \"wmd\"]\nd6":                       `"wmd"`,
	"Variant: wmd\nd6":                          `"wmd"`,
	"Lasker Morris, round 2\nd6":                `"Lasker Morris"`,
	"Move=[Move:mover=1,from=24,to=4]":          "Ludii",
	"h1 d1 r0\nh2 a4 r0":                        "Lasker Morris",
	"w:wa7,d7:bd1,g1:2":                         "GBGP",
}

func TestRefusesWhatMightBeAMoveOrARule(t *testing.T) {
	for text, cause := range doubts {
		if _, got := readAll(t, standard, text); len(got) == 0 || !strings.Contains(got[len(got)-1], cause) {
			t.Errorf("%q gives %q; want an error with %q", text, got, cause)
		}
	}
}

func TestASettingHoldsUntilItIsChanged(t *testing.T) {
	_, got := readAll(t, standard, "MayFly = false\nd6 *\nd2 *\nMayFly = true\na1 *")
	if len(got) != 3 || !strings.Contains(got[0], "MayFly") || !strings.Contains(got[1], "MayFly") || got[2] != "a1" {
		t.Errorf("got %q", got)
	}
}

func TestWarnsOfSanmillsGamesOfTwelveMen(t *testing.T) {
	diagonal := engine.Rules{Board: engine.DiagonalBoard}
	for name, want := range map[string]string{"Twelve Men's Morris": "full board", "twelve_mens_morris": "full board", "Morabaraba": "closed again"} {
		games, got := readAll(t, diagonal, fmt.Sprintf("[Variant %q] d6", name))
		if len(games) != 1 || len(games[0].Warnings) != 1 || !strings.Contains(games[0].Warnings[0], want) {
			t.Fatalf("%s gives %q, without the warning", name, got)
		}
		own := games[0].PGN()
		if games, _ = readAll(t, diagonal, own); len(games) != 1 || games[0].Warnings != nil || strings.Contains(own, "Morabaraba") {
			t.Errorf("its own record is %q, which gives %+v", own, games)
		}
	}
}

// Harmless noise must leave the game as it is. The rest may also have it refused, but must never give another.
var (
	harmlessLines = []string{"", "Club night, round 2", "25.12.2026", "=====", "# a1", "{a1 was better}", "Sent from my phone", "SkillLevel = 3", "MayFly = true", "Anna K [1650]"}
	doubtfulLines = []string{"%v wins", "Better: %v", "Why not %v?", "White wins with %v", "%v, and a draw", "[%v]", "Best move: %v!"}

	harmlessSpellings = []func(string) string{
		strings.ToUpper,
		func(move string) string { return strings.Replace(move, "-", "", 1) },
		func(move string) string { return strings.Replace(move, "-", " -> ", 1) },
		func(move string) string { return strings.Replace(move, "x", " $1x", 1) },
		func(move string) string { return move + "?! （too slow）" },
		func(move string) string { return `"` + move + `",` },
	}
	doubtfulSpellings = []func(string) string{
		func(move string) string { return move[1:2] + move[:1] + move[2:] },
		func(move string) string { return move[:1] + " " + move[1:] },
		func(move string) string { return strings.Replace(move, "-", " to ", 1) },
		func(move string) string { return strings.Replace(move, "-", ":", 1) },
		func(move string) string { return "then " + move },
		func(move string) string { return "*" + move + "*" },
		func(move string) string { return "<" + move + ">" },
		func(move string) string { return move + ":" },
		func(move string) string { return move + "+" },
	}
)

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// withNoise writes the moves one or two to a line, and puts the doubtful noise, if any, at one ply.
func withNoise(random *rand.Rand, g *record.Game, doubtful int) string {
	var text strings.Builder
	perLine, numbers := 1+random.IntN(2), random.IntN(2) == 0
	for ply, m := range g.Moves() {
		if numbers && ply%2 == 0 {
			text.WriteString(g.Label(ply) + " ")
		}
		move, after := m.String(), " "
		if (ply+1)%perLine == 0 {
			after = "\n" + strings.Repeat(pick(random, harmlessLines)+"\n", random.IntN(6)/5)
		}
		switch next := g.Rules().Moves(g.PositionAt(ply + 1)); {
		case ply == doubtful && random.IntN(2) == 0 && len(next) > 0:
			after = "\n" + fmt.Sprintf(pick(random, doubtfulLines), pick(random, next)) + "\n"
		case ply == doubtful:
			move = pick(random, doubtfulSpellings)(move)
		case random.IntN(4) == 0:
			move = pick(random, harmlessSpellings)(move)
		}
		text.WriteString(move + after)
	}
	return text.String()
}

func TestNoMoveIsLostInNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 1))
	for range 1500 {
		g := randomOpening(t, random)
		// A move that is lost at the end leaves nothing illegal behind, so that is the hard case.
		for _, doubtful := range []int{-1, random.IntN(g.Plies()), g.Plies() - 1} {
			text := withNoise(random, g, doubtful)
			got, err := record.ReadOne(t.Context(), strings.NewReader(text), record.Options{})
			if err == nil && movesOf(got) != movesOf(g) || err != nil && (doubtful < 0 || errors.Is(err, record.ErrNoGame)) {
				_, outline := readAll(t, standard, text)
				t.Fatalf("%s\nis written\n%s\nwhich gives %q", movesOf(g), text, outline)
			}
		}
	}
}
