package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// unreliableScript delays every reply and breaks one in eight, and notes each state that the page passes through.
var unreliableScript = gateScript + `if (location.host) {
	let seed = 1 + history.length;
	const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
	window.gate = (body) => new Promise((resolve, reject) => {
		setTimeout(random() < 1 / 8 && !body.startsWith('{"variant"') ? () => reject(new TypeError("broken off")) : resolve, random() < 1 / 3 ? 90 : 0);
	});
	window.sights = new Set();
	addEventListener("DOMContentLoaded", async () => {
		const { state } = await import(` + module("state.js") + `);
		const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility({ visibilityProperty: true }));
		const value = (id) => document.getElementById(id).value;
		new MutationObserver(() => {
			const men = all(".point").map(({ classList }) => (classList.contains("w") ? "W" : classList.contains("b") ? "B" : ".")).join("");
			const view = state.shown?.game.view;
			const arranged = [men, value("turn"), value("hand-w"), value("hand-b"), "x".repeat(value("owed"))].join(" ");
			sights.add(JSON.stringify({
				Men: men,
				Start: state.mode === "setup" ? arranged : view?.start,
				Played: view?.played,
				Headline: all("#headline")[0]?.textContent,
				Chips: all("#choices button").map((e) => e.textContent),
				Badges: all(".badge").map(({ dataset, textContent }) => dataset.to + textContent),
			}));
		}).observe(document.body, { subtree: true, childList: true, attributes: true });
	});
}`

// clickScript uses one of the controls in view, chosen by two numbers from 0 to 1.
const clickScript = `((kind, which) => {
	const kinds = [".point.empty, .point.target", ".point.movable, .point.target, .badge", "#tabs a, #tools a[href], #retries a, #lesson a",
		"#panel button:not(:disabled, #to-pgn, #choose-file, #how-to-play, #analyse, form *), #setup-explore[href], #setup-play[href]", "#panel select", "#choices button, #undo, #retry"];
	const all = [...document.querySelectorAll(kinds[Math.floor(kind * kinds.length)])].filter((e) => e.checkVisibility({ visibilityProperty: true }) && !e.closest("[inert]"));
	const retry = document.querySelector("#retry");
	const control = which < 0.5 && retry.checkVisibility() ? retry : all[Math.floor(which * all.length)];
	if (control instanceof HTMLSelectElement) {
		control.selectedIndex = (control.selectedIndex + 1) %% Math.min(control.length, 3);
		control.dispatchEvent(new Event("change", { bubbles: true }));
	} else if (!control?.disabled) {
		control?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
	}
})(%v, %v)`

// A sight is what the page shows at one time, with the game of which it claims to speak.
type sight struct {
	Men, Start, Headline  string
	Played, Chips, Badges []string
}

// testRandomUse clicks, reloads and goes back at random on a bad network, and compares each value in sight with the server's.
func testRandomUse(browser context.Context, t *testing.T) {
	const steps = 150
	d := dbtest.OpenPath(t, packed(t, engine.Rules{}, 4, db.Exact))
	b := openTab(browser, t, serve(t, engine.Rules{}, 4, db.Exact))
	b.run(command(page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: hurryScript + unreliableScript}))
	b.open("#analyse?moves=d6,d2,f4,b4,f6,f2,b6xf2,f2")
	random, seen, compared := rand.New(rand.NewPCG(1, 1)), map[string]bool{}, 0
	for step := range steps {
		action, pause := fmt.Sprintf(clickScript, random.Float64(), random.Float64()), restScript
		if random.IntN(2) == 0 { // the next action comes before the answer
			pause = fmt.Sprintf("new Promise((resolve) => setTimeout(resolve, %d))", random.IntN(90))
		}
		if random.IntN(12) == 0 {
			action = "navigation.canGoBack && history.back()"
		}
		for _, text := range evaluate[[]string](b, fmt.Sprintf(`%s; %s.then(() => {
			const list = [...sights];
			sights.clear();
			return list;
		})`, action, pause)) {
			var s sight
			if err := json.Unmarshal([]byte(text), &s); err != nil {
				t.Fatal(err)
			}
			if !seen[text] {
				seen[text], compared = true, compared+s.check(t, d)
			}
		}
		if step%50 == 49 {
			b.do(chromedp.Reload())
		}
	}
	if t.Logf("compared %d values in %d sights", compared, len(seen)); compared < steps {
		t.Errorf("only %d values came into sight", compared)
	}
}

var verdictWords = regexp.MustCompile(`^((White|Black) wins in \d+ pl(y|ies)|Draw with perfect play)$`)

type valueReply struct {
	Result string
	Plies  int
}

func (v valueReply) symbol() string {
	return map[string]string{"win": fmt.Sprint("+", v.Plies), "draw": "=", "loss": fmt.Sprint("−", v.Plies), "unknown": "?"}[v.Result]
}

// check returns the number of values that it has compared.
func (s sight) check(t *testing.T, d *db.DB) int {
	shown := append(s.Chips, s.Badges...)
	if verdictWords.MatchString(s.Headline) {
		shown = append(shown, strings.Fields(s.Headline)[0]+regexp.MustCompile(`\d+`).FindString(s.Headline))
	}
	if len(shown) == 0 {
		return 0
	}
	var reply struct {
		Position, Turn string
		Value          valueReply
		Moves, Steps   []struct {
			Move, From, To string
			Takes          []string
			Value          valueReply
		}
	}
	text := answer(d, call{URL: "standard/game?" + url.Values{"fen": {s.Start}, "moves": {strings.Join(s.Played, ",")}, "traps": {"0"}}.Encode()})
	if err := json.Unmarshal([]byte(strings.TrimPrefix(text, "200 ")), &reply); err != nil || !strings.HasPrefix(reply.Position, s.Men) {
		t.Fatalf("%+v has values for another position than the board's: %.200s", s, text)
	}
	winner := map[bool]string{true: "White", false: "Black"}[(reply.Turn == "w") == (reply.Value.Result == "win")]
	right := map[string]bool{"Draw": reply.Value.Result == "draw", fmt.Sprint(winner, reply.Value.Plies): true}
	for _, m := range append(reply.Moves, reply.Steps...) {
		for _, name := range append(m.Takes, m.Move, m.From, m.To) {
			right[name+m.Value.symbol()] = true
		}
	}
	for _, value := range shown {
		if !right[value] {
			t.Fatalf("%q is not the server's, in %+v", value, s)
		}
	}
	return len(shown)
}
