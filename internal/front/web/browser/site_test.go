// Package browser tests the web board in Chromium. It is a module of its own, so
// that a program that imports Morris need not download the browser's driver.
package browser

import (
	"context"
	"net"
	"testing"
	"time"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/front/web"
)

// lossIn26 is Gasser's longest ending of three men against three.
const lossIn26 = ".WW....B.B....B........W b 0 0"

// patience only keeps a failure from hanging: no test depends on the machine's speed.
const patience = 2 * time.Minute

// A site is a server that runs until its test ends.
type site struct{ url string }

func serve(t *testing.T, rules engine.Rules, men int, kind db.Kind) site {
	t.Helper()
	path := dbtest.Solved(t, rules, men)
	if kind == db.Results {
		path = dbtest.Packed(t, path, kind)
	}
	d := dbtest.OpenPath(t, path)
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
	return site{"http://" + listener.Addr().String()}
}
