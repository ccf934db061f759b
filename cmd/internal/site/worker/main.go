//go:build js

// Command worker is the server of a static site. It runs in a web worker,
// where page/site/worker.js starts it and hands it the page's requests.
package main

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"syscall/js"
	"time"

	"morris/cmd/internal/wasm"
	"morris/cmd/internal/web"
	"morris/db"
)

const (
	// parallelProbes keeps the connections busy. With many more, searches run side by side that could have shared their reads, and the slowest fetch twice as much.
	parallelProbes = 32
	// cacheBytes bounds what is in memory. The browser's storage has the other chunks.
	cacheBytes = 96 << 20
	// timeout is long, since a slow answer holds up nobody else, and the page can give up on it.
	timeout = time.Hour
)

func main() {
	s := new(server)
	wasm.Serve(map[string]wasm.Task{"open": s.open, "request": s.request})
}

type server struct{ http.Handler }

func (s *server) open(_ context.Context, given js.Value) (any, error) {
	d, err := wasm.Open(given.Get("source"), db.Options{Parallel: parallelProbes, CacheBytes: cacheBytes})
	if err == nil { // the page shows each fault, so none needs a log
		s.Handler = web.Server{DB: d, Timeout: timeout, Log: log.New(io.Discard, "", 0)}.Handler()
	}
	return nil, err
}

func (s *server) request(ctx context.Context, given js.Value) (any, error) {
	reply := httptest.NewRecorder()
	request, err := http.NewRequestWithContext(ctx, given.Get("method").String(), "http://localhost/"+given.Get("url").String(), bytes.NewReader(wasm.Bytes(given.Get("body"))))
	if err != nil {
		http.Error(reply, err.Error(), http.StatusBadRequest)
	} else {
		s.ServeHTTP(reply, request)
	}
	return map[string]any{"status": reply.Code, "type": reply.Header().Get("Content-Type"), "text": reply.Body.String()}, nil
}
