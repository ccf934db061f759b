package browser

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"morris/engine"
)

// nearlyLost is a game in which White wins by g7, and loses by a1.
const nearlyLost = "#play?level=perfect&fen=white_black_w_3_3&moves=a7,b6,d7,d6"

func testLearning(b tab) {
	b.visit(nearlyLost)
	b.choose("a1")
	b.want("#headline", "Morris has won")
	b.want("#lesson", "The move that lost was 3.\u00a0a1. It allows the winning move f6x")
	b.click("#to-mistake")
	b.want("#score [aria-current]", "a1??")
	b.want("#lesson", "with which Black leaves White with too few men at once.")
	b.click("#step-through")
	b.want("#headline", "Black has won")

	b.click("#retry-w")
	b.want("#headline", "Find a better move for White")
	b.want("#detail", "In the game, 3.\u00a0a1 loses")
	if shown := evaluate[string](b, `document.querySelector("#panel").innerText`); strings.Contains(shown, "g7") || len(b.texts(".badge")) > 0 {
		b.t.Errorf("the answer is not hidden: %s", shown)
	}
	b.choose("e3")
	b.want("#detail", "No: e3 loses")
	b.choose("g7", "d6") // where the analysis names the other capture
	b.want("#headline", "Right: g7xd6 wins")
	b.want("#lesson", "It allows")
	b.click("#retry-leave")
	b.click("#retry-w")
	b.click("#retry-answer")
	b.want("#headline", "An answer: ")

	// The page's English is the server's, for each mistake of two careless games.
	random, rules := rand.New(rand.NewPCG(1, 1)), engine.Rules{}
	var moves []string
	for p := engine.Start(4); len(moves) < 30 && rules.Status(p) == engine.InPlay; {
		legal := rules.Moves(p)
		m := legal[random.IntN(len(legal))]
		p, moves = rules.Apply(p, m), append(moves, m.String())
	}
	sentences := evaluate[[][2]string](b, fmt.Sprintf(`Promise.all([import(%s), import(%s)]).then(async ([api, { sentenceOf }]) => {
		const lines = [{ start: api.info.start, moves: %q.split(",") }, { start: %q, moves: ["a4-a7", "g1-a1", "a7-a4", "d7-b2", "d5-f2", "g7-c3"] }];
		const replies = await Promise.all(lines.flatMap(({ start, moves }) => moves.map((_, i) => api.explanation({ start, moves: moves.slice(0, i + 1) }))));
		return replies.flatMap(({ explanation: e }) => (e ? [[sentenceOf(e), e.sentence]] : []));
	})`, module("api.js"), module("lesson.js"), strings.Join(moves, ","), lossIn26))
	for _, s := range sentences {
		if s[0] != s[1] {
			b.t.Errorf("the page says %q, and the server %q", s[0], s[1])
		}
	}
	if len(sentences) < 3 {
		b.t.Errorf("only %q were compared", sentences)
	}
}

func testAgreeing(b tab) {
	b.visit("#play?level=perfect&side=b&fen=" + strings.ReplaceAll(lossIn26, " ", "_"))
	b.click("#offer-draw")
	b.want("#detail", "declines")
	b.choose("a4", "a7")
	b.click("#resign")
	b.want("#headline", "Morris has won")
	b.want("#detail", "Black has resigned. On the board: White wins")
	b.choose("a7")
	b.want("#notice", "The game is over")
	if text := b.save(); !strings.Contains(text, `[Result "1-0"]`) {
		b.t.Errorf("the record is\n%s", text)
	}
	b.click("#undo")
	b.want("#headline", "Your move")
	b.count("#score li", 2)

	b.visit("#play?level=perfect&moves=d6,d2")
	b.click("#offer-draw")
	b.want("#headline", "The game is drawn")
	b.click("#new-game")
	b.click("#shelf button")
	b.want("#detail", "accepted the draw")
}

func testPassing(b tab) {
	const blocked = "fen=WBW......B....B......WBW_w_0_0"
	b.open("#play?level=perfect&" + blocked)
	b.want("#lessons", "A side that has no move passes.")
	b.want("#detail", "White has no move, and must pass.")
	b.choose("a7")
	b.want("#notice", "No man can move")
	b.click("#pass")
	b.want("#score li:first-child", "pass")
	b.want("#detail", "Morris played")
	for range 6 {
		if len(b.view().Moves) > 0 && len(b.texts("#endings[hidden]")) == 0 {
			b.enter("#move-text", b.view().Moves[0].Move)
		}
	}
	b.click("#to-analyse")
	b.click("#first")
	b.want("#choices", "pass")
	b.click("#choices button")
	b.want("#score [aria-current]", "pass")

	b.visit("#play?side=b&" + blocked)
	b.want("#detail", "Morris had to pass.")
}

// testOtherRules needs a game in which a blocked side draws, mills protect nothing, and four men fly.
func testOtherRules(b tab) {
	b.open("#explore?fen=white_a7_d7_g4_b6_black_b2_d2_f2_e3_w")
	b.want("#lessons", "A mill may take any man")
	b.want("#lessons", "at most 4 men")
	b.want("#lessons", "no move, the game is a draw")
	b.choose("b6", "g7", "d2")
	b.want("#score", "b6-g7xd2")

	b.visit("#explore?fen=white_a7_g7_a1_g1_d6_black_d7_a4_g4_d1_b6_f6_d5_w")
	b.want("#headline", "The game is drawn")
	b.want("#detail", "White has no legal move")
	b.visit("#setup?fen=........................_w_10_10")
	b.want("#detail", "more men than these rules give")
}
