package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"morris/engine"
)

func TestAListOfValues(t *testing.T) {
	s := serveGame(t, engine.Rules{}, 3)
	status, _, got := s.fetch(s.route("values"), "\uFEFFposition\r\n"+lossIn26+"\r\n\r\nd6 d2\r\nWWWBB..................B w 0 0 x\r\nd6 d6")
	const want = `{"values":[null,{"result":"loss","plies":26,"distance":"end"},null,{"result":"unknown"},{"result":"win","plies":1,"distance":"end"},{"error":"`
	if status != http.StatusOK || !strings.HasPrefix(got, want) || !strings.Contains(got, "occupied") {
		t.Errorf("status %d: %s", status, got)
	}

	full := strings.Repeat(lossIn26+"\n", maxLines)
	if reply := ask[valuesReply](s, s.route("values"), full); len(reply.Values) != maxLines || reply.Values[maxLines-1].Result != "loss" {
		t.Errorf("a full list gives %d values", len(reply.Values))
	}
	if status, _, got := s.fetch(s.route("values"), full+lossIn26); status != http.StatusRequestEntityTooLarge || !strings.Contains(got, "10000 lines") {
		t.Errorf("one line more gives the status %d: %.200s", status, got)
	}

	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newAPI(s.Server).values(gone, request{body: []byte(full)}); !errors.Is(err, context.Canceled) {
		t.Errorf("for a client that has gone the error is %v", err)
	}
}
