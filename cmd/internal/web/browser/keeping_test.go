package browser

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"morris/engine"
)

// travel goes so many entries forward in the browser's history.
func (b tab) travel(entries int) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`new Promise((resolve) => { onpopstate = resolve; history.go(%d); }).then(() => %s)`, entries, restScript))
}

func testKeepingGames(b tab) {
	b.visit("#play?moves=d6,d2,f4,b4")
	b.click("#first")
	b.choose("a1")
	b.want("#notice", "earlier position")
	b.enter("#move-text", "a1")
	b.count("#score li", 4)
	b.count("#undo:disabled", 1)
	b.click("#play-on")
	b.count("#score li", 0)
	b.click("#shelf button")
	b.want("#score", "b4")

	b.click("#new-game")
	b.want("#shelf", "4 plies: d6 d2 f4 b4")
	b.travel(-1)
	b.want("#score", "b4")

	// Back leads to an entry that is older than the game's last moves.
	b.click("#tab-explore")
	b.click("#tab-play")
	b.choose("a7")
	b.travel(-2)
	b.count("#score li", 6)
	b.count("#shelf li", 0)

	b.endSession()
	b.open("")
	b.count("#score li", 6)

	b.visit("#explore?moves=a7,a1,g1&ply=1")
	b.choose("d5")
	b.count("#score li", 2)
	b.click("#shelf button")
	b.want("#score", "g1")
	b.want("#shelf", "a7 d5")
}

func testKeepingTabs(b tab) {
	b.visit("#analyse")
	b.analyse(fmt.Sprintf("[White \"Anna\"]\n[FEN %q]\n\n1. a7 {bold} b6 2. d7 *\n\n1. d6 *", engine.Start(4)))
	b.travel(-1)
	b.want("#headline", "Paste a game")
	b.travel(1)
	b.click("#next")
	b.choose("g1")
	b.click("#tab-setup")
	b.choose("d7", "a1")
	b.do(chromedp.DragAndDrop(point("a1"), point("e3")))
	b.do(chromedp.Reload())
	b.count(`.w[data-point="d7"], .w[data-point="e3"]`, 2)
	b.click("#clear")
	b.travel(-1)
	b.count(".point.w", 2)

	b.click("#tab-analyse")
	b.want("#score", "g1")
	b.click("#back-to-game")
	b.want("#side-w", "Anna")
	b.want("#remark", "bold")
	b.want("#record", "{bold}")
	b.count("#games option", 2)
}

// breakScript makes the next reply that starts with a text break off, however it has come.
func breakScript(start string) string {
	return fmt.Sprintf(`{
		const { text } = Response.prototype;
		Response.prototype.text = async function () {
			const body = await text.call(this);
			if (!body.startsWith(%q)) return body;
			Response.prototype.text = text;
			throw new TypeError("broken off");
		};
	}`, start)
}

func testTryingAgain(b tab) {
	const info, position, move = `{"variant"`, `{"start"`, `{"move"`
	atNextLoad := `if (location.hash === "#play?side=w") ` + breakScript(info)
	b.run(command(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: atNextLoad}),
		chromedp.Navigate("about:blank"), chromedp.Navigate(b.url+"/#play?side=w"), chromedp.WaitVisible(chromedp.CSS("#retry")))
	b.click("#retry")
	b.want("#headline", "Your move")

	for _, broken := range []string{position, move} {
		b.script(breakScript(position))
		b.visit("#play?moves=d6,d2")
		b.click("#retry")
		b.count("#score li", 2)

		b.script(breakScript(broken))
		b.choose("f4")
		b.want("#problem", "does not answer")
		b.count(".point.w, .point.b", len(b.texts("#score li")))
		b.click("#retry")
		b.count("#score li", 4)
		b.want("#headline", "Your move")
		b.count("#problem[hidden]", 1)
	}

	b.visit("#puzzle")
	b.script(breakScript(position))
	b.click("#solution")
	b.click("#retry")
	b.want("#headline", "The solution")
}

// save returns the text of the file that the page saves.
func (b tab) save() string {
	b.t.Helper()
	_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: b.t.TempDir(), EventsEnabled: new(true)})
	if err != nil {
		b.t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	events := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	b.click("#to-pgn")
	for event, err := range events {
		if err == nil && event.State == browser.DownloadProgressStateCompleted {
			text, err := os.ReadFile(event.FilePath)
			if err != nil {
				b.t.Fatal(err)
			}
			return string(text)
		}
	}
	b.t.Fatal("the page has saved no file")
	return ""
}

func testSaving(b tab) {
	wantSaved := func(parts ...string) {
		b.t.Helper()
		if text := b.save(); !regexp.MustCompile("(?s)" + strings.Join(parts, ".*")).MatchString(text) {
			b.t.Fatalf("the record is\n%s\nwant %q", text, parts)
		}
	}
	const dated = `Date "\d{4}\.\d\d\.\d\d"`
	b.visit("#play?moves=d6,d2&level=club")
	b.enter("#name", "Anna_B. & Co")
	wantSaved(dated, `White "Anna_B. & Co"`, `Black "Morris \(Club\)"`, "1. d6 d2")
	b.click("#to-explore")
	b.enter("#black", "!")
	b.click("#to-analyse")
	wantSaved(dated, `White "Anna_B. & Co"`, `Black "[^"]*![^"]*"`, `d6 {\[%value`)

	b.analyse(fmt.Sprintf("[Date \"1996.05.01\"]\n[White \"Jürgen\"]\n[FEN %q]\n\n1. a7 b6 2. d7 d6 3. a1 {oops} *", engine.Start(3)))
	wantSaved("1996.05.01", "Jürgen", `a1\?\?`, "oops")
	b.choose("e3")
	wantSaved("1996.05.01", "Jürgen", `1. a7.*\(1. e3\).*oops`)
}

// endSession makes the next load of the page find nothing of its tab's, as when the browser has been closed.
func (b tab) endSession() {
	b.t.Helper()
	b.script(`sessionStorage.clear(); Storage.prototype.setItem = () => {}`)
}
