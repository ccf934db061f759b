package browser

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func testTeaching(b tab) {
	b.visit("#play")
	b.want("#detail", "Three men on one line are a mill")
	b.click("#how-to-play")
	b.count("#rules[open] .picture", 6)
	b.want("#lessons", "starts with 4")
	b.want("#lessons", "safe, unless all")
	b.do(chromedp.KeyEvent(kb.Escape))

	const sliding, closing = "fen=white_a7_d6_e3_g1_black_d7_a4_b2_f4_w", "fen=white_a7_d7_g4_b6_black_b2_d2_f2_e3_w&moves=g4-g7"
	shown := ""
	for _, c := range []struct{ game, clicks, want string }{
		{"moves=d6,d2", "d2", "occupied"},
		{"moves=d6,d2", "d6", "until all are placed"},
		{sliding, "a7", "blocked"},
		{sliding, "d7", "That man is Black’s"},
		{sliding, "c5", "First choose the man"},
		{sliding, "d6 c5", "only to the next point"},
		{sliding, "d6 d7", "occupied"},
		{closing, "b2", "That man is in a mill"},
		{closing, "a1", "First take one of Black’s men"},
		{closing + ",xe3,b2-a1,g7-g4,a1-b2xb6,g4-g7xb2", "a1", "The game is over"},
	} {
		if c.game != shown {
			shown = c.game
			b.visit("#explore?" + shown)
		}
		b.choose(strings.Fields(c.clicks)...)
		b.want("#notice:not([hidden])", c.want)
	}
}

// english matches words that no German text has.
var english = regexp.MustCompile(`\b(the|is|has|of|to|and|but|men|moves?|plies|wins|White|Black|undefined)\b`)

func testGerman(b tab) {
	b.run(command(emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chrome", AcceptLanguage: "fr,de-AT,en"}))
	b.open("#play?moves=d6,d2")
	b.want("#headline", "Du bist am Zug")
	b.count(`html[lang="de"]`, 1)
	const narrow = 320
	b.run(chromedp.EmulateViewport(narrow, 568, chromedp.EmulateMobile))
	for _, mode := range []string{"explore?moves=d6", "analyse?fen=white_black_w_3_3&moves=a7,b6,d7,d6,a1", "retry?fen=white_black_w_3_3&moves=a7,b6,d7,d6,a1", "puzzle", "setup?fen=WWW....................._w_0_0"} {
		b.visit("#" + mode)
		b.wantWidth(narrow)
		shown := evaluate[string](b, `[...[...document.querySelectorAll("header, main, #delay, dialog")].map((e) => e.textContent),
			...[...document.querySelectorAll("[aria-label]")].map((e) => e.ariaLabel)].join(" ")`)
		if word := english.FindString(shown); word != "" {
			b.t.Errorf("%s has the word %q in %s", mode, word, shown)
		}
	}

	b.visit("#analyse?fen=white_black_w_3_3&moves=a7,b6,d7,d6,a1")
	b.want("#lesson", "Das erlaubt den Gewinnzug f6x")
	b.script(breakScript(`{"start"`))
	b.click("#first")
	b.want("#problem", "Die Website antwortet nicht")
	b.visit("#explore?fen=white_black_w_9_9")
	b.want("#headline", "Nicht in der Datenbank")
	if detail := b.texts("#detail")[0]; strings.Contains(detail, "solve") {
		b.t.Errorf("a visitor is told %q", detail)
	}
	b.visit("#setup")

	// The table knows the server's faults by their words, so this notices if those change.
	const sliding, closing = "white a7 d7 g4 b6 black b2 d2 f2 e3 w", "white a7 d7 g7 b6 black b2 d2 f2 e3 w 0 0 x"
	for _, c := range [][2]string{
		{"WWWWWWWWWWWWWBBB........ w 0 0", ""}, {"WWW.BB.................. w 0 0 x", ""}, {"WW.WBBB................. w 0 0 x", ""},
		{sliding, "d4"}, {sliding, "a1"}, {sliding, "a1-a4"}, {sliding, "b6-b2"}, {sliding, "b6-g1"}, {sliding, "b6-b4xe3"},
		{sliding, "pass"}, {closing, "b6-b4"}, {closing, "xb2"}, {closing, "xa1"}, {"white a7 black d6 w 3 3", "a7-a4"},
	} {
		script := fmt.Sprintf(`import(`+module("api.js")+`).then((api) => api.view({start: %q, moves: [%q]})).then(() => "", (error) => error.message)`, c[0], c[1])
		if fault := evaluate[string](b, script); fault == "" || english.MatchString(fault) {
			b.t.Errorf("%q gives %q", c, fault)
		}
	}

	if uneven := evaluate[[]string](b, `import(`+module("texts.js")+`).then(({ texts, faults, languages }) => {
		const blanks = (text) => String(text.split("|").map((form) => form.match(/{\w+}/g)?.sort()));
		return [...Object.values(texts), ...faults].filter((row) => row.length !== languages.length || row.some((text) => blanks(text) !== blanks(row[0]))).map(String);
	})`); len(uneven) > 0 {
		b.t.Errorf("the languages differ in %q", uneven)
	}

	b.run(chromedp.ResetViewport(), chromedp.Click(chromedp.CSS("#language")), chromedp.WaitReady(chromedp.CSS(`html[lang="en"]`)))
	b.do()
	b.want("#detail", "Black has fewer than three men")
}
