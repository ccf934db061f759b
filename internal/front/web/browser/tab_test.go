package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// startBrowser skips the test if there is no browser, unless this is CI.
func startBrowser(t *testing.T) context.Context {
	if testing.Short() {
		t.Skip("skipped the browser test: -short")
	}
	path := findBrowser()
	if path == "" && os.Getenv("CI") != "" {
		t.Fatal("CI must run the browser test: install chromium")
	}
	if path == "" {
		t.Skip("skipped the browser test: neither chromium nor Chrome is installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 1400), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func findBrowser() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// A tab shows one site. Its methods return once the page has come to rest, and end the test at any failure.
type tab struct {
	site
	t   *testing.T
	ctx context.Context
}

func openTab(browser context.Context, t *testing.T, s site) tab {
	ctx, closeTab := chromedp.NewContext(browser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	console, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err == nil && message.Source != "network" { // which logs each refusal
				t.Errorf("the console has %v", message)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-done })
	return tab{s, t, ctx}
}

func (b tab) run(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.run(actions...)
	// The first wait lets the page see a change of address.
	evaluate[bool](b, `(async () => {
		do { await new Promise((resolve) => setTimeout(resolve, 20)); } while (document.querySelector("main").ariaBusy !== "false");
		return true;
	})()`)
}

func evaluate[T any](b tab, script string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b tab) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/"+address))
}

func (b tab) click(selector chromedp.CSS) {
	b.t.Helper()
	b.do(chromedp.Click(selector))
}

func point(name string) chromedp.CSS { return chromedp.CSS(fmt.Sprintf("[data-point=%q]", name)) }

func (b tab) choose(points ...string) {
	b.t.Helper()
	for _, name := range points {
		b.click(point(name))
	}
}

// enter types a line into a field.
func (b tab) enter(field chromedp.CSS, text string) {
	b.t.Helper()
	b.do(chromedp.SendKeys(field, text+kb.Enter))
}

func (b tab) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.matches("input") ? e.value : e.textContent)`, selector))
}

func (b tab) want(selector, text string) {
	b.t.Helper()
	if got := strings.Join(b.texts(selector), " "); !strings.Contains(got, text) {
		b.t.Fatalf("%s reads %q, want %q; the page says %q", selector, got, text, b.texts("#problem, #headline, #detail"))
	}
}

func (b tab) count(selector string, want int) {
	b.t.Helper()
	if got := len(b.texts(selector)); got != want {
		b.t.Fatalf("%d elements match %s, want %d", got, selector, want)
	}
}
