package uci_test

import (
	"regexp"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/front/uci"
)

func TestDialogues(t *testing.T) {
	const (
		mill    = "position startpos moves a7 a1 d7 d1"
		midGame = "position fen ********/*@*@@***/*O@OOO*@ b m p 4 0 5 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"
		quiet   = "position fen white a7 b6 c5 black a1 b2 c3 w 0 0"
		shuffle = " a7-d7 a1-d1 d7-a7 d1-a1"
		strict  = "setoption name StrictFailurePolicy value true\n"
	)
	d := dbtest.Open(t, engine.Rules{}, 3)
	for name, c := range map[string]struct{ commands, replies string }{
		"handshake":     {"\uFEFFuci\r\n\r\nisready\r\nquit\r\nisready", `id name Morris 1.2\nid author .+\n(option name \w+ type .+\n)+uciok\nreadyok\n`},
		"two rounds":    {mill + "\ngo\n" + mill + " g7\ngo depth 0", `info depth 1 score mate 1 pv g7\nbestmove g7\n.* mate 1 .*\nbestmove x[ad]1\n`},
		"losing":        {"position fen white a7 d7 a4 black c3 e5 b 0 1\ngo", `.* mate -1 .*\nbestmove \w\d\n`},
		"game over":     {mill + " g7 xa1\ngo", `.*fewer than three men\nbestmove none\n`},
		"repetition":    {quiet + " moves" + shuffle + shuffle + "\ngo\nucinewgame\ngo", `.*repetition\nbestmove draw\n.*\nbestmove \w\d\n`},
		"limit":         {quiet + " 99 moves a7-d7\ngo\nsetoption name NMoveRule value 0\ngo", `.*limit.*\nbestmove draw\n.*\nbestmove \w\d-\w\d\n`},
		"endgame limit": {"setoption name EndgameNMoveRule value 10\n" + quiet + " 10\ngo", `.*\nbestmove draw\n`},
		"topn":          {mill + "\ngo topn 2", `info topn rank 1 move g7 score cp 9999\ninfo topn rank 2 move [a-g][1-6] score cp -?\d+\n.*\nbestmove g7\n`},
		"infinite":      {mill + "\ngo infinite\nisready\nstop\nstop", `info .*\nreadyok\nbestmove g7\n`},
		"not solved":    {midGame + "\ngo", `info string the database does not hold .*\nbestmove \w\d-\w\d\n`},
		"unknown":       {"eval now\nsetoption name Clear Hash\nsetoption name SkillLevel value 1", `info string unknown command: eval now\n`},
		"bad values":    {"setoption name Level value 9\nsetoption name NMoveRule value -1\nsetoption\nposition", `(info string error: .*\n){4}`},
		"a position, then the moves that led to it": {
			midGame + " moves d6 d2\ngo", `(info string error: move 1 of the list: d6 is illegal: .*\n){2}bestmove none\n`,
		},
		"strict": {
			strict + "position startpos moves d6 d6\ngo\n" + mill + "\ngo",
			`(info string sanmill_error \{"code":"illegal_move","message":".*","action_index":1,"token":"d6"\}\n){2}info depth .*\nbestmove g7\n`,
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
	for _, rules := range []engine.Rules{{SafeMills: true, DoubleCapture: true, DrawLimit: 20}, {NoFlying: true}, {Board: engine.DiagonalBoard}} {
		if wins := match(t, dbtest.Open(t, rules, 3), 4); wins == 0 {
			t.Errorf("%v: no win against random moves", rules)
		}
	}
}
