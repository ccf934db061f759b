package browser

import (
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// touch puts a finger on the first place, draws it over the others, and lifts it.
// The browser treats it as a real one, and would scroll if the page let it.
func (b tab) touch(path ...place) {
	b.t.Helper()
	kind := input.DispatchTouchEventTypeTouchStart
	for _, at := range path {
		b.run(command(input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}}))
		kind = input.DispatchTouchEventTypeTouchMove
	}
	if len(path) > 1 {
		time.Sleep(200 * time.Millisecond) // a finger that leaves at speed starts a fling, and the next tap would only stop that
	}
	b.do(command(input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}}))
}

// drawn returns an element's centre once the browser has drawn it, since it goes by its last frame to tell what a finger meets.
func (b tab) drawn(selector chromedp.CSS) place {
	b.t.Helper()
	return evaluate[place](b, `new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))).then(() => `+centreScript(selector)+")")
}

func (b tab) tap(selector chromedp.CSS) {
	b.t.Helper()
	b.touch(b.drawn(selector))
}

func (b tab) swipe(from, to chromedp.CSS) {
	b.t.Helper()
	const steps = 4
	start, end := b.drawn(from), b.drawn(to)
	var path []place
	for i := range steps + 1 {
		share := float64(i) / steps
		path = append(path, place{start.X + share*(end.X-start.X), start.Y + share*(end.Y-start.Y)})
	}
	b.touch(path...)
}

// wantInView checks that elements lie wholly in the window, with nothing over them.
func (b tab) wantInView(selector string) {
	b.t.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => {
		const { left, right, top, bottom } = e.getBoundingClientRect();
		return left < 0 || top < -1 || right > innerWidth || bottom > innerHeight + 1 || !e.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
	}).map((e) => e.id + " at " + innerWidth + " by " + innerHeight)`, selector)
	if !eventually(func() bool { return len(evaluate[[]string](b, script)) == 0 }) {
		b.t.Errorf("out of view at %q: %q", b.texts("#headline"), evaluate[[]string](b, script))
	}
}

func (b tab) wantWidth(most int64) {
	b.t.Helper()
	if got := evaluate[int64](b, "document.documentElement.scrollWidth"); got > most {
		b.t.Errorf("%q is %d pixels wide, in a window of %d", b.texts("#tabs [aria-current]"), got, most)
	}
}

func testPhone(b tab) {
	const table = "#board, .side"
	defer b.run(chromedp.ResetViewport())
	for _, size := range [][2]int64{{320, 568}, {568, 320}} {
		b.run(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		for _, mode := range []string{"play", "puzzle", "setup", "explore", "analyse?moves=d6,d2,f4,b4"} {
			b.visit("#" + mode)
			b.wantWidth(size[0])
			b.script("scrollTo(0, 0)")
			b.wantInView(table)
		}
		b.script(`document.querySelector("#previous").scrollIntoView()`)
		b.tap("#previous")
		b.want("#score [aria-current]", "f4")
		b.wantInView(table + ", #previous, #score")
		b.script("scrollTo(0, 1e6)")
		b.wantInView(table)

		// What matters comes into view, from wherever the page has been scrolled to.
		for _, c := range []struct {
			address string
			control chromedp.CSS
			shown   string
		}{
			{nearlyLost, point("a1"), "#status"},
			{"#play?moves=d6,d2", "#new-game", "#status"},
			{"#puzzle?fen=white_a7_d7_black_b6_d6_w_1_1", point("a1"), "#status"},
			{lostEnding, "#play-out", "#status, #next"},
		} {
			b.visit(c.address)
			b.script("scrollTo(0, 1e6)")
			b.script(fmt.Sprintf(`document.querySelector(%q).closest("#panel button")?.scrollIntoView()`, c.control))
			b.tap(c.control)
			b.wantInView(table + ", " + c.shown)
		}
		b.script("scrollTo(0, 1e6)")

		// A flying man bears a badge, which is redrawn under the finger.
		b.visit("#explore?fen=" + strings.ReplaceAll(lossIn26, " ", "_"))
		b.swipe(point("a4"), point("a7"))
		b.want("#score", "a4-a7")
		b.swipe(point("g1"), point("f6"))
		b.want("#score", "g1-f6")
		b.visit("#play?fen=white_a7_d6_e3_g1_black_d7_a4_b2_f4_w")
		b.tap(point("a7"))
		b.want("#notice", "blocked")
		b.swipe(point("d6"), point("c3"))
		b.want("#notice", "only to the next point")
		b.swipe(point("g1"), point("g4"))
		b.want("#score", "g1-g4")
	}
}
