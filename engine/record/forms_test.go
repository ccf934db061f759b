package record_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"morris/engine"
	"morris/engine/record"
)

// The writers in this file state each form afresh, from the manual.

var (
	inReadingOrder = strings.Fields("a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1")
	inRings        = strings.Fields("d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7")
	inMalomsOrder  = strings.Fields("a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3")
)

// eachMove writes the moves of a game, with a separator between them.
func eachMove(g *record.Game, separator string, write func(ply int, move string) string) string {
	var parts []string
	for ply, m := range g.Moves() {
		parts = append(parts, write(ply, m.String()))
	}
	return strings.Join(parts, separator)
}

func inRows(g *record.Game, number string, write func(ply int, move string) string) string {
	return eachMove(g, "", func(ply int, move string) string {
		if ply%2 == 0 {
			return fmt.Sprintf(number, ply/2+1) + write(ply, move)
		}
		return "\t" + write(ply, move) + "\n"
	})
}

func asItIs(_ int, move string) string { return move }

func inSteps(g *record.Game, first int, clock string) string {
	return eachMove(g, "\n", func(_ int, move string) string {
		return pointName.ReplaceAllStringFunc(strings.NewReplacer("-", "->", "x", clock+"\n-").Replace(move), func(name string) string {
			return fmt.Sprintf("(%d,%d)", first+slices.Index(inRings, name)/8, first+slices.Index(inRings, name)%8)
		}) + clock
	})
}

var gameForms = map[string]func(*record.Game) string{
	"PGN":           (*record.Game).PGN,
	"one line":      movesOf,
	"a move a line": func(g *record.Game) string { return eachMove(g, "\n", asItIs) },
	"rows":          func(g *record.Game) string { return inRows(g, "%2d.  ", asItIs) },
	"semicolons":    func(g *record.Game) string { return strings.ReplaceAll(inRows(g, "%d;", asItIs), "\t", ";") },
	"sides": func(g *record.Game) string {
		return inRows(g, "%d. ", func(ply int, move string) string { return fmt.Sprint(engine.Color(ply%2), ": ", move) })
	},
	"sides alone": func(g *record.Game) string {
		return eachMove(g, "\n", func(ply int, move string) string { return []string{"Weiß: ", "Schwarz: "}[ply%2] + move })
	},
	"PlayOK": func(g *record.Game) string {
		return inRows(g, "%d. ", func(_ int, move string) string {
			return pointName.ReplaceAllStringFunc(move, func(name string) string { return fmt.Sprint(1 + slices.Index(inReadingOrder, name)) })
		})
	},
	"GoldToken": func(g *record.Game) string {
		return "GoldToken.com\nRules | Help | Your turn to move\n" + inRows(g, "%d\t", func(_ int, move string) string {
			return map[bool]string{false: "Place to "}[strings.Contains(move, "-")] + strings.NewReplacer("-", " -> ", "x", ", take ").Replace(move)
		})
	},
	"array":  func(g *record.Game) string { return `["` + eachMove(g, `", "`, asItIs) + `"]` },
	"object": func(g *record.Game) string { return `{"moves": ["` + eachMove(g, `", "`, asItIs) + `"]}` },
	"command": func(g *record.Game) string {
		return "position startpos moves " + strings.ReplaceAll(movesOf(g), "x", " x")
	},
	"NineChess":         func(g *record.Game) string { return "t10r3s100\n" + inSteps(g, 0, "") + "\n-1" },
	"the old NineChess": func(g *record.Game) string { return "r4 s000 t00\n" + inSteps(g, 1, " 00:03.500") },
	"Sanmill's desktop": func(g *record.Game) string { return "r1 s100 t00\n" + inSteps(g, 1, "") + "\nPlayer2 give up!" },
	"CodinGame": func(g *record.Game) string {
		return eachMove(g, "\n", func(_ int, move string) string {
			return map[bool]string{false: "PLACE", true: "MOVE"}[strings.Contains(move, "-")] + map[bool]string{true: "&TAKE"}[strings.Contains(move, "x")] +
				";" + strings.ToUpper(strings.NewReplacer("-", ";", "x", ";").Replace(move))
		})
	},
	"Malom's history": func(g *record.Game) string {
		return asMalom(g.PositionAt(0)) + eachMove(g, "", func(ply int, _ string) string { return "\n" + asMalom(g.PositionAt(ply+1)) })
	},
	"a row of NNMM": func(g *record.Game) string {
		before := g.PositionAt(g.Plies() - 1)
		if asNNMM(before) == "" {
			return ""
		}
		return asNNMM(before) + "-" + strings.NewReplacer("-", "", "x", "").Replace(g.Move(g.Plies()-1).String())
	},
}

func asMalom(p engine.Position) string {
	var text strings.Builder
	for _, name := range inMalomsOrder {
		text.WriteString(map[byte]string{'.': "-1,", 'W': "0,", 'B': "1,"}[p.String()[slices.Index(inReadingOrder, name)]])
	}
	return text.String() + fmt.Sprintf("%d,0,0,1,%d,%d,%d,%d,False,0,0,0,2,malom2", int(p.Turn), 9-p.Hand[0], 9-p.Hand[1], p.Men[0].Len(), p.Men[1].Len())
}

// asNNMM returns "" where the hands do not show that Black is to move.
func asNNMM(p engine.Position) string {
	mover, enemy := p.Turn, p.Turn.Other()
	if mover == engine.Black && p.Hand[mover] == 0 {
		return ""
	}
	board := strings.NewReplacer(mover.String()[:1], "M", enemy.String()[:1], "E", ".", "O").Replace(p.String()[:24])
	return fmt.Sprintf("%s%d%d%d%d", board, p.Hand[mover], p.Hand[enemy], p.Men[mover].Len(), p.Men[enemy].Len())
}

// inBooks returns "" where there are men in hand.
func inBooks(form, comma string, sides ...string) func(engine.Position) string {
	return func(p engine.Position) string {
		if p.Hand != [2]uint8{} {
			return ""
		}
		men := func(c engine.Color) string { return strings.ReplaceAll(p.Men[c].String(), " ", comma) }
		return fmt.Sprintf(form, men(engine.White), men(engine.Black), sides[p.Turn])
	}
}

var positionForms = map[string]func(engine.Position) string{
	"plain": engine.Position.String,
	"FEN":   standard.FEN,
	"MFEN":  standard.MFEN,
	"Malom": asMalom,
	"NNMM":  asNNMM,
	"lists": func(p engine.Position) string {
		return fmt.Sprintf("white %v black %v%s", p.Men[0], p.Men[1], p.String()[24:])
	},
	"lists on lines":    inBooks("White: %s\nBlack: %s\n%s to move", " ", "White", "Black"),
	"lists in German":   inBooks("Weiß: %s\nSchwarz: %s\n%s am Zug", ", ", "Weiss", "Schwarz"),
	"lists on a line":   inBooks("White: %s; Black: %s; %s to move.", ", ", "White", "Black"),
	"lists, two lines":  inBooks("Black: %[2]s. White: %[1]s.\n%[3]s's turn", ",", "White", "Black"),
	"lists, turn first": inBooks("%[3]s to play and win\nWhite: %[1]s\nBlack: %[2]s", " ", "White", "Black"),
	"diagram":           func(p engine.Position) string { return standard.Board.Diagram(p) + p.String()[25:] },
	"diagram, in words": func(p engine.Position) string {
		return fmt.Sprintf("%s%v to move\nIn hand: White %d, Black %d", standard.Board.Diagram(p), p.Turn, p.Hand[0], p.Hand[1])
	},
	"Mulino": func(p engine.Position) string {
		return fmt.Sprintf("%sPhase: First;\nWhite Checkers: %d;\nBlack Checkers: %d;\nWhite Checkers On Board: %d;\nBlack Checkers On Board: %d;%s",
			strings.ReplaceAll(standard.Board.Diagram(p), ".", "O"), p.Hand[0], p.Hand[1], p.Men[0].Len(), p.Men[1].Len(),
			map[bool]string{true: "\n" + p.Turn.String() + " to move"}[p.Hand == [2]uint8{}])
	},
	"JSON": func(p engine.Position) string {
		text, _ := json.Marshal(map[string]string{"position": p.String()})
		return string(text)
	},
}

// savings change nothing that a text says.
var savings = []func(string) string{
	strings.ToUpper,
	func(text string) string {
		return pick(rand.New(rand.NewPCG(uint64(len(text)), 0)), titles) + "\n" + text
	},
	func(text string) string { return "\n" + text + "\n\n" },
	func(text string) string { return strings.ReplaceAll(text, "\n", "\n\n") },
	func(text string) string { return strings.ReplaceAll(text, "\n", " \r\n") },
	func(text string) string { return "\uFEFF" + text },
}

var (
	titles = []string{"Club night, round 2", "Black Forest Open", "Nine Men's Morris", "White vs Black", "Standard rules", "# no flying in a1"}
	// additions may be read, or be refused. Each verb stands for a point.
	additions = []string{
		"White", "Black", "Black to move", "White to move", "Schwarz am Zug", "w", "b", "White wins", "White: Anna", "Black resigns", "Diagram 7",
		"White: %v %v", "Black: %v, %v, %v", "(Black)", "(3,0)", "(0, 8)", "(4,1)", "%v is threatened", "PLACE;%v;%v", "Red: %v %v; Blue: %v %v", "=====",
	}
	// changes make the text that of another game or position, so that it must be refused.
	changes = []string{
		"No flying", "Ohne Springen", "Played with diagonals", "Six Men's Morris", "12 pieces each", "Russian Mill", "WMD rules", "House rules", "Rules: lasker",
		"r2s100t10", "r2s100t10 club", "Pieces = 12", "s100t10", "r7 s100 t00", "MayFly = false", `[Flying "no"]`, "White has 11 in hand", "Hands: 11 12",
		"X-----O-----X", "120010001010021200021000",
	}
)

func randomOpening(t *testing.T, random *rand.Rand) *record.Game {
	g := gameFrom(t, standard, standard.Start())
	for plies := 1 + random.IntN(40); g.Plies() < plies && !g.Outcome().Over; {
		if err := g.Play(pick(random, standard.Moves(g.Position()))); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// readEachWay returns the final position or else the error, as a file, as an argument and, if asked, as a list.
func readEachWay(t *testing.T, text string, asList bool) (got []string) {
	add := func(g *record.Game, err error) {
		if err != nil {
			got = append(got, "refused: "+err.Error())
		} else {
			got = append(got, g.Position().String())
		}
	}
	add(record.ReadOne(t.Context(), strings.NewReader(text), record.Options{}))
	add(record.Parse(text, record.Options{}))
	for g, err := range record.ReadList(t.Context(), strings.NewReader(text), record.Options{}) {
		if asList {
			add(g, err)
		}
	}
	return got
}

func TestEveryFormGivesTheSamePositionOrARefusal(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 1))
	written := map[string]int{}
	check := func(form, clean string, want engine.Position, asList bool) {
		if clean == "" {
			return
		}
		written[form]++
		saved := clean
		for _, save := range savings {
			if random.IntN(3) == 0 {
				saved = save(saved)
			}
		}
		got := readEachWay(t, saved, asList)
		if asList && len(got) != 3 || slices.ContainsFunc(got, func(p string) bool { return p != want.String() }) {
			t.Errorf("%s:\n%s\ngives %q, want %v", form, saved, got, want)
		}
		lines := strings.Split(clean, "\n")
		added := pick(random, additions)
		for strings.Contains(added, "%v") {
			added = strings.Replace(added, "%v", pick(random, inReadingOrder), 1)
		}
		at := pick(random, []int{0, len(lines), random.IntN(len(lines))})
		mixed := strings.Join(slices.Insert(lines, at, added), "\n")
		for _, got := range readEachWay(t, mixed, false) {
			if got != want.String() && !strings.HasPrefix(got, "refused") {
				t.Errorf("%s:\n%s\ngives %q, want %v or a refusal", form, mixed, got, want)
			}
		}
		changed := pick(random, changes) + "\n" + clean
		for _, got := range readEachWay(t, changed, false) {
			if !strings.HasPrefix(got, "refused") {
				t.Errorf("%s:\n%s\ngives %q, want a refusal", form, changed, got)
			}
		}
	}
	for range 40 {
		g := randomOpening(t, random)
		for _, form := range slices.Sorted(maps.Keys(gameForms)) {
			check(form, gameForms[form](g), g.Position(), false)
		}
		for _, form := range slices.Sorted(maps.Keys(positionForms)) {
			check(form, positionForms[form](g.Position()), g.Position(), true)
		}
	}
	if len(written) != len(gameForms)+len(positionForms) {
		t.Errorf("some forms were never written: %v", written)
	}
}

func TestListsOfPointsAreNeverMoves(t *testing.T) {
	for _, text := range []string{
		"White: d7 g7 g1\nBlack: d5 a4 g4", "White: d7 g7 g1", "White: d7 g7 g1; Black: d5 a4 g4", "Black: d5 a4 g4\nWhite: d7 g7 g1",
		"White\nd7 g7 g1\nBlack\nd5 a4 g4", "White:\nd7\ng7\ng1\nBlack:\nd5\na4\ng4", "White men: d7 g7 g1; Black men: d5 a4 g4",
		"d7 g7 g1\nd5 a4 g4\nWhite to move", "d7 g7 g1\nd5 a4 g4\nw 0 0", "d7 g7 g1 white\nd5 a4 g4 black", "d7 g7 g1 (White)\nd5 a4 g4 (Black)",
		"Blancs : d7 g7 g1 ; Noirs : d5 a4 g4", "Red: d7 g7 g1\nBlue: d5 a4 g4", "- White: d7 g7 g1\n- Black: d5 a4 g4", "d7 g7 g1 d5 a4 g4; Black to move",
		"Black to move\n1. d6 d2", "Black begins\nd6 d2", "Turn: b\nd6", `[Turn "Black"] d6`, `[Position "white a7 black d7 w 8 8"] d6`,
		`{"white": ["a7"], "turn": "b", "moves": ["d6"]}`, "{\n  \"fen\": \"white a7 black d7 w 8 8\"\n}\nd6", "WW...B.. ..B..... ........\nd2",
	} {
		for _, got := range readEachWay(t, text, false) {
			if !strings.HasPrefix(got, "refused") {
				t.Errorf("%q gives %s", text, got)
			}
		}
	}
}

func TestOneManInAListIsNoGameOfItsOwn(t *testing.T) {
	if games, got := readAll(t, standard, "White: d7\nBlack: d5 a4 g4\nBlack to move"); games != nil || len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestAGapThatMayEndAGameIsRefused(t *testing.T) {
	const one = "d6 d2 f4 b4 a7 g1"
	for text, want := range map[string]string{
		"d6 d2 f4\n\nb4 a7 g1":                    "line 3: the moves from here on may be the same game or another",
		"d6 d2\n\nf4 b4 a7 g1":                    "may be the same game",
		"1. d6 d2 2. f4 b4\n\na7 g1":              "may be the same game",
		"Ann - Ben\nd6 d2 f4\nCy - Di\nb4 a7 g1":  "may be the same game",
		"d6 d2 f4\nb4 a7 g1":                      one,
		"d6 d2 f4\n# or b6\nb4 a7 g1":             one,
		"d6 d2\n\nf4 b4\n\na7\n\ng1":              one,
		"1. d6 d2 2. f4\n\nb4 3. a7 g1":           one,
		"1. d6 d2 2. f4 b4 3. a7\n\ng1":           one,
		"d6 d2 f4\n\nb4 f6 f2\nb6xf2 f2 b2 e4":    sample,
		"d6 d2 f4 *\n\nb4 a7 g1":                  "d6 d2 f4|b4 a7 g1",
		"d6 d2 f4\n\nb4 d6 g1":                    "d6 d2 f4|b4 d6 g1",
		placing + "\n\nc4-c5 d1-a1 c5-c4 a1-d1\n": sliding + " d1-a1 c5-c4 a1-d1",
	} {
		if _, got := readAll(t, standard, text); !strings.Contains(strings.Join(got, "|"), want) || !strings.Contains(want, "same") && strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestHeadersOfSavedGames(t *testing.T) {
	noFlying := engine.Rules{NoFlying: true}
	for _, c := range []struct {
		rules      engine.Rules
		text, want string
	}{
		{standard, "r3\n(1,2)\n==\nr1 s100 t00\n(1,2)", "f4|e5"},
		{standard, "R3\nd6", "d6"},
		{standard, "r3s0\n(1,2)\nr2s0\n(1,2)\nr3s0\n(0,0)", "f4|game 2, line 3: by the header \"r2s0\" of NineChess"},
		{standard, "(1,2)\n(1,0)", `"(1,0)" is no point`},
		{standard, "r3s0\n(3,1)", `"(3,1)" is no point`},
		{standard, "r1 s100 t00\n(1,2) 00:01.000", "of the old NineChess"},
		{standard, "r4 s100 t00\n(1,2)", `"Morabaraba"`},
		{noFlying, "r0s0\n(1,2)\n-0\nr7 s0 t0\n(1,2)\nr1 s0 t0\n(1,2) 00:01.000", "f4|e5|e5"},
		{lasker, "r6 s100 t00\n(1,2)", "e5"},
	} {
		if _, got := readAll(t, c.rules, c.text); !strings.Contains(strings.Join(got, "|"), c.want) {
			t.Errorf("%q gives %q, want %q", c.text, got, c.want)
		}
	}
	for text, want := range map[string]string{"r1 s100 t00\n(1,2)": "renumbered", "(1,2)\n(2,2)": "counted from 1"} {
		if games, _ := readAll(t, standard, text); len(games) != 1 || !strings.Contains(fmt.Sprint(games[0].Warnings), want) {
			t.Errorf("%q lacks the warning %q", text, want)
		}
	}
}

func TestWhatFollowsAPositionIsNotDropped(t *testing.T) {
	const fen = "********/********/******** w p p 0 9 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
	for _, text := range []string{fen + " moves d6 d2", fen + "\n1. d6 d2", "........................ w 9 9 draw\nd6 d2", fen + " d6 d2"} {
		if got := readEachWay(t, text, false)[1]; got != afterTwo && (!strings.HasPrefix(got, "refused") || text != fen+" d6 d2") {
			t.Errorf("%q gives %s", text, got)
		}
	}
}
