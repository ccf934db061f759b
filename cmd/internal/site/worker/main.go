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

	"morris/cmd/internal/web"
	"morris/db"
)

const (
	// parallelProbes is large, since the more reads wait together, the more of them one request can serve.
	parallelProbes = 256
	// cacheBytes bounds what is in memory. The browser's storage has the other chunks.
	cacheBytes = 96 << 20
	// timeout is long, since a slow answer holds up nobody else, and the page can give up on it.
	timeout = time.Hour
)

func main() {
	start(js.Global().Get("morris"))
	select {} // the page ends the worker, and takes any other end for a crash
}

// start takes a Setting, as worker.js declares it.
func start(setting js.Value) {
	pack := newPack(setting.Get("pack"))
	d, err := db.OpenReader(pack, pack.size, &db.Options{Parallel: parallelProbes, ChunkBytes: pack.chunkSize, CacheBytes: cacheBytes})
	if err != nil {
		setting.Call("failed", err.Error())
		return
	}
	// The page shows each fault, so none needs a log.
	handler := web.Server{DB: d, Timeout: timeout, Log: log.New(io.Discard, "", 0)}.Handler()
	setting.Call("started", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go serve(handler, args[0])
		return nil
	}))
}

// serve answers a Call, as worker.js declares it.
func serve(handler http.Handler, call js.Value) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	abort := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
	call.Set("abort", abort)
	defer abort.Release()
	defer call.Delete("abort")

	reply := httptest.NewRecorder()
	request, err := http.NewRequestWithContext(ctx, call.Get("method").String(), "http://localhost/"+call.Get("url").String(), bytes.NewReader(bytesOf(call.Get("body"))))
	if err != nil {
		http.Error(reply, err.Error(), http.StatusBadRequest)
	} else {
		handler.ServeHTTP(reply, request)
	}
	call.Call("answer", reply.Code, reply.Header().Get("Content-Type"), reply.Body.String())
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
