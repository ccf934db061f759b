package console

import (
	"io"
	"strings"
	"testing"

	"morris/db"
	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/dbtest"
	"morris/internal/system/textio"
)

func threeMen(t testing.TB) *db.DB { return dbtest.Open(t, engine.Rules{}, 3) }

func twoPeople(t *testing.T, d *db.DB) Setup {
	game, err := engine.NewGame(d.Rules(), d.Start())
	if err != nil {
		t.Fatal(err)
	}
	return Setup{Opponent: play.Player{DB: d}, Human: [2]bool{true, true}, Game: game}
}

func TestLongLineIsRefusedAndTheGameKept(t *testing.T) {
	var out strings.Builder
	err := Play(t.Context(), twoPeople(t, threeMen(t)), strings.NewReader("a7\n"+strings.Repeat("a", 1<<20)), &out)
	if err == nil || !strings.Contains(err.Error(), "longer than 65536 bytes") || !strings.HasSuffix(out.String(), "1. a7 *\n") {
		t.Errorf("%v after\n%s", err, &out)
	}
}

// Whatever is typed, the dialogue goes on, and the game's record reads back.
func FuzzPrompt(f *testing.F) {
	d := threeMen(f)
	f.Add("a7\na1\nd7\nhint\nd1\ng7\nundo\ng7 x a1\nboard", true)
	f.Add("d6\ndraw\nundo\nresign\n?\nquit", false)
	f.Fuzz(func(t *testing.T, typed string, alone bool) {
		plain, _ := io.ReadAll(textio.NewReader(strings.NewReader(typed)))
		if len(typed) > 1000 || strings.Contains(strings.ToLower(string(plain)), "save") {
			t.Skip("it might write anywhere")
		}
		setup := twoPeople(t, d)
		setup.Human[engine.Black] = alone
		if err := Play(t.Context(), setup, strings.NewReader(typed), io.Discard); err != nil {
			t.Fatal(err)
		}
		text := (&session{Setup: setup}).pgn()
		g, err := record.ReadOne(t.Context(), strings.NewReader(text), record.Options{})
		if err != nil || g.Position() != setup.Game.Position() {
			t.Fatalf("%v in\n%s", err, text)
		}
	})
}
