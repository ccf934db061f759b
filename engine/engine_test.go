package engine

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// everyRuleSet has each combination of the first switches, on each board that allows it and in Lasker Morris, and some with the others.
func everyRuleSet() (all []Rules) {
	for bits := range 32 {
		r := Rules{Board: Board(bits >> 3 & 1), Lasker: bits&16 != 0, SafeMills: bits&1 != 0, DoubleCapture: bits&2 != 0, NoFlying: bits&4 != 0, DrawLimit: bits % 3 * 20}
		if r.Validate() == nil {
			all = append(all, r)
		}
	}
	for _, name := range strings.Fields(`twelve standard+no-protection standard+fly-at-4 wmd+fly-at-5 standard+blocked-passes
		standard+blocked-draws+full-board-draws lasker+no-flying+blocked-passes+limit-30 twelve+no-protection+fly-at-5+blocked-draws
		lasker+double-capture+no-protection+fly-at-5+blocked-passes+full-board-draws+limit-100`) {
		r, err := ParseRules(name)
		if err != nil || r.String() != name {
			panic(name)
		}
		all = append(all, r)
	}
	return all
}

func perft(r Rules, p Position, depth int) (leaves int) {
	moves := r.Moves(p)
	if depth == 1 {
		return len(moves)
	}
	for _, m := range moves {
		leaves += perft(r, r.Apply(p, m), depth-1)
	}
	return leaves
}

func TestMoveCounts(t *testing.T) {
	var r Rules
	for i, want := range []int{24, 552, 12_144, 255_024, 5_140_800} {
		if got := perft(r, r.Start(), i+1); got != want {
			t.Errorf("%d plies: %d move sequences, want %d", i+1, got, want)
		}
	}
}

func TestSymmetriesKeepLines(t *testing.T) {
	for board, count := range map[Board]int{PlainBoard: 16, DiagonalBoard: 20} {
		var lines []Set
		for _, line := range board.Lines() {
			lines = append(lines, line[0].Set()|line[1].Set()|line[2].Set())
		}
		images := map[Set]bool{}
		for y := range Symmetry(Symmetries) {
			images[y.Apply(0b11)] = true
			for _, line := range lines {
				if !slices.Contains(lines, y.Apply(line)) {
					t.Errorf("symmetry %d maps %v to %v", y, line, y.Apply(line))
				}
			}
		}
		if len(lines) != count || len(images) != Symmetries {
			t.Errorf("board %d has %d lines and %d symmetries", board, len(lines), len(images))
		}
	}
}

func TestInMillsMatchesTheLines(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		board, men, want := Board(i%2), Set(rng.Uint32())&AllPoints, Set(0)
		for _, line := range board.Lines() {
			if men.Has(line[0]) && men.Has(line[1]) && men.Has(line[2]) {
				want |= line[0].Set() | line[1].Set() | line[2].Set()
			}
		}
		if got := board.InMills(men); got != want {
			t.Fatalf("of %v: %v are in mills, want %v", men, got, want)
		}
	}
}

// childrenByTrial finds the positions after each whole move by offering Play every conceivable step.
func childrenByTrial(r Rules, p Position, found map[Position]bool) map[Position]bool {
	for a := range NoPoint + 1 {
		for b := range NoPoint + 1 {
			m := Move{From: a, To: b}
			if b == NoPoint {
				m = Move{NoPoint, NoPoint, a.Set()}
			}
			if next, err := r.Play(p, m); err == nil && next.Owed > 0 {
				childrenByTrial(r, next, found)
			} else if err == nil {
				found[next] = true
			}
		}
	}
	return found
}

func TestMovesAgreeWithPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, r := range everyRuleSet() {
		for p, ply := r.Start(), 0; ply < 250; ply++ {
			moves, want := r.Moves(p), childrenByTrial(r, p, map[Position]bool{})
			if len(moves) != len(want) || (len(moves) == 0) == (r.Status(p) == InPlay) {
				t.Fatalf("%v, %v: %d moves, want %d", r, p, len(moves), len(want))
			}
			for _, m := range moves {
				checkMove(t, r, p, m, want)
			}
			if len(moves) == 0 {
				p = Position{Hand: [2]uint8{uint8(MinMen + rng.IntN(4)), uint8(MinMen + rng.IntN(4))}}
				continue
			}
			// Captures come first, to reach the endgame.
			pick := slices.MaxFunc(moves, func(a, b Move) int { return a.Takes.Len() - b.Takes.Len() })
			if pick.Takes == 0 {
				pick = moves[rng.IntN(len(moves))]
			}
			p = r.Apply(p, pick)
		}
	}
}

func checkMove(t *testing.T, r Rules, p Position, m Move, legal map[Position]bool) {
	t.Helper()
	want := r.Apply(p, m)
	edge := Edge{want.Sector(), m.From == NoPoint && m != Pass(), m.Takes.Len()}
	if got, err := r.Play(p, m); got != want || !legal[want] || !slices.Contains(r.Edges(p.Sector()), edge) || !r.Lasker && edge.To != p.Sector().After(edge.Taken) {
		t.Fatalf("%v, %v: %v gives %v (%v), want %v", r, p, m, got, err, want)
	}
	if read, err := ParseMove(strings.ToUpper(m.String())); read != m {
		t.Fatalf("%v reads back as %v (%v)", m, read, err)
	}
	for _, step := range r.Steps(p, m) {
		p, _ = r.Play(p, step)
		if read, err := r.ParsePosition(p.String()); read != p {
			t.Fatalf("%v: %v reads back as %v (%v)", r, p, read, err)
		}
	}
	if p != want {
		t.Fatalf("%v: the steps of %v give %v, want %v", r, m, p, want)
	}
}

func TestStatus(t *testing.T) {
	const blocked, open = "WBW......B....B......WBW w 0 0", "WBW......B....B......WBW b 0 0"
	for _, c := range []struct {
		rules    Rules
		position string
		want     Status
	}{
		{Rules{}, blocked, Blocked},
		{Rules{}, open + " 500", InPlay},
		{Rules{DrawLimit: 40}, blocked + " 40", Blocked},
		{Rules{DrawLimit: 40}, blocked + " 41", LimitReached},
		{Rules{DrawLimit: 40}, open + " 39", InPlay},
		{Rules{DrawLimit: 40}, open + " 40", LimitReached},
		{Rules{}, "white a7 d7 black b6 d6 f4 w", TooFewMen},
		{Rules{}, "WBW......B....B......WBW w 0 2", Blocked},
		{Rules{Lasker: true}, "WBW......B....B......WBW w 0 2", Blocked},
		{Rules{Lasker: true}, "WBW......B....B......WBW w 1 0", InPlay},
		{Rules{Lasker: true}, "white a7 black b6 d6 f4 w 1 5", TooFewMen},
		{Rules{Board: DiagonalBoard}, strings.Repeat("WB", 12) + " w 0 0", BoardFull},
		{Rules{Board: DiagonalBoard, FullBoard: Loses}, strings.Repeat("WB", 12) + " w 0 0", BoardFullLoss},
		{Rules{Blocked: Passes}, strings.Repeat("WB", 12) + " w 0 0", BoardFullLoss},
		{Rules{Blocked: Draws, DrawLimit: 24}, strings.Repeat("WB", 12) + " w 0 0 24", BoardFullLoss},
		{Rules{FullBoard: Draws}, strings.Repeat("WB", 12) + " w 0 0", BoardFull},
		{Rules{Blocked: Draws}, blocked, BlockedDraw},
		{Rules{Blocked: Passes}, blocked, InPlay},
		{Rules{Blocked: Passes, DrawLimit: 40}, blocked + " 40", LimitReached},
		{Rules{FlyAt: 4}, blocked, InPlay},
	} {
		p, err := c.rules.ParsePosition(c.position)
		if got := c.rules.Status(p); err != nil || got != c.want {
			t.Errorf("%v, %s: %v (%v), want %v", c.rules, c.position, got, err, c.want)
		}
	}
}

func TestBadPositionsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "empty",
		"WWW w 0 0":                          "3 characters",
		"WWWBBB.................Q w 0 0":     "g1",
		"WWWBBB.................. z 0 0":     "side to move",
		"WWWBBB.................. w":         "hand",
		"WWWBBB.................. w -1 0":    "White's hand",
		"WWWBBB.................. w 0 0 y":   "follows the hands",
		"WWWBBB.................. w 10 10":   "at most 12",
		"WW.BBBW................. w 0 0 x":   "no mill",
		"WWWBBB.................. w 0 0 xx":  "only one man",
		"WWWBB................... w 0 0":     "fewer than three",
		"white a7 d7 g7 black a7 d6 f6 w":    "both sides",
		"white a7 d7 d4 black b6 d6 f6 w":    "d4",
		"white a7 d7 g7 white b6 d6 f6 w":    "twice",
		"white a7 d7 g7 black b6 d6 f6":      "side to move",
		strings.Repeat(".", maxPositionText): "characters",
	} {
		if _, err := (Rules{}).ParsePosition(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestHandicap(t *testing.T) {
	for state, want := range map[string]bool{
		"w 0 0": false, "b 0 0": false, "w 2 2": false, "b 1 2": false, "b 0 1": false, "w 1 2 x": false, "b 2 2 x": false, "w 0 0 x": false,
		"w 1 2": true, "w 2 1": true, "b 2 2": true, "b 1 0": true, "b 0 2": true, "w 0 1": true, "w 2 2 x": true, "b 1 2 x": true,
	} {
		p, err := Rules{}.ParsePosition("WWWBBB.................. " + state)
		if err != nil || (Rules{}).Handicap(p) != want || (Rules{Lasker: true}).Handicap(p) {
			t.Errorf("%s (%v): want %v, and no handicap in Lasker Morris", state, err, want)
		}
	}
}

func TestMovesWithMenInHand(t *testing.T) {
	lasker := Rules{Lasker: true}
	for _, c := range []struct {
		rules              Rules
		position           string
		placements, shifts int
	}{
		{lasker, "white black d6 w 10 9", 23, 0},
		{lasker, "white a7 black b4 w 9 9", 22, 2},
		{lasker, "white a7 a1 a4 black b4 w 1 9", 20, 2}, // four men in all do not fly
		{lasker, "white a7 d1 black b4 w 1 9", 21, 2 * 21},
		{lasker, "white a7 black b4 w 2 9", 22, 22},
		{Rules{Lasker: true, NoFlying: true}, "white a7 black b4 w 2 9", 22, 2},
		{Rules{}, "white a7 black b4 w 2 8", 22, 0},
		{Rules{}, "white a7 d1 e5 black b4 w 0 8", 0, 3 * 20},
		{Rules{}, "white a7 d1 e5 g1 black b4 w 0 8", 0, 7},
	} {
		p, err := c.rules.ParsePosition(c.position)
		moves := c.rules.Moves(p)
		all := len(moves)
		if shifts := len(slices.DeleteFunc(moves, func(m Move) bool { return m.From == NoPoint })); err != nil || shifts != c.shifts || all-shifts != c.placements {
			t.Errorf("%v, %s: %d placements and %d shifts (%v)", c.rules, c.position, all-shifts, shifts, err)
		}
	}
}

func TestListsOfPoints(t *testing.T) {
	for text, want := range map[string]string{
		"white d7 g7 g1 black d5 a4 g4 b":         ".WW....B.B....B........W b 0 0",
		"B:D5,A4,G4 W:d7,g7,g1 White 2 2 7":       ".WW....B.B....B........W w 2 2 7",
		"white black w 9 9":                       "........................ w 9 9",
		"white a7 d7 g7; black b6, d6, f4; w x\r": "WWWBB........B.......... w 0 0 x",
	} {
		if p, err := (Rules{}).ParsePosition(text); err != nil || p.String() != want {
			t.Errorf("%q: got %v (%v), want %s", text, p, err, want)
		}
	}
}

func TestNamesReadBack(t *testing.T) {
	for _, r := range everyRuleSet() {
		for _, r.DrawLimit = range []int{0, 100, MaxDrawLimit} {
			if got, err := ParseRules(r.String()); got != r || err != nil {
				t.Errorf("%v reads back as %v (%v)", r, got, err)
			}
			if got, err := RulesFromCode(r.Code()); got != r || err != nil {
				t.Errorf("%v has the code %#x, which reads back as %v (%v)", r, r.Code(), got, err)
			}
		}
	}
	for _, name := range []string{"", "chess", "standard+lasker", "lasker+morabaraba", "wmd+limit-127", "morabaraba+double-capture",
		"wmd+no-protection", "standard+no-flying+fly-at-4", "standard+fly-at-6", "standard+fly-at", "standard+full-board-passes", "standard+diagonals"} {
		if _, err := ParseRules(name); err == nil {
			t.Errorf("the rules %q were accepted", name)
		}
	}
	if s, err := ParseSector("5,4"); err != nil || s.String() != "5-4-0-0" {
		t.Errorf("5,4 reads as %v (%v)", s, err)
	}
	for _, name := range []string{"", "5", "5-4-2", "-5-4", "5-13", "a-b"} {
		if _, err := ParseSector(name); err == nil {
			t.Errorf("the sector %q was accepted", name)
		}
	}
}

// Files hold these names and codes.
func TestNamesAndCodesAreAsReleased(t *testing.T) {
	for name, code := range map[string]uint32{
		"standard": 0, "morabaraba": 1, "wmd": 0x300, "tournament": 0x640300, "lasker": 0x800, "standard+safe-mills": 0x100,
		"standard+double-capture": 0x200, "morabaraba+safe-mills+no-flying+limit-126": 0x7E0501, "wmd+no-flying+limit-100": 0x640700,
		"lasker+wmd+limit-100": 0x640B00, "lasker+double-capture+no-flying": 0xE00,
	} {
		if r, err := RulesFromCode(code); err != nil || r.String() != name {
			t.Errorf("the code %#x gives %v (%v), want %s", code, r, err, name)
		}
	}
	for _, code := range []uint32{2, 0x201, 0x7F0000, 1 << 31} {
		if r, err := RulesFromCode(code); err == nil {
			t.Errorf("the code %#x gives %v", code, r)
		}
	}
}

func TestRulesThatMakeTheSameGameAreEqual(t *testing.T) {
	for name, want := range map[string]string{
		"wmd-2009": "standard+double-capture", "morabaraba+full-board-loses": "twelve", "twelve+full-board-draws": "morabaraba",
		"standard+fly-at-3+blocked-loses+full-board-loses": "standard",
	} {
		got, err := ParseRules(name)
		if same, _ := ParseRules(want); err != nil || got != same || got.String() != want {
			t.Errorf("%s is %+v (%v), want %s", name, got, err, want)
		}
	}
	for _, r := range []Rules{{FlyAt: 3}, {Blocked: Loses}, {FullBoard: Loses}, {Board: DiagonalBoard, FullBoard: Draws}, {FullBoard: Passes}} {
		if r.Validate() == nil {
			t.Errorf("%#v was accepted", r)
		}
	}
}

func TestPass(t *testing.T) {
	r := Rules{Blocked: Passes, DrawLimit: 10}
	p, _ := r.ParsePosition("WBW......B....B......WBW w 0 0 3")
	g, _ := NewGame(r, p)
	generator := r.Generator()
	if !slices.Equal(r.Moves(p), []Move{Pass()}) || !slices.Equal(generator.AppendChanges(nil, p.ours(), p.theirs(), 0), []Change{{}}) {
		t.Errorf("the moves are %v", r.Moves(p))
	}
	checkMove(t, r, p, Pass(), childrenByTrial(r, p, map[Position]bool{}))
	if err := g.Play(Pass()); err != nil || g.Position().String() != "WBW......B....B......WBW b 0 0 4" || g.IdlePlies() != 4 {
		t.Errorf("a pass gives %v after %d idle plies (%v)", g.Position(), g.IdlePlies(), err)
	}
	for r, want := range map[Rules]string{r: "has a move", {}: "not allowed under the standard rules"} {
		if _, err := r.Play(g.Position(), Pass()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want an error with %q", r, err, want)
		}
	}
}

// The first position decides a game differently under the federation's old and new rules.
func TestCapturesFromMillsAndInFlight(t *testing.T) {
	for _, c := range []struct{ rules, position, landing, want string }{
		{"wmd-2009", "white a7 d7 g4 black b2 d2 f2 w", "g4-g7", "g4-g7xf2 g4-g7xd2 g4-g7xb2"},
		{"tournament", "white a7 d7 g4 black b2 d2 f2 w", "g4-g7", "g4-g7"},
		{"standard+no-protection", "white a7 d7 g4 black b2 d2 f2 a1 w", "g4-g7", "g4-g7xa1 g4-g7xf2 g4-g7xd2 g4-g7xb2"},
		{"wmd-2009+fly-at-5", "white d7 g7 a4 a1 e3 black b2 d2 c5 w", "e3-a7", "e3-a7xb2xd2 e3-a7xc5xd2 e3-a7xc5xb2"},
	} {
		r, _ := ParseRules(c.rules)
		p, _ := r.ParsePosition(c.position)
		var got []string
		for _, m := range r.Moves(p) {
			if strings.HasPrefix(m.String(), c.landing) {
				got = append(got, m.String())
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.rules, c.position, got, c.want)
		}
	}
}
