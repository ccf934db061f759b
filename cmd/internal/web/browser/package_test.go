package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"morris/db"
	"morris/engine"
)

// testPackage runs the JavaScript package, whose other tests are in js/test.
func testPackage(browser context.Context, t *testing.T) {
	pack := packed(t, engine.Rules{}, 4, db.Play)
	sendPack := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*") // and no more, as on GitHub Pages
		http.ServeFile(w, r, pack)
	}
	elsewhere := httptest.NewServer(http.HandlerFunc(sendPack))
	defer elsewhere.Close()
	app := http.NewServeMux()
	app.Handle("/", plainHost(compiled(t, "./cmd/internal/wasm/library")))
	app.HandleFunc("/standard.pack", sendPack)
	app.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>") })
	app.HandleFunc("/index.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(repository, "js/index.js"))
	})

	b := openTab(browser, t, hostWith(t, app))
	b.run(chromedp.Navigate(b.url + "/"))
	for _, source := range []string{`"standard.pack"`, fmt.Sprintf("%q", elsewhere.URL), `await (await fetch("standard.pack")).blob()`} {
		got := evaluate[string](b, fmt.Sprintf(`import("./index.js").then(async ({ open }) => {
			const db = await open(%s), position = %q;
			return JSON.stringify([await db.probe(position), await db.probe(await db.play(position, await db.bestMove(position))), typeof process]);
		})`, source, lossIn26))
		if want := `[{"result":"loss","plies":26},{"result":"win","plies":25},"undefined"]`; got != want {
			t.Errorf("from %s the package gives %s, want %s", source, got, want)
		}
	}
}
