package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func startBrowser(t testing.TB) context.Context {
	path := findBrowser(t, "chromium", "chromium-browser", "google-chrome", "chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1000, 900), chromedp.DisableGPU,
		// The browser's own toolbar is made of pages too, which cost more than the board does.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,BackForwardCache,RenderDocument"), chromedp.Flag("kiosk", true),
		chromedp.Flag("accept-lang", "en"), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// findBrowser skips the test if a browser goes by none of its names, unless this is CI.
func findBrowser(t testing.TB, names ...string) string {
	if testing.Short() {
		t.Skip("skipped the browser test: -short")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must run the browser test: install %s", names[0])
	}
	t.Skipf("skipped the browser test: %s is not installed", names[0])
	return ""
}

// A tab shows one site. Its methods return once the page has come to rest, and end the test at any failure.
type tab struct {
	site
	t   testing.TB
	ctx context.Context
}

func openTab(browser context.Context, t testing.TB, s site) tab {
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewWindow(false))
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
	evaluate[bool](b, restScript)
}

// restScript waits for the page to come to rest. The first wait lets it see a change of address.
const restScript = `(async () => {
	do { await new Promise((resolve) => setTimeout(resolve, 10)); } while (document.querySelector("main").ariaBusy !== "false" || document.querySelector("#lesson")?.ariaBusy === "true");
	return true;
})()`

// command makes an action of one of the protocol's commands.
func command[P, R any](c cdp.Command[P, R], parameters P) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, c, parameters)
		return err
	})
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

// open loads the page afresh.
func (b tab) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/"+address))
}

// visit follows a link within the page, which is quicker.
func (b tab) visit(address string) {
	b.t.Helper()
	b.script(fmt.Sprintf("location.hash = %q", address))
}

func (b tab) script(script string) {
	b.t.Helper()
	evaluate[bool](b, script+";"+restScript)
}

// pick chooses an option of a list.
func (b tab) pick(list, value string) {
	b.t.Helper()
	b.script(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change", {bubbles: true}))`, list, value))
}

func (b tab) analyse(record string) {
	b.t.Helper()
	b.run(chromedp.SetValue(chromedp.CSS("#record"), record))
	b.click("#analyse")
}

func (b tab) click(selector chromedp.CSS) {
	b.t.Helper()
	// This takes fewer trips to the browser than chromedp.Click.
	at := evaluate[place](b, fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "nearest"}), %s`, selector, centreScript(selector)))
	if at == (place{}) {
		b.t.Fatalf("%s is hidden", selector)
	}
	b.do(chromedp.MouseClickXY(at.X, at.Y))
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
	evaluate[bool](b, fmt.Sprintf(`document.querySelector(%q).focus(), true`, field))
	b.do(command(input.InsertText, input.InsertTextParams{Text: text}), chromedp.KeyEvent(kb.Enter))
}

func (b tab) texts(selector string) []string {
	b.t.Helper()
	return evaluate[[]string](b, textsScript(selector))
}

func textsScript(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.matches("input, textarea") ? e.value : e.textContent)`, selector)
}

// eventually reports whether a condition comes to hold. A browser delivers some events,
// such as those of a finger or of its history, after the page has seemed to be at rest.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience / 2); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// await is [eventually] for the texts of some elements. If it has had to wait, it lets the page come to rest again.
func (b tab) await(selector string, right func(texts []string) bool) bool {
	b.t.Helper()
	holds := func() bool { return right(b.texts(selector)) }
	return holds() || eventually(holds) && evaluate[bool](b, restScript)
}

func (b tab) want(selector, text string) {
	b.t.Helper()
	if !b.await(selector, func(got []string) bool { return strings.Contains(strings.Join(got, " "), text) }) {
		b.t.Fatalf("%s reads %q, want %q; the page says %q", selector, b.texts(selector), text, b.texts("#reason, #notice, #headline, #detail"))
	}
}

func (b tab) count(selector string, want int) {
	b.t.Helper()
	if !b.await(selector, func(got []string) bool { return len(got) == want }) {
		b.t.Fatalf("%d elements match %s, want %d", len(b.texts(selector)), selector, want)
	}
}

// A place is in the pixels of the window.
type place struct{ X, Y float64 }

func centreScript(selector chromedp.CSS) string {
	return fmt.Sprintf(`(({x, y, width, height}) => ({X: x + width / 2, Y: y + height / 2}))(document.querySelector(%q).getBoundingClientRect())`, selector)
}

// A view is what the tests need of the reply about a position.
type view struct {
	Moves, Steps []struct {
		Move, From, To string
		Takes          []string
	}
}

// module is a script for the address of one of the page's modules, which a static site has in its version's folder.
func module(name string) string {
	return fmt.Sprintf(`new URL(%q, document.querySelector("script[type=module]:last-of-type").src)`, name)
}

// viewScript asks about the position that the page shows, by the way that the page itself asks.
var viewScript = `import(` + module("api.js") + `).then(async (api) => {
	const { moves, steps } = await api.view({ start: document.querySelector("#share-plain").value, moves: [] });
	const brief = ({ move, from, to, takes }) => ({ Move: move, From: from, To: to, Takes: takes });
	return { Moves: moves.map(brief), Steps: steps.map(brief) };
})`

func (b tab) view() view {
	b.t.Helper()
	return evaluate[view](b, viewScript)
}
