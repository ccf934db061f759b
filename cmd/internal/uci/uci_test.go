package uci_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"unicode"

	"morris/cmd/internal/uci"
	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestDialogues(t *testing.T) {
	const (
		mill     = "position startpos moves a7 a1 d7 d1"
		midGame  = "position fen ********/*@*@@***/*O@OOO*@ b m p 4 0 5 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
		quiet    = "position fen white a7 b6 c5 black a1 b2 c3 w 0 0"
		lossIn26 = "position fen .WW....B.B....B........W b 0 0"
		shuffle  = " a7-d7 a1-d1 d7-a7 d1-a1"
		strict   = "setoption name StrictFailurePolicy value true\n"
		illegal  = `info string sanmill_error \{"protocol_version":1,"status":"error","command":"%s","code":"illegal_move","message":".*","action_index":1,"token":"d6"\}\n`
	)
	d := dbtest.Open(t, engine.Rules{}, 3)
	for name, c := range map[string]struct{ commands, replies string }{
		"handshake":                           {"\uFEFFuci\r\n\r\nisready\r\nquit\r\nisready", `id name Morris 1.2\nid author .+\n(option name \w+ type .+\n)+uciok\nreadyok\n`},
		"two rounds":                          {mill + "\ngo\n" + mill + " g7\ngo depth 0", `info depth 1 score mate 1 pv g7\nbestmove g7\n.* mate 1 .*\nbestmove x[ad]1\n`},
		"losing":                              {"position fen white a7 d7 a4 black c3 e5 b 0 1\ngo", `.* mate -1 .*\nbestmove \w\d\n`},
		"game over":                           {mill + " g7 xa1\ngo", `.*fewer than three men\nbestmove none\n`},
		"repetition":                          {quiet + " moves" + shuffle + shuffle + " a7-d7\ngo\nucinewgame\ngo", `.*repetition\nbestmove draw\n.*\nbestmove \w\d\n`},
		"the runner does not count the start": {quiet + " moves" + shuffle + shuffle + "\ngo", `info depth .*\nbestmove \w\d-\w\d\n`},
		"nor the last placement":              {"position startpos moves a7 a1 b6 b2 c5 c3" + shuffle + shuffle + "\ngo", `info depth .*\nbestmove \w\d-\w\d\n`},
		"no rule of repetition": {
			"setoption name Threefold Repetition Rule value off\n" + quiet + " moves" + strings.Repeat(shuffle, 4) + "\ngo", `info depth .*\nbestmove \w\d-\w\d\n`,
		},
		"Sanmill's spellings": {"setoption name May Fly value on\nsetoption name Shuffling value NO\nsetoption name BoardFullAction value 0\nisready", `readyok\n`},
		"further rules": {
			"setoption name Piece Count value 12\nsetoption name FlyPieceCount value 4\nsetoption name RestrictRepeatedMillsFormation value yes\ngo",
			`.*option PiecesCount: .*\n.*option FlyPieceCount: .*\n.*option RestrictRepeatedMillsFormation: .*\ninfo string error: .*\nbestmove none\n`,
		},
		"limit":                      {quiet + " 99 moves a7-d7\ngo\nsetoption name NMoveRule value 0\ngo", `.*limit.*\nbestmove draw\n.*\nbestmove \w\d-\w\d\n`},
		"endgame limit":              {"setoption name EndgameNMoveRule value 10\n" + quiet + " 10\ngo", `.*\nbestmove draw\n`},
		"a mate that comes too late": {lossIn26 + " 75\ngo topn 1", `info topn .* cp 0\ninfo string the loss in 26 comes too late, as NMoveRule .* 25 more plies\n.* score cp 0 .*\nbestmove .*\n`},
		"a mate just in time":        {lossIn26 + " 74\ngo", `.* score mate -13 .*\nbestmove .*\n`},
		"a mate with no limit":       {"setoption name NMoveRule value 0\n" + lossIn26 + " 99\ngo", `.* score mate -13 .*\nbestmove .*\n`},
		"a mate after placing":       {"setoption name NMoveRule value 17\ngo", `.* score mate 12 .*\nbestmove .*\n`},
		"a mate that is not sure":    {"setoption name NMoveRule value 16\ngo", `info string the win in 23 is not sure, as NMoveRule .*\n.* score cp 100 .*\nbestmove .*\n`},
		"topn":                       {mill + "\ngo topn 2", `info topn rank 1 move g7 score cp 9999\ninfo topn rank 2 move [a-g][1-6] score cp -?\d+\n.*\nbestmove g7\n`},
		"infinite":                   {mill + "\ngo infinite\nisready\nstop\nstop", `info .*\nreadyok\nbestmove g7\n`},
		"not solved":                 {midGame + "\ngo", `info string the database does not hold .*\nbestmove \w\d-\w\d\n`},
		"handicap":                   {"position fen white a7 d7 black b6 d6 f4 w 1 0\ngo", `info string the hands fit no even game.*\n.*\nbestmove g7\n`},
		"unknown":                    {"eval now\nsetoption name Clear Hash\nsetoption name SkillLevel value 1", `info string unknown command: eval now\n`},
		"bad values":                 {"setoption name Level value 9\nsetoption name NMoveRule value -1\nsetoption\nposition", `(info string error: .*\n){4}`},
		"a position, then the moves that led to it": {
			midGame + " moves d6 d2\ngo", `(info string error: move 1 of the list: d6 is illegal: .*\n){2}bestmove none\n`,
		},
		"strict": {
			strict + "position startpos moves d6 d6\ngo\n" + mill + "\ngo",
			fmt.Sprintf(illegal+illegal, "position", "go") + `info depth .*\nbestmove g7\n`,
		},
		"other rules": {
			"setoption name MayFly value false\ngo\nsetoption name mayfly value TRUE\nsetoption name PiecesCount value 3\n" + mill + "\ngo",
			`(info string error: option MayFly: .*\n){2}bestmove none\ninfo depth .*\nbestmove g7\n`,
		},
	} {
		var out strings.Builder
		err := uci.Engine{DB: d, Start: d.Start(), Version: "1.2"}.Serve(t.Context(), strings.NewReader(c.commands), &out)
		if err != nil || !regexp.MustCompile("^"+c.replies+"$").MatchString(out.String()) {
			t.Errorf("%s gives %v and\n%s", name, err, &out)
		}
	}
}

func TestPlaysEveryRuleSet(t *testing.T) {
	for _, rules := range []engine.Rules{{SafeMills: true, DoubleCapture: true, DrawLimit: 20}, {NoFlying: true}, {Board: engine.DiagonalBoard}, {Lasker: true, NoFlying: true}} {
		if wins := match(t, dbtest.Open(t, rules, 3), 4); wins == 0 {
			t.Errorf("%v: no win against random moves", rules)
		}
	}
}

func TestTheCallersLimitOverridesTheDatabases(t *testing.T) {
	r := startEngine(t, dbtest.Open(t, engine.Rules{DrawLimit: 8}, 3))
	const eight = "position startpos moves a7 a1 b6 b2 c5 c3 a7-d7 a1-d1"
	if got := r.ask(eight+"\ngo", "bestmove"); got != "draw" {
		t.Errorf("at the database's limit the move is %s", got)
	}
	for _, position := range []string{eight, eight + " d7-g7 d1-g1"} {
		if got := r.ask("setoption name NMoveRule value 100\n"+position+"\ngo", "bestmove"); !strings.Contains(got, "-") {
			t.Errorf("%s gives %s", position, got)
		}
	}
}

func TestTwelveMenNeedOurRuleForAFullBoard(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{Board: engine.DiagonalBoard}, 3)
	const commands = "setoption name BoardFullAction value 0\ngo\nsetoption name BoardFullAction value 4\nsetoption name PiecesCount value 12\nposition startpos moves a7 a1 d7 d1 g7\ngo"
	var out strings.Builder
	err := uci.Engine{DB: d, Start: d.Rules().Start()}.Serve(t.Context(), strings.NewReader(commands), &out)
	if err != nil || !regexp.MustCompile(`^(.*option BoardFullAction: .* have 4: .*\n){2}bestmove none\n.*\nbestmove x[ad]1\n$`).MatchString(out.String()) {
		t.Errorf("%v after\n%s", err, &out)
	}
}

// A flaky source stands in for a server that is busy for a while.
type flaky struct {
	io.ReaderAt
	busy atomic.Bool
}

func (f *flaky) ReadAt(p []byte, offset int64) (int, error) {
	if f.busy.Load() {
		return 0, errors.New("503\nService Unavailable")
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestAFailedReadDoesNotEndTheEngine(t *testing.T) {
	pack, err := os.ReadFile(dbtest.Packed(t, dbtest.Solved(t, engine.Rules{}, 3), db.Exact))
	if err != nil {
		t.Fatal(err)
	}
	source := &flaky{ReaderAt: bytes.NewReader(pack)}
	d, err := db.OpenReader(source, int64(len(pack)), nil)
	if err != nil {
		t.Fatal(err)
	}
	r := startEngine(t, d)
	source.busy.Store(true)
	if got := r.ask("position fen white a7 d7 g4 black b6 e3 d1 b\ngo", "info string error:"); !strings.Contains(got, "503 Service Unavailable") {
		t.Errorf("the error is %q", got)
	}
	source.busy.Store(false)
	if got := []string{r.ask("", "bestmove"), r.ask("go", "bestmove")}; got[0] != "none" || got[1] != "d1-g7" {
		t.Errorf("the moves are %q", got)
	}
}

func TestLongCommandIsRefused(t *testing.T) {
	d, in := dbtest.Open(t, engine.Rules{}, 3), strings.NewReader(strings.Repeat("d6 ", 1<<20))
	if err := (uci.Engine{DB: d, Start: d.Start()}).Serve(t.Context(), in, io.Discard); err == nil || !strings.Contains(err.Error(), "longer than") || in.Len() < 1<<20 {
		t.Errorf("%v, with %d bytes unread", err, in.Len())
	}
}

// Whatever comes in, the engine goes on, and says nothing but lines of the protocol.
func FuzzCommands(f *testing.F) {
	d := dbtest.Open(f, engine.Rules{DoubleCapture: true, DrawLimit: 20}, 3)
	f.Add("uci\nisready\nposition startpos moves a7 a1 d7 d1 g7\ngo topn 3\nucinewgame\ngo infinite\nstop")
	f.Add("setoption name StrictFailurePolicy value on\nposition fen .WW....B.B....B........W b 0 0 19 moves a4-a7 xa1\ngo")
	f.Add("setoption name Level value 2\nsetoption name NMoveRule value 3\nsetoption name May Fly value 0\ngo\n\x1b[2J")
	reply := regexp.MustCompile(`^((id|option|info) \PC|uciok$|readyok$|bestmove (none|draw|x?[a-g][1-7]|[a-g][1-7]-[a-g][1-7])$)`)
	f.Fuzz(func(t *testing.T, commands string) {
		var out strings.Builder
		if err := (uci.Engine{DB: d, Start: d.Start()}).Serve(t.Context(), strings.NewReader(fmt.Sprintf("%.2000s", commands)), &out); err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(out.String()) {
			line = strings.TrimSuffix(line, "\n")
			object, strict := strings.CutPrefix(line, "info string sanmill_error ")
			if !reply.MatchString(line) || strings.ContainsFunc(line, unicode.IsControl) || strict && !json.Valid([]byte(object)) {
				t.Fatalf("the engine says %q", line)
			}
		}
	})
}

func TestTheLaterRules(t *testing.T) {
	const blocked = "position fen white a7 d7 g7 black a4 d6 g4 w"
	for rules, c := range map[string]struct{ commands, replies string }{
		"no-flying+blocked-passes": {
			"setoption name StalemateAction value 1\n" + blocked + "\ngo\n" + blocked + " moves pass\ngo\n" + blocked + " moves a4-a1\ngo\n" + blocked + " moves pass pass",
			`.* pv pass\nbestmove pass\n.*\nbestmove (a4|d6|g4)-..\n.*\nbestmove a7-a4\n.*move 2 .* may not pass\n`,
		},
		"no-flying+blocked-draws": {"setoption name StalemateAction value 4\n" + blocked + "\ngo", `.*no legal move\nbestmove none\n`},
		"no-protection+fly-at-4": {
			"setoption name MayRemoveFromMillsAlways value true\nsetoption name FlyPieceCount value 4\nsetoption name FlyPieceCount value 3\nsetoption name StalemateAction value 1",
			`.*option FlyPieceCount: .*\n.*option StalemateAction: .*\n`,
		},
	} {
		d := dbtest.Open(t, dbtest.Rules(t, rules), 3)
		var out strings.Builder
		err := uci.Engine{DB: d, Start: d.Start()}.Serve(t.Context(), strings.NewReader(c.commands), &out)
		if err != nil || !regexp.MustCompile("^"+c.replies+"$").MatchString(out.String()) {
			t.Errorf("%s gives %v and\n%s", rules, err, &out)
		}
	}
}
