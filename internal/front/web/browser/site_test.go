// Package browser tests the web board in Chromium. It is a module of its own, so
// that a program that imports Morris need not download the browser's driver.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"testing"
	"time"

	"morris/db"
	"morris/internal/front/web"
)

// lossIn26 is Gasser's longest ending of three men against three.
const lossIn26 = ".WW....B.B....B........W b 0 0"

// patience only keeps a failure from hanging: no test depends on the machine's speed.
const patience = 2 * time.Minute

// A site is a server that runs until its test ends.
type site struct {
	db  *db.DB
	url string
}

func serve(t *testing.T, d *db.DB) site {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- web.Server{DB: d, Timeout: patience}.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return site{d, "http://" + listener.Addr().String()}
}

// A view is what the tests need of the server's reply about a position.
type view struct {
	Moves, Steps []struct {
		Move, From, To string
		Takes          []string
	}
}

// view asks the server about the position that the page shows.
func (b tab) view() (v view) {
	b.t.Helper()
	response, err := http.Get(fmt.Sprintf("%s/%v/game?fen=%s", b.url, b.db.Rules(), url.QueryEscape(b.texts("#share-plain")[0])))
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&v); err != nil {
		b.t.Fatalf("%s: %v", response.Status, err)
	}
	return v
}
