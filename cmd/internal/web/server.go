// Package web serves a database over HTTP: a JSON API, and a board for the browser
// that is built on it. docs/guide/web.md describes both.
//
// The server keeps nothing between requests. Each names its position, and the
// moves that led to it where they matter.
package web

import (
	"context"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"morris/db"
)

// The limits on a request.
const (
	maxHeaderBytes = 64 << 10 // the URL included
	maxBodyBytes   = 4 << 20
	maxLargeBodies = 16     // at one time
	maxGames       = 10_000 // in a record
	maxPlies       = 4000   // in a game
	maxLines       = 10_000 // in a list of positions
	// A small body costs no more than a header may, so any number can wait.
	smallBodyBytes = maxHeaderBytes
	// DefaultTimeout is the time that a request may take unless [Server] sets another.
	DefaultTimeout = 15 * time.Second
)

// A Server answers from one database.
type Server struct {
	DB *db.DB
	// Host is the name on which it listens, and AllowedHosts are those of proxies before it.
	// It answers to these, to this computer's own names, and to any address in figures.
	Host         string
	AllowedHosts []string
	// Timeout bounds the reading of a request, and then the work on it. Zero means [DefaultTimeout].
	Timeout time.Duration
	// Log receives the faults that are not a client's. Nil means the standard logger.
	Log *log.Logger
}

// Handler answers requests that come by another way than [Server.Serve], as they do within a browser.
func (s Server) Handler() http.Handler { return newAPI(s).routes() }

// Serve answers until ctx ends. It then closes the listener, lets the requests
// under way finish, and returns nil.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	a := newAPI(s)
	server := &http.Server{
		Handler:        a.routes(),
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    a.Timeout,
		WriteTimeout:   2 * a.Timeout,
		IdleTimeout:    time.Minute,
		ErrorLog:       a.Log,
	}
	closeUnusedOnShutdown(server)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), a.Timeout)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

// closeUnusedOnShutdown spares a shutdown the five seconds that it would wait
// for the connections that browsers open ahead of need.
func closeUnusedOnShutdown(server *http.Server) {
	var unused sync.Map
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateNew {
			unused.Store(conn, nil)
		} else {
			unused.Delete(conn)
		}
	}
	server.RegisterOnShutdown(func() {
		for conn := range unused.Range {
			_ = conn.(net.Conn).Close() // it may have closed already
		}
	})
}
