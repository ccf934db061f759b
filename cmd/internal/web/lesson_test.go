package web

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestTheLastMoveIsExplained(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	route := func(moves string) string {
		return s.route("explanation", "fen", engine.Start(3).String(), "moves", moves)
	}
	e := ask[explanationReply](s, route("a7 a1 d7 d1 b6"), "").Explanation
	if e == nil || e.Side != "black" || e.Missed || e.Gain != "too-few-men" || !slices.Equal(e.Line, []string{"g1xa7"}) {
		t.Errorf("b6: %+v", e)
	}
	if _, _, text := s.fetch(route("a7 a1 d7 d1 g7xa1"), ""); strings.TrimSpace(text) != `{"explanation":null}` {
		t.Errorf("g7xa1: %s", text)
	}
	if status, _, text := s.fetch(route(""), ""); status != http.StatusBadRequest {
		t.Errorf("no move: %d, %s", status, text)
	}
}

func TestASolutionEndsTheGame(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	s := serve(t, Server{DB: dbtest.OpenPath(t, dir)})
	got := ask[solutionReply](s, s.route("solution", "fen", lossIn26), "")
	end := ask[gameReply](s, s.route("game", "fen", lossIn26, "moves", strings.Join(got.Line, ",")), "")
	if len(got.Line) != 26 || *got.Outcome.Winner != "w" || got.Outcome.Reason != "fewer than three men" || end.Phase != "over" {
		t.Errorf("%+v leads to %+v", got, end)
	}
	if got := ask[solutionReply](s, s.route("solution", "fen", "white a7 e4 e3 black c5 d5 e5 w"), ""); len(got.Line) != 0 || got.Outcome != nil {
		t.Errorf("a draw has %+v", got)
	}
	s = serve(t, Server{DB: dbtest.OpenPath(t, dbtest.Packed(t, dir, db.Results))})
	if got := ask[solutionReply](s, s.route("solution", "fen", lossIn26), ""); len(got.Line) != 1 {
		t.Errorf("results alone give %+v", got)
	}
}

func TestOffersOfADraw(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	for side, want := range map[string]string{"w": `{"accepted":true}`, "b": `{"accepted":false}`, "": "give w or b"} {
		if _, _, text := s.fetch(s.route("draw", "fen", lossIn26, "side", side), ""); !strings.Contains(text, want) {
			t.Errorf("%q offers: %s", side, text)
		}
	}
}
