package browser

import (
	"bytes"
	"compress/gzip"
	"context"
	"mime"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	static "morris/cmd/internal/site"
	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

var lostEnding = "#explore?fen=" + url.QueryEscape(lossIn26)

// cloudflarePages answers a range with the whole file, and the name of a file that it lacks with the first page.
func cloudflarePages(dir string) http.Handler {
	files := plainHost(dir)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Range")
		if _, err := os.Stat(filepath.Join(dir, r.URL.Path)); err != nil {
			r.URL.Path = "/"
		}
		files.ServeHTTP(w, r)
	})
}

// githubPages compresses all but .gz files, and answers ranges of the compressed bytes.
func githubPages(dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if name == "/" {
			name = "index.html"
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if path.Ext(name) != ".gz" {
			var compressed bytes.Buffer
			z, _ := gzip.NewWriterLevel(&compressed, gzip.BestSpeed)
			_, _ = z.Write(data)
			_ = z.Close()
			data = compressed.Bytes()
			w.Header().Set("Content-Encoding", "gzip")
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		w.Header().Set("Cache-Control", "max-age=600")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	})
}

func testRecipes(browser context.Context, t *testing.T) {
	const pack = repository + "/db/testdata/compact.pack"
	d := dbtest.OpenPath(t, pack)
	for name, standIn := range map[string]func(string) http.Handler{"cloudflare-pages": cloudflarePages, "github-pages": githubPages} {
		var asked sync.Map
		files := standIn(writeSiteWith(t, t.TempDir(), pack, static.Options{Host: name}))
		b := openTab(browser, t, hostWith(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if _, again := asked.LoadOrStore(r.URL.Path, nil); again && name == "cloudflare-pages" && strings.HasPrefix(r.URL.Path, "/pack-") {
				t.Errorf("%s is fetched whole twice", r.URL.Path)
			}
			files.ServeHTTP(w, r)
		})))
		b.open(lostEnding)
		b.want("#headline", "White wins, with a capture or the end in")
		b.want("#legend", "to the next capture or the end")
		b.agrees(d, valuesOf(positionsOf(t, d, 3)))
		b.store()
		b.visit("#puzzle")
		b.click("#solution")
		b.want("#detail", "At the end: ")
	}
}

// store stores the site for play without a network.
func (b tab) store() {
	b.t.Helper()
	b.until("#offline-store")
	b.click("#offline-store")
	b.awaitStored()
}

func (b tab) awaitStored() {
	b.t.Helper()
	b.until("#offline-store[hidden] ~ #offline-forget")
	b.want("#offline-note", "is stored on this device, and plays")
}

// hang accepts a request and never answers.
func (h *fickleHost) hang(_ http.ResponseWriter, r *http.Request) {
	select {
	case <-r.Context().Done():
	case <-h.gone:
	}
	panic(http.ErrAbortHandler)
}

// revive ends the requests that hang, as a browser's time-out would.
func (h *fickleHost) revive() {
	h.hangs.Store(false)
	for {
		select {
		case h.gone <- struct{}{}:
		default:
			return
		}
	}
}

// across waits for a condition while the page may load itself anew.
func (b tab) across(condition string) {
	b.t.Helper()
	if !eventually(func() bool {
		holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)) // which fails between two pages
		return holds
	}) {
		b.t.Fatalf("the page does not come to %s", condition)
	}
}

func testFirstVisit(browser context.Context, t *testing.T) {
	h := newFickleHost(writeSite(t, t.TempDir(), packed(t, engine.Rules{}, 4, db.Exact), 0))
	b := openTab(browser, t, hostWith(t, h))
	h.missing.Store(new("/board.js"))
	b.run(command(page.Navigate, page.NavigateParams{URL: b.url + "/" + lostEnding}))
	b.across(`performance.getEntriesByType("navigation")[0].type === "reload" && document.querySelector(".broken #reload").checkVisibility({visibilityProperty: true})`)
	h.missing.Store(nil)
	b.start("#reload")
	b.across(`document.querySelector(".started") !== null`)
	b.want("#headline", "White wins in 26")

	h.set(h.hang)
	evaluate[bool](b, `location.hash = "#explore?moves=d6", true`)
	b.until("#retry")
	b.want("#problem", "does not answer")
	h.set(nil)
	b.click("#retry")
	b.count("#board .badge", engine.Points-1)
}

// testNeighbours puts two sites on one host, and then replaces the pack of one.
func testNeighbours(browser context.Context, t *testing.T) {
	dir := t.TempDir()
	large, small := packed(t, engine.Rules{}, 4, db.Exact), packed(t, engine.Rules{}, 3, db.Results)
	writeSite(t, filepath.Join(dir, "a"), large, 0)
	writeSite(t, filepath.Join(dir, "b"), large, 0)
	b := openTab(browser, t, hostWith(t, plainHost(dir)))
	b.open("a/#play?moves=d6,d2")
	b.visit("#analyse?moves=d6,d2,f4")
	b.open("b/")
	b.count("#score li, #shelf li", 0)

	writeSite(t, filepath.Join(dir, "a"), small, 0)
	b.run(command(network.ClearBrowserCache, cdp.Empty{}))
	b.open("a/#analyse")
	b.want("#summary", "Unknown")
	b.endSession()
	b.open("a/")
	b.want("#side-w", "3 in hand")
	b.want("#shelf", "d6 d2")
}

// oldWriter is a program for the tree of Morris 0.2.
const oldWriter = `package main

import ("context"; "os"; "morris/internal/front/site")

func main() {
	if _, err := site.Write(context.Background(), os.Args[1], os.Args[2], site.Options{Program: os.DirFS("program")}); err != nil {
		panic(err)
	}
}`

// writeOldSite has Morris 0.2 write a site.
func writeOldSite(t *testing.T, dir, pack string) string {
	const release = "74cb54d"
	if exec.Command("git", "cat-file", "-e", release).Run() != nil {
		t.Skipf("skipped the upgrade from Morris 0.2: this checkout lacks commit %s", release)
	}
	run := func(dir, script string, args ...string) error {
		shell := exec.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
		shell.Dir, shell.Stderr = dir, os.Stderr
		return shell.Run()
	}
	tree := once(t, release, func(tree string) error {
		return run(repository, `mkdir -p "$1/writer"; git archive "$2" | tar -x -C "$1"; cd "$1"; printf %s "$3" > writer/main.go
			go run -trimpath ./internal/front/site/compile program; go build -trimpath -o write ./writer`, tree, release, oldWriter)
	})
	if err := run(tree, `./write "$@"`, pack, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// testUpgrade takes a visitor of a site from Morris 0.2 through a new release, and then through a new pack.
func testUpgrade(browser context.Context, t *testing.T) {
	first, second := packed(t, engine.Rules{}, 4, db.Exact), packed(t, engine.Rules{}, 3, db.Exact)
	dir := writeOldSite(t, t.TempDir(), first)
	h := newFickleHost(dir)
	b := openTab(browser, t, hostWith(t, h))
	b.open("#play?moves=d6,d2&level=club")
	b.store()

	writeSite(t, dir, first, 0)
	fetched := h.requests.Load()
	b.endSession()
	b.open("")
	if len(b.texts("#resign")) == 0 { // the browser has kept the old first page, whose program is gone
		b.do(chromedp.Reload())
	}
	b.want("#score", "d2")
	b.want("#side-b", "Morris (Club)")
	b.awaitStored()
	if more := h.requests.Load() - fetched; more > 0 {
		t.Errorf("the same pack cost %d more requests", more)
	}
	b.renewWorker()
	h.hangs.Store(true)
	b.open("#explore")
	b.want("#side-w", "4 in hand")

	// The copy stays until one of the new pack is whole.
	h.revive()
	writeSite(t, dir, second, 0)
	b.renewWorker()
	b.openUntil("#explore?moves=a7", "#side-b", "3 in hand")
	b.want("#offline-note", "Another version is stored")
	h.hangs.Store(true)
	b.open("#explore?moves=a1")
	b.want("#side-b", "4 in hand")
	b.count("#board .badge.unknown", 0)
	h.revive()
	b.openUntil("#explore?moves=a7", "#side-b", "3 in hand")
	b.store()
	h.down.Store(true)
	b.open("#explore?moves=a1")
	b.want("#side-b", "3 in hand")
	if !eventually(func() bool { return evaluate[int](b, `indexedDB.databases().then(({ length }) => length)`) == 1 }) {
		t.Error("the first pack is still stored")
	}
}

// renewWorker does at once what a browser does some time after each visit.
func (b tab) renewWorker() {
	b.t.Helper()
	evaluate[bool](b, `navigator.serviceWorker.getRegistration().then(async (registration) => {
		await registration.update();
		while (registration.installing || registration.waiting || registration.active.state !== "activated") { await new Promise((resolve) => setTimeout(resolve, 20)); }
		return true;
	})`)
}

// openUntil loads the page until it has a text, since a busy machine can be too slow for the stored copy's patience.
func (b tab) openUntil(address, selector, text string) {
	b.t.Helper()
	eventually(func() bool {
		b.open(address)
		return strings.Contains(b.texts(selector)[0], text)
	})
	b.want(selector, text)
}
