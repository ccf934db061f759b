package browser

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"morris/db"
	"morris/engine"
)

func TestBrowser(t *testing.T) {
	browser := startBrowser(t)
	t.Run("serve", func(t *testing.T) { testBoard(browser, t, serve) })
	t.Run("site", func(t *testing.T) { testBoard(browser, t, host) })
	t.Run("random use", func(t *testing.T) { testRandomUse(browser, t) })
	t.Run("repetition", func(t *testing.T) { testPlayingOut(browser, t) })
	t.Run("static", func(t *testing.T) { testStatic(browser, t) })
}

func TestFirefox(t *testing.T) {
	testFirefox(startFirefox(t), host(t, engine.Rules{}, 4, db.Exact))
}

// hurryScript spares the tests the page's pauses for the eye, and its animations.
const hurryScript = `{
	const wait = window.setTimeout.bind(window);
	window.setTimeout = (then, ms) => wait(then, ms > 100 && ms < 500 ? 0 : ms);
	Element.prototype.animate = () => {};
}`

// forgetScript leaves the page as at a first visit, once it has followed a link.
var forgetScript = `import(` + module("state.js") + `).then(({ state }) => {
	for (const part of [state.modes, state.tally]) {
		Object.keys(part).forEach((key) => delete part[key]);
	}
	Object.assign(state.settings, { side: "w", level: "perfect" });
	localStorage.clear();
	history.replaceState(null, "", "#");
	return true;
})`

// testBoard tries the whole page, on sites that start makes for a game of so many men.
func testBoard(browser context.Context, t *testing.T, start func(t *testing.T, rules engine.Rules, men int, kind db.Kind) site) {
	open := func(t *testing.T, s site) tab {
		b := openTab(browser, t, s)
		b.run(command(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: hurryScript + gateScript}),
			command(css.Disable, cdp.Empty{}), command(network.Disable, cdp.Empty{})) // whose events are many, and of no use here
		return b
	}
	// Loading the page costs more than most tests do, so they share a tab. Those that change the browser's settings come last.
	b := open(t, start(t, engine.Rules{}, 4, db.Exact))
	b.open("")
	for _, c := range []struct {
		name string
		test func(tab)
	}{
		{"play", testPlay},
		{"play out an ending", testEnding},
		{"set up", testSetUp},
		{"analyse", testAnalyse},
		{"explore", testExplore},
		{"puzzle", testPuzzle},
		{"teach", testTeaching},
		{"keep games", testKeepingGames},
		{"keep the other tabs", testKeepingTabs},
		{"keep variations", testVariations},
		{"keep records", testKeepingRecords},
		{"who played", testWhoPlayed},
		{"learn from a loss", testLearning},
		{"resign and agree", testAgreeing},
		{"wait", testWaiting},
		{"save", testSaving},
		{"phone", testPhone},
		{"try again", testTryingAgain},
		{"german", testGerman},
	} {
		t.Run(c.name, func(t *testing.T) {
			b.t = t
			evaluate[bool](b, forgetScript)
			c.test(b)
		})
	}
	t.Run("morabaraba", func(t *testing.T) {
		testDiagonals(open(t, start(t, engine.Rules{Board: engine.DiagonalBoard, DrawLimit: 50}, 3, db.Exact)))
	})
	t.Run("lasker", func(t *testing.T) {
		testSlidesWithMenInHand(open(t, start(t, engine.Rules{Lasker: true}, 4, db.Exact)))
	})
	t.Run("pass", func(t *testing.T) {
		testPassing(open(t, start(t, engine.Rules{Blocked: engine.Passes}, 4, db.Exact)))
	})
	t.Run("other rules", func(t *testing.T) {
		testOtherRules(open(t, start(t, engine.Rules{Blocked: engine.Draws, NoProtection: true, FlyAt: 4}, 3, db.Exact)))
	})
	t.Run("no distances", func(t *testing.T) {
		testResultsAlone(open(t, start(t, engine.Rules{}, 3, db.Results)))
	})
}

func testPlay(b tab) {
	b.visit("#play")
	b.choose("d6")
	b.want("#detail", "Morris played")
	b.count(".point.w, .point.b", 2)
	b.click("#undo")
	b.count(".point.w, .point.b", 0)

	b.visit("#play?moves=a7,b6,d7,e3")
	b.choose("g7")
	b.want("#detail", "closed a mill")
	b.count(".point.b.target", 2)
	b.choose("b6")
	b.want("#score", "g7xb6")
	b.want("#headline", "Your move")
	b.count(".point.b", 2)
	b.click("#to-analyse")
	b.want("#summary", "Human3")

	b.visit("#play?moves=d6,d2")
	b.pick("#side", "b")
	b.count("#score li", 2)
	b.want("#headline", "Your move")
	b.want("#side-note", "You play Black from the next game")
	b.click("#new-game")
	b.want("#side-b", "you")
	b.want("#detail", "Morris played")
	b.pick("#side", "w") // which holds at once, as the user has not moved
	b.count("#score li", 0)
}

// waysToShift returns a function for each kind of input that moves a man.
func (b tab) waysToShift() []func(from, to string) {
	return []func(from, to string){
		func(from, to string) { b.choose(from, to) },
		func(from, to string) { b.do(chromedp.DragAndDrop(point(from), point(to))) },
		func(from, to string) {
			b.do(chromedp.Focus(point(from)), chromedp.KeyEvent(kb.Enter), chromedp.Focus(point(to)), chromedp.KeyEvent(" "))
		},
		func(from, to string) { b.enter("#move-text", from+"-"+to) },
	}
}

// testEnding wins an ending with each kind of input in turn.
func testEnding(b tab) {
	b.visit("#play?fen=...W....BWBW...B........_w_0_0")
	for _, shift := range b.waysToShift() {
		best := b.view().Moves[0]
		shift(best.From, best.To)
		b.want("#score", best.From+"-"+best.To)
		b.choose(best.Takes...)
	}
	b.want("#headline", "You have won")
	b.count("#score li", 7)

	b.pick("#side", "b")
	b.pick("#level", "beginner")
	b.want("#headline", "You have won")
	b.want("#side-b", "Morris (Perfect)")
}

func testSetUp(b tab) {
	b.visit("#setup")
	b.choose("d7", "g7", "a1", "a1", "g1")
	b.want("#detail", "Black has fewer than three men")
	b.click("#brush-b")
	b.choose("d5", "a4", "g4")
	b.do(chromedp.Focus(chromedp.CSS("#turn")), chromedp.KeyEvent("b"))
	b.want("#headline", "White wins in 26 plies")
	b.click("#setup-explore")
	b.want("#share-plain", lossIn26)

	b.click("#tab-setup")
	b.enter("#position-text", "********/@*@@OOOO/******** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes")
	b.want("#detail", "White has closed a mill")
	b.want("#headline", "Not in the database")

	b.do(chromedp.Focus(chromedp.CSS("#hand-b")), chromedp.KeyEvent("2"))
	b.want("#detail", "this is a handicap game")
	b.click("#setup-explore")
	b.want("#share-plain", " w 5 2 x")
	b.want("#detail", "this is a handicap game")
}

func testAnalyse(b tab) {
	const markup = "<img src=x onerror=alert(1)>"
	b.visit("#analyse")
	b.analyse(fmt.Sprintf("[White %q]\n[FEN %q]\n\n1. a7 b6 2. d7 d6 3. a1 {%[1]s} f6xa1 4. e3 a4", markup, engine.Start(4)))
	b.want("#game-title", markup)
	b.count("#score li", 8)
	b.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowRight, 5)))
	b.want("#remark", markup)
	b.count("main img", 0)

	b.choose("g1")
	b.want("#score", "g1")
	b.click("#back-to-game")
	b.want("#score", "f6xa1")
	b.click("#graph")
	b.want("#score [aria-current]", "d6")

	mistaken := "[FEN \"" + lossIn26 + "\"]\n\n1... a4-a7 2. g1-a1 a7-a4"
	b.analyse(mistaken)
	b.click("#score .mistake")
	b.want("#remark", "Best was")
	b.count("#graph .slip", len(b.texts("#score .mistake")))

	b.analyse("1. d6 d6")
	b.want("#problem", "d6 is occupied")

	var utf16 []byte
	for _, c := range "\uFEFF1. d6 d6 *\r\n\r\n[Black \"Jürgen\"]\r\n\r\n1. a7 b6 *\r\n" {
		utf16 = binary.LittleEndian.AppendUint16(utf16, uint16(c))
	}
	path := filepath.Join(b.t.TempDir(), "club.pgn")
	if err := os.WriteFile(path, utf16, 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	b.want("#problem", "Game 1, line 1")
	b.do(chromedp.Focus(chromedp.CSS("#games")), chromedp.KeyEvent(kb.ArrowDown))
	b.want("#side-b", "Jürgen")
	b.do(chromedp.KeyEvent(kb.ArrowUp))
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.want("#games :checked", "1. A game with a fault")
	b.do(chromedp.KeyEvent(kb.ArrowDown))
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.want("#score [aria-current]", "a7")

	// But for the repetition, Black's last move would lose at once.
	b.analyse(`[FEN "WW.B..........W..B....B. w 0 0"] 1. a7-a4 b6-b4 2. a4-a7 b4-b6 3. a7-a4 b6-b4 4. a4-a7 b4-b6`)
	b.click("#score li:nth-child(7) button")
	b.want("#choices", "b4-b6=")
	b.click("#last")
	b.want("#remark", "three times, which is a draw")
	b.count("#score li:last-child .mistake", 0)
}

func testExplore(b tab) {
	b.visit("#explore")
	b.count("#board .badge", engine.Points)
	b.do(chromedp.Focus(point("a7")), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowDown+kb.Enter))
	b.want("#score", "d6")

	b.click("#longest-win")
	b.want("#headline", "Black wins in 26 plies") // as White, to move, wins in 25 at most
	b.click("#choices button")
	b.want("#board .badge.win", "+25")
	b.click("#play-out")
	b.click("#last")
	b.want("#headline", "Black has won")

	b.visit("#explore?fen=white_a7_e4_e3_black_c5_d5_e5_w")
	b.want("#tries", "e3-d7 53 of 54 replies lose, the natural ")

	b.visit("#explore?fen=white_a7_d7_g4_b6_black_a4_e3_d1_f2_w")
	b.count("#board .badge", len(b.view().Steps))
	b.click(`.badge[data-from="g4"][data-to="g7"]`)
	b.want("#detail", "closed a mill")

	b.visit("#explore?fen=nonsense")
	b.want("#problem", "Cannot read the position")
	b.count("#retry:not([hidden])", 0)
	b.want("#score", "g4-g7")
}

func testPuzzle(b tab) {
	b.visit("#puzzle")
	b.want("#headline", "wins in 3 moves")
	moves := b.view().Moves
	b.enter("#move-text", moves[len(moves)-1].Move)
	b.want("#detail", "Try again")
	b.click("#solution")
	b.want("#headline", "The solution")
	b.want("#detail", "At the end: ")
	b.count("#score li", 5)
	b.click("#next")
	b.want("#detail", "The defence is")
	b.click("#last")
	b.want("#detail", "has won. ")

	b.click("#next-puzzle")
	b.enter("#move-text", b.view().Moves[0].Move)
	b.click("#tab-setup")
	b.click("#tab-puzzle")
	for range 2 {
		b.enter("#move-text", b.view().Moves[0].Move)
	}
	b.want("#headline", "Solved")
	b.want("#tally", "1 of 2")
	b.count("#to-play[href]", 0)
}

func testDiagonals(b tab) {
	b.open("#explore?moves=a7,d1,b6,g4")
	b.count("#board .line", 20)
	b.want("#detail", "4 of 50 plies")
	b.want("#lessons", "Each side has 12 men")
	b.want("#lessons", "diagonals are lines")
	b.want("#lessons", "fill the board, the game is a draw. The game is drawn after 50 plies")
	b.choose("c5", "d1")
	b.want("#headline", "White has won")
	b.count("#board .mill", 1)
}

func testSlidesWithMenInHand(b tab) {
	b.open("")
	b.want("#lessons", "Instead of placing a man")
	for _, shift := range b.waysToShift() {
		b.visit("#play?moves=d6,a1")
		b.want("#detail", "places a man, or slides one")
		shift("d6", "d5")
		b.want("#score", "d6-d5")
		b.want("#side-w", "1 on the board, 3 in hand")
		b.want("#detail", "Morris played")
	}

	b.visit("#explore?moves=d6,a1")
	b.count("#board .badge", 22+1) // on each empty point, and on the man
	b.click(`.badge[data-to="d6"]`)
	b.count(".point.target", 4)
	b.count("#board .badge", 4)
	b.choose("g1") // which is out of reach, and so only lets go
	b.count("#score li", 2)
	b.choose("d5") // which is within reach, but no man is chosen
	b.want("#side-w", "2 on the board, 2 in hand")

	b.visit("#explore?fen=white_a7_black_d6_w_2_3")
	b.want("#detail", "or flies one")
	b.choose("a7", "g1")
	b.want("#score", "a7-g1")
	b.count("#ending option", 4)
}

func testResultsAlone(b tab) {
	b.open("#puzzle")
	b.want("#headline", "to play and win")
	b.click("#to-explore")
	if shown := strings.Join(b.texts("#headline, .badge, .chip"), " "); strings.ContainsAny(shown, "0123456789") || !strings.Contains(shown, "+") {
		b.t.Errorf("the values read %q", shown)
	}
	b.click("#tab-puzzle")
	b.enter("#move-text", b.view().Moves[0].Move)
	b.want("#headline", "Solved")
}
