package web

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestInfoFollowsTheRules(t *testing.T) {
	type facts struct {
		lines, men, mostOwed int
		distance             string
		switchOn             string
	}
	for name, want := range map[string]facts{
		"standard+no-flying": {16, 9, 1, "end", "no_flying"},
		"tournament":         {16, 9, 2, "capture", "double_capture safe_mills"},
		"morabaraba":         {20, 12, 1, "end", "diagonals"},
		"lasker":             {16, 10, 1, "end", "lasker"},
	} {
		rules, err := engine.ParseRules(name)
		if err != nil {
			t.Fatal(err)
		}
		s := serveGame(t, rules, 3)
		info := ask[infoReply](s, "/info", "")
		maps.DeleteFunc(info.Switches, func(_ string, value any) bool { return value != true })
		got := facts{len(info.Lines), info.Men, info.MostOwed, info.Distance, strings.Join(slices.Sorted(maps.Keys(info.Switches)), " ")}
		if got != want || info.Variant != name || info.Start != engine.Start(3).String() || !slices.Equal(info.Endings, []string{"3-3-0-0"}) {
			t.Errorf("%s: %+v", name, info)
		}
		checkRandomGames(t, s)
	}
}

// checkRandomGames plays whole games by the steps that the server offers, which must be just those that the rules allow.
func checkRandomGames(t *testing.T, s site) {
	rules, random := s.DB.Rules(), rand.New(rand.NewPCG(3, 4))
	for _, start := range []engine.Position{rules.Start(), engine.Start(3), {Hand: [2]uint8{3, 6}}} {
		p, played, seen := start, "", make(map[engine.Position]int)
		for range 80 {
			view := ask[gameReply](s, s.route("game", "fen", start.String(), "moves", played), "")
			legal := legalSteps(rules, p)
			uncounted := p
			uncounted.Counter = 0
			if seen[uncounted]++; seen[uncounted] == 3 {
				legal = nil
			}
			if view.Position != p.String() || len(view.Steps) != len(legal) || (view.Phase == "over") != (len(legal) == 0) {
				t.Fatalf("%v after %s: want %v with %d steps, got %+v", rules, played, p, len(legal), view)
			}
			if len(legal) == 0 {
				break
			}
			for _, step := range view.Steps {
				if after, ok := legal[step.Move]; !ok || after.String() != step.Position {
					t.Fatalf("%v after %s: the step %+v is wrong", rules, played, step)
				}
			}
			step := view.Steps[random.IntN(len(view.Steps))].Move
			p, played = legal[step], played+" "+step
		}
	}
}

// legalSteps tries every step that can be written.
func legalSteps(rules engine.Rules, p engine.Position) map[string]engine.Position {
	steps := make(map[string]engine.Position)
	try := func(m engine.Move) {
		if after, err := rules.Play(p, m); err == nil {
			steps[m.String()] = after
		}
	}
	for point := range engine.AllPoints.All() {
		try(engine.Move{From: engine.NoPoint, To: engine.NoPoint, Takes: point.Set()})
		for from := range (p.Men[p.Turn] | 1<<engine.NoPoint).All() {
			try(engine.Move{From: from, To: point})
		}
	}
	return steps
}

func TestThePhaseSaysAllThatTheMoverMayDo(t *testing.T) {
	s := serveGame(t, engine.Rules{Lasker: true}, 3)
	for position, want := range map[string][2]string{
		"white black d6 w 3 2":               {"place", ""},
		"white a7 black d6 w 3 2":            {"place", "slide"},
		"white a7 black d6 w 2 2":            {"place", "fly"},
		"white a7 d7 a1 black d6 w 0 2":      {"fly", ""},
		"white a7 d7 a1 g1 black d6 w 0 2":   {"slide", ""},
		"white a7 d7 g7 black d6 f4 w 2 2 x": {"take", ""},
		"white a7 black d6 f4 f6 w 1 2":      {"over", ""},
	} {
		if view := ask[gameReply](s, s.route("game", "fen", position), ""); [2]string{view.Phase, view.Shift} != want || view.Handicap {
			t.Errorf("%s: %+v", position, view)
		}
	}
}

func TestAHandicapGame(t *testing.T) {
	s := serve(t, Server{DB: dbtest.OpenPath(t, dbtest.Packed(t, dbtest.SolvedHands(t, engine.Rules{}, 3, 4), db.Play))})
	for position, want := range map[string]bool{"white a7 d7 black b6 d6 f4 w 1 0": true, lossIn26: false} {
		for _, route := range []string{"", "mainline", "game"} {
			if got := ask[struct{ Handicap bool }](s, s.route(route, "fen", position), ""); got.Handicap != want {
				t.Errorf("%s at the route %q: %+v", position, route, got)
			}
		}
		_, _, text := s.fetch(s.route("pgn", "fen", position), "")
		if game := ask[analysisReply](s, s.route("analysis"), text).Game; game.Handicap != want || game.Start != s.position(position).String() {
			t.Errorf("%s gives %+v", text, game)
		}
	}
	for seed := range 10 {
		p := s.position(ask[positionReply](s, s.route("puzzle", "plies", "3", "seed", strconv.Itoa(seed)), "").Position)
		if v, err := s.DB.Probe(p); err != nil || v.Result != db.Win || v.Plies != 3 {
			t.Errorf("the puzzle %v is a %v: %v", p, v, err)
		}
	}
}

func TestDoubleCaptureGoesStepByStep(t *testing.T) {
	s := serveGame(t, engine.Rules{SafeMills: true, DoubleCapture: true}, 3)
	const opening = "d7 b6 g7 d6 a4 c3 a1 e3 "
	for moves, want := range map[string]struct {
		last, turn  string
		owed, steps int
	}{
		"a7":         {"a7", "w", 2, 4},
		"a7 xd6":     {"a7xd6", "w", 1, 3},
		"a7 xd6 xb6": {"a7xb6xd6", "b", 0, 17},
	} {
		view := ask[gameReply](s, s.route("game", "fen", engine.Start(9).String(), "moves", opening+moves), "")
		if len(view.Played) != 9 || view.Last.Move != want.last || view.Turn != want.turn || int(view.Owed) != want.owed || len(view.Steps) != want.steps || len(view.Mills) != 2 {
			t.Errorf("after %s: %+v", moves, view)
		}
	}
}

func TestRepetitionEndsTheGame(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	moves := strings.Repeat("a4-a7 d7-d6 a7-a4 d6-d7 ", 2)
	view := ask[gameReply](s, s.route("game", "fen", lossIn26, "moves", moves), "")
	if view.Outcome == nil || *view.Outcome != (outcome{Reason: "threefold repetition"}) || view.Value.Result != "draw" || len(view.Steps) > 0 {
		t.Errorf("%+v", view)
	}
	if _, _, text := s.fetch(s.route("pgn", "fen", lossIn26, "moves", moves), ""); !strings.Contains(text, `[Result "1/2-1/2"]`) {
		t.Errorf("the record is\n%s", text)
	}
}

func TestPerfectRepliesWinOnTimeAndTheRecordReadsBack(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	var moves []string
	for ply := range 26 {
		moves = append(moves, ask[move](s, s.route("reply", "fen", lossIn26, "moves", strings.Join(moves, ","), "seed", strconv.Itoa(ply)), "").Move)
	}
	_, _, text := s.fetch(s.route("pgn", "fen", lossIn26, "moves", strings.Join(moves, ",")), "")
	reply := ask[analysisReply](s, s.route("analysis"), text)
	if reply.Titles[0] != "White – Black, 1-0" || reply.Game.Start != lossIn26 || len(reply.Game.Values) != 27 {
		t.Fatalf("%s\ngives %+v", text, reply)
	}
	for ply, v := range reply.Game.Values {
		if want := wire.ValueOf(db.Value{Result: db.Win, Distance: db.ToEnd, Plies: 26 - ply}); !reflect.DeepEqual(v, want) {
			t.Errorf("after ply %d White has %+v", ply, v)
		}
	}
}

func TestNamesAndDateLastThroughSavingAndAnalysis(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	players := bySide[string]{`anna_b "the wall"`, "Jürgen] [X"}
	_, _, text := s.fetch(s.route("pgn", "fen", engine.Start(3).String(), "moves", "a7 b6 d7 d6 a1", "white", players.White, "black", players.Black, "date", "2024.02.29"), "")
	for range 2 {
		game := ask[analysisReply](s, s.route("analysis"), text).Game
		if game.Players != players || game.Date != "2024.02.29" || strings.Count(game.PGN, "a1?? {[%value loss") != 1 {
			t.Fatalf("%s\ngives %+v", text, game)
		}
		text = game.PGN
	}
}

func TestARecordTakesAResultAndVariations(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	_, _, resigned := s.fetch(s.route("pgn", "fen", engine.Start(3).String(), "moves", "a7,b6,d7", "result", "1-0"), "")
	pgn := strings.ReplaceAll(ask[analysisReply](s, s.route("analysis", "variations", "a7,e3,g1;a7,b6,d7,g7;a7"), resigned).Game.PGN, "\n", " ")
	for _, want := range []string{`[Result "1-0"]`, "(1... e3 2. g1)", "(2. d7 g7)"} {
		if !strings.Contains(pgn, want) {
			t.Errorf("%s lacks %s", pgn, want)
		}
	}
}

func TestAnalysisOfSeveralGames(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	const text = "[White \"?\"]\n\n1. d6 d6\n\n[White \"<b>Anna</b>\"]\n[FEN \"........................ w 3 3\"]\n\n1. a7 b6 2. d7 d6 3. a1 {overlooks g7} f6xa1 0-1\n"
	first := ask[analysisReply](s, s.route("analysis"), text)
	if !slices.Equal(first.Titles, []string{"A game with a fault", "<b>Anna</b> – Black, 0-1"}) || first.Game != nil || !strings.Contains(first.Error, "d6 is occupied") {
		t.Errorf("%+v", first)
	}
	game := ask[analysisReply](s, s.route("analysis", "game", "2"), text).Game
	slip := game.Plies[4]
	if slip.Mark != "??" || !strings.HasPrefix(slip.Best, "g7x") || slip.Comment != "overlooks g7" || game.Summaries.White.WinToLoss != 1 || game.Values[5].Result != "loss" {
		t.Errorf("%+v", game)
	}
}

func TestRecordStartsWithAllMenWhateverTheDatabaseHolds(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	game := ask[analysisReply](s, s.route("analysis"), "d6 d2 f4 b4 f6 f2 b6xf2").Game
	if game.Start != engine.Start(9).String() || game.Summaries.White.Unknown != 4 {
		t.Errorf("%+v", game)
	}
}

func TestPuzzlesHaveTheLengthAskedFor(t *testing.T) {
	for _, rules := range []engine.Rules{{}, {DrawLimit: 10}} {
		s := serveGame(t, rules, 4)
		for seed := range 20 {
			plies := 1 + seed%5*2
			path := s.route("puzzle", "plies", strconv.Itoa(plies), "seed", strconv.Itoa(seed))
			puzzle := ask[positionReply](s, path, "")
			moves, err := s.DB.Moves(s.position(puzzle.Position))
			if err != nil || moves[0].Value.Result != db.Win || moves[0].Value.Plies != plies || puzzle != ask[positionReply](s, path, "") {
				t.Fatalf("%s gives %s: %v, %v", path, puzzle.Position, moves, err)
			}
			if plies > 1 && (moves[1].Value == moves[0].Value || moves[0].Move.Takes != 0) {
				t.Errorf("%s has no single quiet key move: %v", puzzle.Position, moves[:2])
			}
		}
	}
}

func TestPacksShowNoDistanceThatTheyLack(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	const winByPlacing = "white a7 d7 black b6 e3 w 1 1"
	for kind, endings := range map[db.Kind]bool{db.Play: true, db.Results: false} {
		s := serve(t, Server{DB: dbtest.OpenPath(t, dbtest.Packed(t, dir, kind))})
		for position, counted := range map[string]bool{winByPlacing: false, lossIn26: endings} {
			view, entry := ask[gameReply](s, s.route("game", "fen", position), ""), ask[tablebaseReply](s, s.route("", "fen", position), "")
			if view.Value.Result == "draw" || (view.Value.Plies != nil) != counted || (view.Steps[0].Value.Plies != nil) != counted || (entry.DTM != nil) != counted {
				t.Errorf("%v pack, %s: %+v and %+v", kind, position, view.Value, entry.verdict)
			}
		}
		if status, _, text := s.fetch(s.route("mainline", "fen", winByPlacing), ""); status != map[bool]int{true: 200, false: 404}[endings] {
			t.Errorf("%v pack: the line has status %d: %s", kind, status, text)
		}
		for seed := range 5 {
			p := s.position(ask[positionReply](s, s.route("puzzle", "plies", "3", "seed", strconv.Itoa(seed)), "").Position)
			if v, err := s.DB.Probe(p); err != nil || v.Result != db.Win || endings && v.Plies != 3 {
				t.Errorf("%v pack: the puzzle %v is a %v: %v", kind, p, v, err)
			}
		}
	}
}

func TestEndings(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	longest := s.position(ask[positionReply](s, s.route("ending", "sector", "3-3", "pick", "longest"), "").Position)
	if v, err := s.DB.Probe(longest); err != nil || v.String() != "win in 25" {
		t.Errorf("the longest win is a %v: %v", v, err)
	}
	if p := s.position(ask[positionReply](s, s.route("ending", "sector", "7-4"), "").Position); p.Sector() != (engine.Sector{Mover: 7, Opponent: 4}) {
		t.Errorf("7 against 4 gives %v", p)
	}
}

func TestTheLongestWinOfAnEndingMayBeEitherSides(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 4)
	for _, men := range [][2]int{{3, 3}, {3, 4}, {4, 3}, {4, 4}} {
		want := 0
		for _, sector := range []engine.Sector{{Mover: men[0], Opponent: men[1]}, {Mover: men[1], Opponent: men[0]}} {
			if err := s.DB.Scan(sector, func(e db.Entry) bool { want = max(want, e.Value.Plies); return true }); err != nil {
				t.Fatal(err)
			}
		}
		p := s.position(ask[positionReply](s, s.route("ending", "sector", fmt.Sprintf("%d-%d", men[0], men[1]), "pick", "longest-either"), "").Position)
		if v, err := s.DB.Probe(p); err != nil || v.Plies != want || [2]int{p.Total(engine.White), p.Total(engine.Black)} != men {
			t.Errorf("%v gives %v, a %v, want %d plies: %v", men, p, v, want, err)
		}
	}
}
