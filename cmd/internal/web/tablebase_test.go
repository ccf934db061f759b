package web

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/layout/index"
)

func TestTablebaseText(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	for position, want := range map[string]string{
		"white_a7_d7_g4_black_b6_e3_d1_w": `{"category":"win","dtm":1,"dtz":null,"dtc":null,"checkmate":false,"stalemate":false,"moves":[` +
			`{"uci":"g4-g7 xd1","san":"g4-g7xd1","category":"loss","dtm":0,"dtz":null,"dtc":null,"checkmate":true,"stalemate":false,"zeroing":true},`,
		"WBW......B....B......WBW_w_0_0": `{"category":"loss","dtm":0,"dtz":null,"dtc":null,"checkmate":true,"stalemate":false,"moves":[]}`,
		"********/********/********_w_p_p_0_9_0_9_0_0_-1_-1_-1_-1_0_0_1_ids:nodes": `{"category":"unknown","dtm":null,"dtz":null,"dtc":null,` +
			`"checkmate":false,"stalemate":false,"moves":[{"uci":"a7","san":"a7","category":"unknown","dtm":null,`,
	} {
		_, header, text := s.fetch("/standard?fen="+position, "")
		if !strings.HasPrefix(text, want) || header.Get("Access-Control-Allow-Origin") != "*" {
			t.Errorf("%s gives\n%.400s\nwant\n%s\nand the header is %v", position, text, want, header)
		}
	}
}

func TestTablebaseMovesAreSeenFromTheOpponentsSide(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		p := index.RandomPosition(random, engine.Sector{Mover: 3, Opponent: 3})
		moves, err := s.DB.Moves(p)
		if err != nil {
			t.Fatal(err)
		}
		reply := ask[tablebaseReply](s, s.route("", "fen", s.DB.Rules().MFEN(p)), "")
		if reply.Category != moves[0].Value.Result.String() || len(reply.Moves) != len(moves) {
			t.Fatalf("%v: %s with %d moves, want %v with %d", p, reply.Category, len(reply.Moves), moves[0].Value, len(moves))
		}
		for i, m := range moves {
			got, want := reply.Moves[i], map[db.Result]int{db.Win: 1 - m.Value.Plies, db.Loss: m.Value.Plies - 1}
			dtm, decided := want[m.Value.Result]
			if got.SAN != m.Move.String() || got.Category != m.Value.Result.Opposite().String() || decided != (got.DTM != nil) || decided && *got.DTM != dtm {
				t.Fatalf("%v: %v is a %v, but the reply has %+v", p, m.Move, m.Value, got)
			}
		}
	}
}

func TestMainline(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	reply := ask[mainlineReply](s, s.route("mainline", "fen", lossIn26), "")
	if *reply.DTM != -26 || *reply.Winner != "w" || len(reply.Mainline) != 26 || *reply.Mainline[0].DTM != 25 || *reply.Mainline[25].DTM != 0 {
		t.Fatalf("%+v", reply)
	}
	var steps []string
	for _, m := range reply.Mainline {
		steps = append(steps, m.UCI)
	}
	if end := ask[gameReply](s, s.route("game", "fen", lossIn26, "moves", strings.Join(steps, " ")), "").Outcome; end == nil || *end.Winner != "w" {
		t.Errorf("the line ends in %+v", end)
	}
}

func TestDrawLimitCursesWins(t *testing.T) {
	s := serveGame(t, engine.Rules{DrawLimit: 30}, 3)
	for counter, want := range map[int][2]string{4: {"loss", "win"}, 5: {"blessed-loss", "cursed-win"}} {
		reply := ask[tablebaseReply](s, s.route("", "fen", fmt.Sprint(lossIn26, " ", counter)), "")
		if got := [2]string{reply.Category, reply.Moves[0].Category}; got != want || reply.DTM != nil || *reply.DTZ != -26 || *reply.Moves[0].DTZ != 25 {
			t.Errorf("with the counter at %d: %v, want %v: %+v", counter, got, want, reply.verdict)
		}
	}
	const drawn = `{"dtm":null,"dtz":null,"dtc":null,"mainline":[],"winner":null}` + "\n"
	if _, _, text := s.fetch(s.route("mainline", "fen", lossIn26+" 5"), ""); text != drawn {
		t.Errorf("the line of a draw is %s", text)
	}
}
