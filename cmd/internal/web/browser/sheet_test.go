package browser

import (
	"bytes"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"morris/cmd/internal/sheet"
	"morris/db"
	"morris/db/play"
	"morris/db/puzzle"
	"morris/engine"
)

func TestEachSolutionIsPrintedBehindItsPuzzle(t *testing.T) {
	for _, language := range []string{"en", "de"} {
		t.Run(language, func(t *testing.T) { checkSheet(t, language) })
	}
}

func checkSheet(t *testing.T, language string) {
	// The wordiest that a puzzle can be: the longest task, many themes, and a line of 15 plies.
	p := puzzle.Puzzle{Quickest: true, Depth: 5, Themes: puzzle.Themes()[:4]}
	p.Value = db.Value{Result: db.Win, Distance: db.ToCapture, Plies: 15}
	p.Position, _ = p.Rules.ParsePosition("white a7 d7 g7 b6 f6 black a1 d1 g1 b2 f2 w")
	for at := p.Position; len(p.Line) < 15; at = p.Rules.Apply(at, p.Line[len(p.Line)-1]) {
		moves := p.Rules.Moves(at)
		p.Line = append(p.Line, moves[slices.IndexFunc(moves, func(m engine.Move) bool { return m.Takes == 0 })])
	}
	// And the wordiest mistake.
	q := p
	q.Quickest, q.Others = false, slices.Repeat([]engine.Move{{From: 0, To: 1, Takes: 4}}, 40)
	q.Mistake = &puzzle.Mistake{Source: strings.Repeat("club ", 50), Player: "Anna", Label: "100...", Verdict: play.Verdict{Move: q.Others[0], Mistake: true},
		Why: &play.Explanation{Line: q.Others, Gain: play.MillOrBlockade, Moves: 12, Defence: play.EveryDefence}}
	const count = 7
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if err := sheet.Write(w, append(slices.Repeat([]puzzle.Puzzle{p}, count-2), q, q), language); err != nil {
			t.Error(err)
		}
	}))
	defer server.Close()
	b := openTab(startBrowser(t), t, site{})
	b.run(chromedp.Navigate(server.URL))

	type card struct{ Left, Right, Top, Overflow float64 }
	cards := evaluate[[2][]card](b, `[".front", ".back"].map((side) => [...document.querySelectorAll(side + " article")].map((card) => {
		const { left, right, top } = card.getBoundingClientRect();
		return { Left: left, Right: document.documentElement.clientWidth - right,
			Top: top - card.parentElement.getBoundingClientRect().top, Overflow: card.scrollHeight - card.clientHeight };
	}))`)
	if len(cards[0]) != count || len(cards[1]) != count {
		t.Fatalf("the cards are %+v", cards)
	}
	for i, front := range cards[0] {
		if back := cards[1][i]; math.Abs(front.Left-back.Right)+math.Abs(front.Top-back.Top) > 1 || front.Overflow+back.Overflow > 0 {
			t.Errorf("puzzle %d is at %+v, and its solution at %+v", i+1, front, back)
		}
	}
	for paper, inches := range map[string][2]float64{"A4": {8.27, 11.69}, "Letter": {8.5, 11}} {
		pdf, err := chromedp.Call(b.ctx, page.PrintToPDF, page.PrintToPDFParams{PaperWidth: inches[0], PaperHeight: inches[1]})
		if pages := bytes.Count(pdf.Data, []byte("/Type /Page\n")); err != nil || pages != 4 {
			t.Errorf("%s: %d pages, want the two sides of two leaves: %v", paper, pages, err)
		}
	}
}
