package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"morris/cmd/internal/web"
	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// testStatic tests what only a static site does.
func testStatic(browser context.Context, t *testing.T) {
	for name, test := range map[string]func(context.Context, *testing.T){
		"answers as the server does": testSameAnswers,
		"outlasts its host":          testFaultyHost,
		"tells of a failed start":    testFirstVisit,
		"suits other hosts":          testRecipes,
		"keeps sites apart":          testNeighbours,
		"is upgraded":                testUpgrade,
		"plays without a network":    testOffline,
		"shares the package's glue":  testPackage,
	} {
		t.Run(name, func(t *testing.T) { test(browser, t) })
	}
}

// A call is a request, which has a body if it is a POST.
type call struct{ URL, Body string }

// send makes calls side by side through the page's transport, and returns the status and the text of each reply.
func (b tab) send(calls ...call) []string {
	b.t.Helper()
	list, _ := json.Marshal(calls)
	return evaluate[[]string](b, fmt.Sprintf(`import(`+module("transport.js")+`).then(({ send }) => Promise.all(%s.map(({ URL, Body }) =>
		send(URL, Body ? { method: "POST", body: Body } : {}).then(async (r) => r.status + " " + await r.text(), String))))`, list))
}

// answer is what the server says to a call.
func answer(d *db.DB, c call) string {
	method, reply := http.MethodGet, httptest.NewRecorder()
	if c.Body != "" {
		method = http.MethodPost
	}
	web.Server{DB: d, Timeout: patience}.Handler().ServeHTTP(reply, httptest.NewRequest(method, "http://localhost/"+c.URL, strings.NewReader(c.Body)))
	return fmt.Sprint(reply.Code, " ", reply.Body)
}

func (b tab) agrees(d *db.DB, calls ...call) {
	b.t.Helper()
	for i, got := range b.send(calls...) {
		if want := answer(d, calls[i]); got != want {
			b.t.Fatalf("%s gives %.300s, want %.300s", calls[i].URL, got, want)
		}
	}
}

// positionsOf returns so many random positions of each sector.
func positionsOf(t *testing.T, d *db.DB, count int) (positions []string) {
	sectors, err := d.Sectors()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range sectors {
		for range count {
			positions = append(positions, index.RandomPosition(random, s).String())
		}
	}
	return positions
}

func valuesOf(positions []string) call { return call{"standard/values", strings.Join(positions, "\n")} }

func testSameAnswers(browser context.Context, t *testing.T) {
	const splitBytes = 10_007 // so that reads cross from file to file
	pack := packed(t, engine.Rules{}, 4, db.Play)
	d, b := dbtest.OpenPath(t, pack), openTab(browser, t, hostWith(t, plainHost(writeSite(t, t.TempDir(), pack, splitBytes))))
	calls := []call{
		valuesOf(positionsOf(t, d, 10)),
		{URL: "info"},
		{URL: "standard/puzzle?seed=1"},
		{URL: "standard/ending?sector=4-3&pick=longest"},
		{URL: "standard/mainline?fen=" + url.QueryEscape(lossIn26)},
		{URL: "standard/game?fen=nonsense"},
		{URL: "wmd"},
		{"standard/analysis", fmt.Sprintf("[White \"Jürgen\"]\n[FEN %q]\n\n1... a4-a7 2. g1-a1 a7-a4", lossIn26)},
	}
	for i, p := range positionsOf(t, d, 1) {
		route := []string{"standard?", "standard/game?", "standard/reply?seed=1&"}[i%3]
		calls = append(calls, call{URL: route + "fen=" + url.QueryEscape(p)})
	}
	b.open("")
	b.agrees(d, calls...)
}

// A fickleHost lets a test change how the pack is sent.
type fickleHost struct {
	files    http.Handler
	fault    atomic.Pointer[http.HandlerFunc]
	requests atomic.Int64 // for the pack
	// These hold for all files.
	down, hangs atomic.Bool
	missing     atomic.Pointer[string] // the end of a name
	gone        chan struct{}          // ends the requests that hang
}

func (h *fickleHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.down.Load() {
		panic(http.ErrAbortHandler)
	}
	if h.hangs.Load() {
		h.hang(w, r)
		return
	}
	if name := h.missing.Load(); name != nil && strings.HasSuffix(r.URL.Path, *name) {
		http.NotFound(w, r)
		return
	}
	if strings.HasPrefix(r.URL.Path, "/pack-") {
		h.requests.Add(1)
		if fault := h.fault.Load(); *fault != nil {
			(*fault)(w, r)
			return
		}
	}
	h.files.ServeHTTP(w, r)
}

func (h *fickleHost) set(fault http.HandlerFunc) { h.fault.Store(&fault) }

func newFickleHost(dir string) *fickleHost {
	h := &fickleHost{files: plainHost(dir), gone: make(chan struct{})}
	h.set(nil)
	return h
}

// zeros sends as many bytes as it is given, but wrong ones.
type zeros struct{ http.ResponseWriter }

func (z zeros) Write(data []byte) (int, error) {
	n, err := io.Copy(z.ResponseWriter, bytes.NewReader(make([]byte, len(data))))
	return int(n), err
}

func testFaultyHost(browser context.Context, t *testing.T) {
	pack := packed(t, engine.Rules{}, 4, db.Exact)
	d, h := dbtest.OpenPath(t, pack), newFickleHost(writeSite(t, t.TempDir(), pack, 0))
	b, all := openTab(browser, t, hostWith(t, h)), valuesOf(positionsOf(t, d, 3))
	h.set(http.NotFound)
	b.run(chromedp.Navigate(b.url+"/#explore?fen="+url.QueryEscape(lossIn26)), chromedp.WaitVisible(chromedp.CSS("#retry")))
	b.want("#problem", "A file of the site is missing")
	h.set(nil)
	b.click("#retry")
	b.want("#headline", "White wins in 26")

	h.set(http.NotFound)
	if got := b.send(all)[0]; !strings.Contains(got, "fault.changed") {
		t.Errorf("a missing pack gives %.200s", got)
	}
	h.set(func(w http.ResponseWriter, r *http.Request) { h.files.ServeHTTP(zeros{w}, r) })
	if got := b.send(all)[0]; !strings.Contains(got, "fault.damaged") {
		t.Errorf("a damaged pack gives %.200s", got)
	}
	// The damage is forgotten. Now the host is busy once, and then takes no notice of ranges.
	var refused atomic.Bool
	h.set(func(w http.ResponseWriter, r *http.Request) {
		if !refused.Swap(true) {
			http.Error(w, "busy", http.StatusTooManyRequests)
			return
		}
		r.Header.Del("Range")
		h.files.ServeHTTP(w, r)
	})
	b.agrees(d, all)

	b.open("#explore?fen=" + url.QueryEscape(lossIn26))
	before := h.requests.Load()
	if b.agrees(d, all); h.requests.Load() != before {
		t.Errorf("a second visit made %d requests for what the first had fetched", h.requests.Load()-before)
	}
}

// until waits for an element to show.
func (b tab) until(selector string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`(async () => {
		while (!document.querySelector(%q)?.checkVisibility()) { await new Promise((resolve) => setTimeout(resolve, 20)); }
		return true;
	})()`, selector))
}

func testOffline(browser context.Context, t *testing.T) {
	pack := packed(t, engine.Rules{}, 4, db.Exact)
	d, h := dbtest.OpenPath(t, pack), newFickleHost(writeSite(t, t.TempDir(), pack, 100_000))
	b := openTab(browser, t, hostWith(t, h))
	b.open("#explore?fen=" + url.QueryEscape(lossIn26))
	b.until("#offline-store")
	h.set(http.NotFound)
	b.click("#offline-store")
	b.until("#offline-note:not(:empty)")
	b.want("#offline-note", "could not be stored")
	h.set(func(w http.ResponseWriter, r *http.Request) { h.files.ServeHTTP(zeros{w}, r) })
	b.click("#offline-store")
	b.want("#offline-note", "arrived damaged")
	h.set(nil)
	b.store()

	h.hangs.Store(true)
	b.open("#play")
	b.choose("d6")
	b.want("#detail", "Morris played")
	b.agrees(d, valuesOf(positionsOf(t, d, 3)))

	b.awaitStored()
	second := openTab(browser, t, b.site)
	second.open("")
	second.awaitStored()
	second.click("#offline-forget")
	second.until("#offline-store")
	b.count("#offline-note:empty", 1)
	if !eventually(func() bool { return evaluate[int](b, `caches.keys().then(({ length }) => length)`) == 0 }) {
		t.Error("a cache is left")
	}
	h.revive()
	if !eventually(func() bool {
		return evaluate[int](b, `navigator.serviceWorker.getRegistrations().then(({ length }) => length)`) == 0
	}) {
		t.Error("a service worker is left")
	}
}
