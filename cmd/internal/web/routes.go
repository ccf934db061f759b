package web

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"
	"runtime"

	"golang.org/x/sync/semaphore"

	"morris/db"
	"morris/db/play"
	"morris/engine"
)

// Page holds the board's files, in the folder "page".
//
//go:embed page
var Page embed.FS

// An api holds what the endpoints share.
type api struct {
	Server
	rules engine.Rules
	// workers has a slot for each request that may be worked on at once. The
	// others wait, and cost nothing if their clients give up meanwhile.
	workers *semaphore.Weighted
	// largeBodies has a slot for each that is in memory, or on its way there.
	largeBodies *semaphore.Weighted
	// bodyBytes counts those being worked on. A record takes many times its size to
	// read, so the largest go one at a time, and leave the workers to other requests.
	bodyBytes *semaphore.Weighted
}

func newAPI(s Server) *api {
	const workersPerCore = 4 // as some wait for the disk
	s.Timeout, s.Log = cmp.Or(s.Timeout, DefaultTimeout), cmp.Or(s.Log, log.Default())
	return &api{s, s.DB.Rules(), semaphore.NewWeighted(int64(workersPerCore * runtime.GOMAXPROCS(0))), semaphore.NewWeighted(maxLargeBodies), semaphore.NewWeighted(maxBodyBytes)}
}

func (a *api) routes() http.Handler {
	variant := "/" + a.rules.String()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, Page, "page/index.html") })
	mux.Handle("GET /page/", http.FileServerFS(Page))
	mux.Handle("GET /info", a.ownPage(a.handle(a.info)))
	mux.Handle("GET "+variant, anyOrigin(a.handle(ofGame(a.tablebase))))
	mux.Handle("GET "+variant+"/mainline", anyOrigin(a.handle(ofGame(a.mainline))))
	for name, answer := range map[string]endpoint{
		"game": ofGame(a.game), "reply": ofGame(a.reply), "tries": ofGame(a.tries), "pgn": ofGame(a.pgn), "draw": ofGame(a.draw),
		"explanation": ofGame(a.explanation), "solution": ofGame(a.solution), "puzzle": a.puzzle, "ending": a.ending,
	} {
		mux.Handle("GET "+variant+"/"+name, a.ownPage(a.handle(answer)))
	}
	mux.Handle("POST "+variant+"/analysis", a.ownPage(a.handle(a.analysis)))
	mux.Handle("POST "+variant+"/values", a.ownPage(a.handle(a.values)))
	mux.HandleFunc("GET /", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, fmt.Sprintf("no such route: the board is at /, and this database answers at %s?fen=POSITION", variant), http.StatusNotFound)
	})
	guarded := a.knownHosts(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache") // a solver may yet add to the database
		guarded.ServeHTTP(w, r)
	})
}

// An endpoint returns a string to send as text, or any other value to send as JSON.
type endpoint func(context.Context, request) (any, error)

// A refusal is an error that has its own HTTP status.
type refusal struct {
	status int
	error
}

func badRequest(err error) error { return refusal{http.StatusBadRequest, err} }

func notFound(format string, args ...any) error {
	return refusal{http.StatusNotFound, fmt.Errorf(format, args...)}
}

// handle reads the whole request before it takes a worker, so that a slow client holds none.
func (a *api) handle(answer endpoint) http.Handler {
	tooSlow := fmt.Sprintf("there was no answer within %v: try again, or serve with a longer --timeout\n", a.Timeout)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength < 0 || r.ContentLength > smallBodyBytes { // one of unknown length may be large
			if !a.largeBodies.TryAcquire(1) {
				http.Error(w, fmt.Sprintf("the server has %d large bodies in hand already: try again", maxLargeBodies), http.StatusServiceUnavailable)
				return
			}
			defer a.largeBodies.Release(1)
		}
		asked, err := a.read(w, r)
		if err != nil {
			a.fail(w, r, err)
			return
		}
		http.TimeoutHandler(a.work(answer, asked), a.Timeout, tooSlow).ServeHTTP(w, r)
	})
}

func (a *api) read(w http.ResponseWriter, r *http.Request) (request, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return request{}, badRequest(fmt.Errorf("cannot read the query: %w", err))
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return request{}, refusal{http.StatusRequestEntityTooLarge, fmt.Errorf(`the body has more than %d MiB: "morris analyze" and "morris query" take files of any size`, maxBodyBytes>>20)}
	case errors.Is(err, os.ErrDeadlineExceeded):
		return request{}, refusal{http.StatusRequestTimeout, fmt.Errorf("the request did not arrive within %v", a.Timeout)}
	case err != nil:
		return request{}, badRequest(fmt.Errorf("cannot read the request: %w", err))
	}
	return newRequest(a.rules, query, body)
}

// work answers once a worker is free.
func (a *api) work(answer endpoint, asked request) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if size := int64(len(asked.body)); size > smallBodyBytes {
			if err := a.bodyBytes.Acquire(r.Context(), size); err != nil {
				a.fail(w, r, err)
				return
			}
			defer a.bodyBytes.Release(size)
		}
		if err := a.workers.Acquire(r.Context(), 1); err != nil {
			a.fail(w, r, err)
			return
		}
		defer a.workers.Release(1)
		reply, err := answer(r.Context(), asked)
		if err != nil {
			a.fail(w, r, err)
			return
		}
		// A write fails only if the client has gone or has been told of a timeout.
		if text, ok := reply.(string); ok {
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			_, _ = io.WriteString(w, text)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply)
	})
}

func (a *api) fail(w http.ResponseWriter, r *http.Request, err error) {
	status := http.StatusInternalServerError
	switch refused, isRefusal := errors.AsType[refusal](err); {
	case isRefusal:
		status = refused.status
	case errors.Is(err, play.ErrGameOver):
		status = http.StatusBadRequest
	case errors.Is(err, db.ErrNoDistances):
		status = http.StatusNotFound
	case r.Context().Err() != nil:
		status = http.StatusServiceUnavailable
	default:
		a.Log.Printf("%s: %v", r.Pattern, err)
	}
	http.Error(w, err.Error(), status)
}
