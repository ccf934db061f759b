package record_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/engine/record"
	"morris/internal/sanmill"
)

var (
	standard = engine.Rules{}
	wmd      = engine.Rules{SafeMills: true, DoubleCapture: true}
	lasker   = engine.Rules{Lasker: true}
	ruleSets = []engine.Rules{
		standard, wmd, {NoFlying: true, DrawLimit: 30}, {Board: engine.DiagonalBoard}, lasker,
		{Board: engine.DiagonalBoard, FullBoard: engine.Loses}, {DoubleCapture: true}, {NoProtection: true, FlyAt: 5, Blocked: engine.Draws, FullBoard: engine.Draws},
		{NoFlying: true, Blocked: engine.Passes, DrawLimit: 40},
	}
)

// readAll returns the games, and for each game its moves or else its fault.
func readAll(t testing.TB, rules engine.Rules, text string) (games []*record.Game, outline []string) {
	t.Helper()
	for g, err := range record.Read(t.Context(), strings.NewReader(text), record.Options{Rules: rules}) {
		switch {
		case errors.Is(err, record.ErrNoGame):
		case errors.As(err, new(*record.Error)):
			outline = append(outline, err.Error())
		case err != nil:
			t.Fatal(err)
		default:
			games, outline = append(games, g), append(outline, movesOf(g))
		}
	}
	return games, outline
}

func movesOf(g *record.Game) string { return strings.Trim(fmt.Sprint(g.Moves()), "[]") }

const sample = "d6 d2 f4 b4 f6 f2 b6xf2 f2 b2 e4"

const goldToken = "1\tPlace to d6\tPlace to d2\n2\tPlace to f4\tPlace to b4\n3\tPlace to f6\tPlace to f2\n" +
	"4\tPlace to b6, take f2\tPlace to f2\n5\tPlace to b2\tPlace to e4\n"

// spellings all give the sample game.
var spellings = map[string]string{
	"whole moves": sample,
	"split":       "d6 d2 f4 b4 f6 f2 b6 {mill} xf2 f2 b2 e4",
	"PGN": "[Result \"*\"]\r\n[Variant \"Nine Men's Morris\"]\r\n\r\n% skipped a1\r\n" +
		"1. d6 d2 2. f4 b4 3. f6 f2?! {allows\r\na mill} (3... b6 (3... a1) 4. a7) 4. b6xf2 $1 f2 ; a1 a4\r\n5. b2 e4 *\r\n",
	"PlayOK":             "[Site \"PlayOK\"]\n1. 5 20 2. 14 11 3.\n6 21 4. 4x21\n21\n5. 19 13 1-0\nTXT",
	"PlayOK, no tags":    "TXT\n1. 5 20 2. 14 11 3. 6 21 4. 4 x21 21 5.\n19 13",
	"GoldToken":          "GoldToken.com\nGame 1234567\n12 March 2024\n42\nMove\tWhite\tBlack\n" + goldToken + "Quick Jump\n1 2 3\nroom a1 [help]",
	"GoldToken, one row": strings.ReplaceAll(goldToken, "\n", "   "),
	"GoldToken, cells":   strings.ReplaceAll(goldToken, "\t", "\n"),
	"columns":            " 1.    d6    d2\n 2.    f4    b4\n 3.    f6    f2\n 4.    b6xf2    f2\n 5.    b2    e4\nWhite resign\n",
	"tight":              "1.d6 1...d2 2.f4 b4 3.f6 f2 4.b6-/xf2! f2 5.b2 5. - e4.",
	"plies numbered":     "1. d6 2. d2 3. f4 4. b4 5. f6 6. f2 7. b6 xf2 8. f2 9. b2 10. e4",
	"steps numbered":     "1. d6 2. d2 3. f4 4. b4 5. f6 6. f2 7. b6 8. xf2 9. f2 10. b2 11. e4",
	"capitals":           strings.ToUpper(sample),
	"commas":             strings.ReplaceAll(sample, " ", ", "),
	"semicolons":         strings.ReplaceAll(sample, " ", "; "),
	"spreadsheet":        "Move;White;Black\n" + strings.Replace(strings.ReplaceAll(goldToken, "\t", ";"), ";Place to e4", "\n5;e4", 1),
	"a move a line":      strings.ReplaceAll(sample, " ", "\n"),
	"double spaced":      "d6 d2 f4\n\nb4 f6 f2\n\nb6xf2 f2\n\nb2 e4\n\n",
	"titles":             "\uFEFFClub night (round 2), North - South 1-0\n25.12.2026\n=====\n# a1\n\nMoves: " + sample + "\nSent from my phone",
	"word processor":     "[Variant “Nine Men’s Morris”]\n1.\u00A0d6 1… d2 2. f4 b4 3. f6 f2 4. b6×f2 f2 5. b2 e4 ½–½",
	"obsolete":           "(2,1) (2,5) (2,3) (2,7) (2,2) (2,4) (2,8) -(2,4) (2,4) (2,6) (1,3)",
	"spaced tags":        "[White \"A\"]\n\n[Black \"B\"]\n\n[Variant \"CUSTOM\"]\n\n" + sample,
}

func TestEverySpellingGivesTheSameGame(t *testing.T) {
	want, err := standard.ParsePosition("white b2 b6 d6 f4 f6 black b4 d2 e4 f2 w 4 4")
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range spellings {
		if _, got := readAll(t, standard, text); !slices.Equal(got, []string{sample}) {
			t.Errorf("%s gives %q", name, got)
		}
		if got, err := record.ParseMoves(text, record.Options{}); err != nil || got.Position() != want {
			t.Errorf("%s leads to %v, %v", name, got, err)
		}
	}
}

const (
	placing = "d6 f4 d2 b4 g4 d7 a4 d1 e4 d5 c4 d3 f6 b6 b2 f2 g7 g1"
	sliding = placing + " c4-c5"
	flying  = `[FEN "********/*@*@@***/*O@OOO*@ b m p 4 0 5 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"]` + "\n"
)

func TestSpellingsOfASlide(t *testing.T) {
	for _, slide := range []string{"c4 -> c5", "c4–c5", "C4 - C5", "(1,7)->(1,8)"} {
		if _, got := readAll(t, standard, placing+" "+slide); !slices.Equal(got, []string{sliding}) {
			t.Errorf("%s gives %q", slide, got)
		}
	}
}

func TestFindsWhereGamesEnd(t *testing.T) {
	for _, c := range []struct {
		text string
		want []string
	}{
		{"", nil},
		{"Nothing but a title\n", nil},
		{"1. 1 2 2. 10 3", []string{"a7 d7 a4 g7"}},
		{"d6 d2 f4 b4 f6 f2 b6", []string{"d6 d2 f4 b4 f6 f2 b6"}},
		{flying + "17. - a7-d7 18. a1-a4", []string{"a7-d7 a1-a4"}},
		{"[Round \"1\"]\n\n1. d6 d2\n\n[Round \"2\"]\n\n[Round \"3\"]\n1. a1", []string{"d6 d2", "", "a1"}},
		{"d6 d2 1-0 a1 a4 0-1 {over}", []string{"d6 d2", "a1 a4"}},
		{"Game 1\n1. d6 d2\nGame 2\n1. a1\n1. 5 20", []string{"d6 d2", "a1", "d6 d2"}},
		{"1. 5 20\n1. a1 a4", []string{"d6 d2", "a1 a4"}},
		{"d6 d2 f4\n\nd6 f4", []string{"d6 d2 f4", "d6 f4"}},
		{"d6 d2\n" + sliding + "\n" + sliding + "\na1 a4 a7", []string{"d6 d2", sliding, sliding, "a1 a4 a7"}},
		{goldToken + "Quick Jump\nmore\n" + goldToken + goldToken, []string{sample, sample, sample}},
	} {
		if _, got := readAll(t, standard, c.text); !slices.Equal(got, c.want) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
}

// faults maps a bad game to part of its error.
var faults = map[string]string{
	"1. d6 d2\n2. f4 d6 3. a1":              "game 1, line 2: Black's move 2: d6 is illegal: d6 is occupied",
	"d6 d2 f4 b4 f6 f2 b6 a1":               "White's move 4: a1 is illegal: White has closed a mill",
	"d6 d2 f4 b4 f6 f2 b6xb4xd2":            "two captures in one move are not allowed",
	"d6 d2xd6":                              "no mill was closed",
	"d6 p":                                  "a pass is not allowed under the standard rules",
	"d6 d2\nd4":                             `line 2: White's move 2: "d4" is not a move`,
	"1 d6 d2\n2 Place to d4":                `"d4" is not a move`,
	"d6 d2\ndd6\n":                          `"dd6" is not a move`,
	"d6 d2 f4\nd6 f4":                       "d6 is occupied",
	"The d6 opening\nd6 d2":                 `"The" is not a move`,
	"1. d6 20":                              `"20" is neither`,
	"1. 5 d2":                               "PlayOK's numbers",
	"1. 5 25":                               "from 1 to 24",
	"1. 5 20 2.\n14 l1":                     `"l1" is not a move`,
	"1. 5 20 2.\n14 oops 11":                `"oops" is not a move`,
	"1. d6 d2 3. f4 b4":                     "missing between the numbers 1 and 3",
	"1. d6 d2 2. f4 3. f6 f2":               "missing between the numbers 2 and 3",
	"5. d6 d2":                              "start at number 5",
	"5. 5 20":                               "start at number 5",
	"d6 {never closed\nd2":                  "starts on line 1",
	"d6 (d5 d2":                             `has no ")"`,
	"d6 ) d2":                               "closes no variation",
	"[FEN broken]\nd6":                      "is not a tag",
	"[FEN \"*/*/* w\"]\nd6":                 "cannot read the position",
	flying + "17. - a7-a1":                  "Black's move 17",
	"[Variant \"Lasker Morris\"]\nd6":       `"Lasker Morris"`,
	"[Variant \"twelve_mens_morris\"]\nd6":  `"twelve_mens_morris"`,
	"[FEN \"?\"]\n[Variant \"Morabaraba\"]": `"Morabaraba"`,
	"[Variant \"wmd\"]\nd6":                 `"wmd", but the database's are standard`,
}

func TestReportsAFaultAndGoesOn(t *testing.T) {
	for text, cause := range faults {
		_, got := readAll(t, standard, text+"\n\n[FEN \"........................ w 9 9\"]\n"+sample)
		if len(got) != 2 || !strings.Contains(got[0], cause) || got[1] != sample {
			t.Errorf("%q gives %q; want an error with %q, and then the next game", text, got, cause)
		}
	}
	_, got := readAll(t, standard, sliding+"\n"+placing+" a1-a4 c4-c5\n"+sliding)
	if len(got) != 3 || got[0] != sliding || !strings.HasPrefix(got[1], "game 2, line 2: White's move 10") || got[2] != sliding {
		t.Errorf("a game a line gives %q", got)
	}
}

func TestRulesInForce(t *testing.T) {
	const double = "d7 b6 g7 d6 a4 c3 a1 e3 a7xb6xd6"
	if _, got := readAll(t, wmd, strings.ReplaceAll(double, "x", " x")); !slices.Equal(got, []string{double}) {
		t.Errorf("two captures give %q", got)
	}
	const tagged = "[Variant \"standard_9mm\"] d6"
	if games, got := readAll(t, wmd, tagged); len(games) != 0 {
		t.Errorf("a standard game under other rules gives %q", got)
	}
	limited := engine.Rules{DrawLimit: 50}
	if games, got := readAll(t, limited, tagged); len(games) != 1 || games[0].Position().Counter != 1 {
		t.Errorf("a standard game under a limit gives %q", got)
	}
}

func TestSlidesAmongPlacements(t *testing.T) {
	const game = "d6 d2 d6-d7 d2-f2 a7 f4 g4 f6xg4 g4 b2 g4-g7xb2"
	for _, text := range []string{
		`[Variant "Lasker Morris"] ` + game,
		`[Variant "lasker_morris"] ` + strings.ReplaceAll(game, "x", " x"),
		"Lasker Morris, round 2\n" + strings.ReplaceAll(game, " ", "\n\n"),
		"PiecesCount = 10\nMayMoveInPlacingPhase = true\n" + strings.ReplaceAll(game, "-", ""),
		"position startpos moves " + game,
		"1. 5 20 2. 5-2 20-21 3. 1 14 4. 15 6x15 5. 15 19 6. 15-3x19 1-0",
		"1 Place to d6 Place to d2\n2 d6 -> d7 d2 -> f2\n3 Place to a7 Place to f4\n4 Place to g4 Place to f6, take g4\n5 Place to g4 Place to b2\n6 g4 -> g7, take b2",
	} {
		if _, got := readAll(t, lasker, text); !slices.Equal(got, []string{game}) {
			t.Errorf("%q gives %q", text, got)
		}
	}
	for text, want := range map[string][]string{
		game + "\n\n" + game:       {game, game},
		game + " *\n" + game:       {game, game},
		"d6 d2\n\nd6-d7 a1":        {"d6 d2 d6-d7 a1"},
		"1. 0 23 2. 0-1 22 0-1":    {"a7 g1 a7-d7 d1"},
		"1. 0 23 2. 0-1 *":         {"a7 g1 a7-d7"},
		"1. 0 23 0-1\n1. 4 19 1-0": {"a7 g1", "d6 d2"},
	} {
		if _, got := readAll(t, lasker, text); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
	for _, other := range []string{`[Variant "Nine Men's Morris"]`, "MayMoveInPlacingPhase = false", "PiecesCount = 9"} {
		if _, err := record.ReadOne(t.Context(), strings.NewReader(other+"\nd6"), record.Options{Rules: lasker}); !errors.Is(err, sanmill.ErrOtherRules) {
			t.Errorf("%s gives %v", other, err)
		}
	}
	if text := gameFrom(t, lasker, lasker.Start()).PGN(); !strings.Contains(text, `[Variant "Lasker Morris"]`) || strings.Contains(text, "FEN") {
		t.Errorf("a new game is written %q", text)
	}
}

func TestParseMoves(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "........................ w 9 9",
		"5 20":                 "....W..............B.... w 8 8",
		"d6 d2 f4 b4 f6 f2 b6": "...WWW....B..W.....BB... w 5 6 x",
		"d6 d6":                "Black's move 1: d6 is illegal",
		"nonsense":             `White's move 1: "nonsense" is not a move`,
		"some\nnonsense":       "no game found",
		"d6 1-0 d2":            "there is more than one game",
	} {
		g, err := record.ParseMoves(text, record.Options{})
		got := fmt.Sprint(err)
		if err == nil {
			got = g.Position().String()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestErrorsCanBeToldApart(t *testing.T) {
	kinds := []error{record.ErrNoGame, sanmill.ErrOtherRules, record.ErrTooLong, engine.ErrIllegalMove}
	for i, text := range []string{"A title", `[Variant "wmd"]`, strings.Repeat("d", 2<<20), "d6 d6"} {
		_, err := record.ReadOne(t.Context(), strings.NewReader(text), record.Options{})
		for k, kind := range kinds {
			if errors.Is(err, kind) != (k == i) {
				t.Errorf("%.20q gives %v, for which errors.Is(%v) is wrong", text, err, kind)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := record.ReadOne(ctx, strings.NewReader(sample), record.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled read gives %v", err)
	}
}

func TestKeepsNotes(t *testing.T) {
	const text = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" \\ C"]
[Black "?"]
[Result "1-0"]
[Variant "Nine Men's Morris"]

{Before} 1. d6!? $14 {[%clk 0:05:00] <b>} (1. a1 {or} ( 1. a4 )) 1... d2 1-0

`
	games, _ := readAll(t, standard, text)
	if len(games) != 1 || games[0].Tag("white") != `A "B" \ C` || games[0].Tag("Black")+games[0].Tag("Date") != "" || games[0].PGN() != text {
		t.Errorf("got %+v", games)
	}
}

func gameFrom(t testing.TB, rules engine.Rules, start engine.Position) *record.Game {
	g, err := engine.NewGame(rules, start)
	if err != nil {
		t.Fatal(err)
	}
	return &record.Game{Game: *g}
}

func randomGame(t testing.TB, rules engine.Rules, random *rand.Rand) *record.Game {
	start := rules.Start()
	start.Hand[random.IntN(2)] -= uint8(random.IntN(2) * random.IntN(7))
	g, skipped := gameFrom(t, rules, start), random.IntN(2)*random.IntN(30)
	for step := range 120 {
		moves := rules.Moves(g.Position())
		if len(moves) == 0 {
			break
		}
		if err := g.Play(rules.Steps(g.Position(), moves[random.IntN(len(moves))])[0]); err != nil {
			t.Fatal(err)
		}
		if step+1 == skipped {
			g = gameFrom(t, rules, g.Position())
		}
	}
	return g
}

func checkReadBack(t *testing.T, rules engine.Rules, games []*record.Game) {
	t.Helper()
	var text strings.Builder
	for _, g := range games {
		text.WriteString(g.PGN())
	}
	again, outline := readAll(t, rules, text.String())
	if len(again) != len(games) {
		t.Fatalf("%d games are written as %q, which gives %q", len(games), &text, outline)
	}
	for i, g := range games {
		if again[i].PositionAt(0) != g.PositionAt(0) || again[i].Position() != g.Position() || movesOf(again[i]) != movesOf(g) {
			t.Fatalf("%q gives %q", g.PGN(), outline[i])
		}
	}
}

func TestReadsBackWhatItWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range ruleSets {
		games := make([]*record.Game, 200)
		for i := range games {
			games[i] = randomGame(t, rules, random)
		}
		checkReadBack(t, rules, games)
	}
}

func FuzzReader(f *testing.F) {
	for _, text := range spellings {
		f.Add(text, uint8(0))
	}
	for _, text := range pastes {
		f.Add(text, uint8(0))
	}
	for text := range doubts {
		f.Add(text, uint8(0))
	}
	for text := range faults {
		f.Add(text, uint8(len(text)))
	}
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		if strings.Contains(text[:min(2, len(text))], "\x00") || strings.HasPrefix(text, "\xFF") || strings.HasPrefix(text, "\xFE") {
			text += text[:len(text)%2] // UTF-16 comes in pairs of bytes
		}
		rules := ruleSets[int(which)%len(ruleSets)]
		games, _ := readAll(t, rules, text)
		checkReadBack(t, rules, games)
	})
}

func BenchmarkReader(b *testing.B) {
	text := randomGame(b, standard, rand.New(rand.NewPCG(1, 2))).PGN()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		readAll(b, standard, text)
	}
}
