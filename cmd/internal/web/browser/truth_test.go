package browser

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"morris/cmd/internal/wire"
	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/index"
)

// gateScript lets a test delay or break each reply, however it has come.
const gateScript = `{
	const { text } = Response.prototype;
	Response.prototype.text = async function () {
		const body = await text.call(this);
		await window.gate?.(body);
		return body;
	};
}`

// hold keeps back all replies from now on.
func (b tab) hold() {
	b.t.Helper()
	evaluate[bool](b, `{
		const opened = new Promise((resolve) => (window.release = resolve));
		window.holding = new Promise((resolve) => (window.gate = () => (resolve(true), opened)));
	} true`)
}

func (b tab) release() {
	b.t.Helper()
	b.script(`window.gate = undefined; release()`)
}

// cut breaks off the reply that is held, and lets later ones through.
func (b tab) cut() {
	b.t.Helper()
	evaluate[bool](b, "holding")
	b.script(`window.gate = undefined; release(Promise.reject(new TypeError("broken off")))`)
}

// start clicks, and does not wait for what follows.
func (b tab) start(selector chromedp.CSS) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`document.querySelector(%q).dispatchEvent(new MouseEvent("click", {bubbles: true})), true`, selector))
}

// wantNoAnswer waits until nothing on the page speaks of a position or leads on from one.
func (b tab) wantNoAnswer() {
	b.t.Helper()
	const script = `[...document.querySelectorAll(".chip, .badge, #detail:not(:empty), #summary, #remark, #lesson, #tools a[href], #setup-play[href]")]
		.filter((e) => e.checkVisibility({visibilityProperty: true})).map((e) => e.id + e.textContent)
		.concat(document.querySelector("#headline").textContent.replace("Loading…", ""), document.querySelector("#share-plain").value).join("")`
	if !eventually(func() bool { return evaluate[string](b, script) == "" }) {
		b.t.Fatalf("the page still has %q", evaluate[string](b, script))
	}
}

func testWaiting(b tab) {
	b.visit("#setup?fen=" + url.QueryEscape(lossIn26))
	b.hold()
	b.start(point("e3"))
	b.wantNoAnswer()
	b.cut()
	b.wantNoAnswer()
	b.click("#retry")
	b.count(`#setup-play[href*="fen="]`, 1)

	b.visit("#explore?moves=d6")
	b.hold()
	b.start(point("d2"))
	b.wantNoAnswer()
	b.until(".point.b")
	b.until("#delay") // which tells of the wait within seconds
	b.cut()
	b.count(".point.b", 0)
	b.count("#board .badge", engine.Points-1)
	b.count("#delay[hidden]", 1)

	b.visit("#puzzle")
	b.hold()
	b.start("#next-puzzle")
	b.wantNoAnswer()
	b.release()
	b.want("#headline", "wins in 3 moves")

	b.visit("#analyse")
	b.analyse("[White \"Anna\"]\n\n1. a7 *\n\n[White \"Bert\"]\n\n1. d6 *")
	b.hold()
	evaluate[bool](b, `Object.assign(document.querySelector("#games"), {value: "2"}).dispatchEvent(new Event("change"))`)
	b.wantNoAnswer()
	b.cut()
	b.want("#games :checked, #side-w", "1. Anna – Black")
	b.click("#retry")
	b.want("#side-w", "Bert")

	b.visit("#play?moves=d6,d2")
	b.hold()
	b.start(point("f4"))
	b.start("#undo")
	b.release()
	b.count("#score li", 2)
}

func testWhoPlayed(b tab) {
	b.script(`import(` + module("state.js") + `).then(({ state }) => (state.settings.level = ""))`)
	b.visit("#play")
	b.want("#side-b", "Morris (Beginner)")
	b.choose("d6")
	b.pick("#level", "perfect")
	b.click("#new-game")
	b.want("#shelf", "Morris (Beginner)")
	b.want("#side-b", "Morris (Perfect)")
	b.click("#shelf button")
	b.pick("#level", "club")
	b.enter("#move-text", b.view().Moves[0].Move)
	b.want("#side-b", "Morris (Beginner, Club)")

	const won = "fen=white_black_w_3_3&moves=a7,b6,d7,e3,g7xb6"
	b.visit("#explore?" + won)
	b.count("#to-play[href]", 0)
	b.click("#previous")
	b.click("#to-play")
	b.want("#headline", "Your move")
	if detail := b.texts("#detail")[0]; strings.Contains(detail, "Morris played") {
		b.t.Errorf("of a move that was made elsewhere the page says %q", detail)
	}
	b.visit("#play?side=b&" + won)
	b.want("#headline", "White has won")
	b.click("#new-game")
	if shelf := strings.Join(b.texts("#shelf"), ""); strings.Contains(shelf, "g7xb6") {
		b.t.Errorf("a game that nobody played here is among %q", shelf)
	}
}

func testVariations(b tab) {
	const game = "moves=d6,d2,f4,b4,f6,f2,b6xf2,f2"
	b.visit("#explore?" + game + "&ply=6")
	b.choose("b6", "f2")
	b.count("#score li", 8)
	b.want("#score [aria-current]", "b6xf2")

	b.visit("#analyse?" + game + "&ply=2&white=Anna&black=Bert&date=1996.05.01")
	b.choose("a1", "a4")
	b.want("#remark", "not played")
	b.click("#first")
	b.want("#score", "a4")
	b.click("#last")
	link := b.texts("#share-link")[0]
	if !strings.Contains(link, game) || !strings.Contains(link, "variation=d6,d2,a1,a4") {
		b.t.Errorf("the link is %s", link)
	}
	b.count(`#to-explore[href*="Anna"]`, 0)
	b.click("#back-to-game")
	b.count("#score li", 8)
	b.click("#variations button")
	b.want("#score [aria-current]", "a1")

	b.endSession()
	b.open(link[strings.Index(link, "#"):])
	b.want("#score [aria-current]", "a4")
	b.click("#back-to-game")
	b.click("#to-explore")
	b.want("#side-w", "Anna")
	b.choose("g1")
	b.count(`#to-analyse[href*="Anna"]`, 0)

	// Back finds the ply, also of a game that is on the shelf by now.
	b.travel(-1)
	b.want("#score [aria-current]", "d2")
	b.visit("#play?level=club&" + game + "&ply=3")
	b.click("#new-game")
	b.travel(-1)
	b.want("#score [aria-current]", "f4")
}

func testKeepingRecords(b tab) {
	const typo = "1. d6 d2 2. f4 b5"
	b.visit("#analyse")
	b.enter("#record", typo)
	b.click("#analyse")
	b.want("#problem", "b5")
	b.do(chromedp.Reload())
	b.want("#record", typo)

	path := filepath.Join(b.t.TempDir(), "club.pgn")
	if err := os.WriteFile(path, []byte("1. d6 *\n\n[Black \"J\xfcrgen\"]\n\n1. a7 b6 *\n"), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	b.count("#games option", 2)
	b.do(chromedp.Reload()) // as a change of language does
	b.pick("#games", "2")
	b.want("#side-b", "Jürgen")

	b.script(`Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }`)
	b.analyse("1. d6")
	b.until("#unsaved-record")
	b.visit("#explore?moves=d6")
	b.until("#unsaved-games")
	b.do(chromedp.Reload())
}

// shuffling finds seven moves after which the side to move still wins, but not by the database's first move, which repeats.
func shuffling(t *testing.T, d *db.DB) *engine.Game {
	random, rules := rand.New(rand.NewPCG(1, 1)), d.Rules()
	back := func(m engine.Move) engine.Move { return engine.Move{From: m.To, To: m.From} }
	for range 10_000 {
		won := index.RandomPosition(random, engine.Sector{Mover: 4, Opponent: 3})
		moves, err := d.Moves(won)
		if err != nil || len(moves) < 2 || moves[1].Value.Result != db.Win {
			continue
		}
		best := moves[0].Move
		for _, reply := range rules.Moves(rules.Apply(won, best)) {
			g, err := engine.NewGame(rules, rules.Apply(won, best))
			for err == nil && g.Plies() < 7 {
				err = g.Play([]engine.Move{reply, back(best), back(reply), best}[g.Plies()%4])
			}
			if err != nil || g.Position().Men != won.Men {
				continue
			}
			if heeded, err := (play.Player{DB: d, Unranked: true}).Moves(t.Context(), g); err == nil && heeded[0].Value.Result == db.Win {
				return g
			}
		}
	}
	t.Fatal("no such game turned up")
	return nil
}

func testPlayingOut(browser context.Context, t *testing.T) {
	rules := engine.Rules{NoFlying: true} // under which few men have long wins
	g := shuffling(t, dbtest.OpenPath(t, packed(t, rules, 4, db.Exact)))
	b := openTab(browser, t, serve(t, rules, 4, db.Exact))
	b.open("#explore?" + url.Values{"fen": {g.PositionAt(0).String()}, "moves": {strings.Join(wire.Texts(g.Moves()), ",")}}.Encode())
	b.click("#play-out")
	b.click("#next")
	b.want("#headline", "White wins")
	b.click("#last")
	b.want("#headline", "White has won")
}
