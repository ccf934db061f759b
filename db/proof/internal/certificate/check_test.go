package certificate

import (
	"context"
	"crypto/sha256"
	"errors"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestSpoiltCertificatesAreRefused(t *testing.T) {
	var (
		flying  = dbtest.Open(t, engine.Rules{}, 3)
		sliding = dbtest.Open(t, engine.Rules{NoFlying: true}, 3)
		limited = dbtest.Open(t, engine.Rules{DrawLimit: 8}, 3)

		won, lost, wonInTime = position(t, flying, db.Win, 7), position(t, flying, db.Loss, 6), position(t, limited, db.Win, 5)

		draw      = extract(t, sliding, engine.Start(3))
		win, loss = extract(t, flying, won), extract(t, flying, lost)
		justWon   = extract(t, limited, counting(wonInTime, 3))
		justDrawn = extract(t, limited, counting(wonInTime, 4))
	)
	notHeld := stateOf(sliding.Rules(), position(t, sliding, db.Win, 3))
	for name, f := range map[string]forgery{
		"no entries":                      draw.without(func(state) bool { return true }),
		"no endgames":                     draw.without(func(s state) bool { return s.hand == 0 }),
		"no strategy for White":           draw.without(func(s state) bool { return s.hand != s.otherHand }),
		"no strategy for Black":           draw.without(func(s state) bool { return s.hand > 0 && s.hand == s.otherHand }),
		"an entry that the mover wins":    draw.with(notHeld),
		"a larger game":                   draw.saying("position " + engine.Start(9).String()),
		"a won position called a draw":    draw.saying("position " + position(t, sliding, db.Win, 3).String()),
		"a lost position called a draw":   draw.saying("position " + position(t, sliding, db.Loss, 2).String()),
		"flying switched on":              draw.saying("flying true"),
		"diagonals switched on":           draw.saying("diagonals true"),
		"a draw's cycles called a win":    draw.saying("result win", "plies 99").timing(func(int32) int32 { return 50 }),
		"a draw's cycles called a loss":   draw.saying("result loss", "plies 99").timing(func(int32) int32 { return 0 }),
		"a win called a loss":             win.saying("result loss"),
		"a loss called a win":             loss.saying("result win"),
		"a win called quicker":            win.saying("plies 5"),
		"a loss called quicker":           loss.saying("plies 4"),
		"all distances less by two":       win.saying("plies 5").timing(func(left int32) int32 { return left - 2 }),
		"distances that do not fall":      win.timing(func(int32) int32 { return 6 }),
		"a win without its last step":     win.without(func(s state) bool { return s.left == 2 }),
		"flying switched off":             win.saying("flying false"),
		"a win that the limit cuts short": justWon.saying("position " + counting(wonInTime, 4).String()),
		"a win under a lower limit":       justWon.saying("draw-limit 7"),
		"a win called a draw":             justWon.saying("result draw"),
		"a draw with a ply more to play":  justDrawn.saying("position " + counting(wonInTime, 3).String()),
		"a draw under a higher limit":     justDrawn.saying("draw-limit 9"),
		"a draw's entries held longer":    justDrawn.saying("draw-limit 9").timing(func(left int32) int32 { return left + 1 }),
		"a draw by the limit as a loss":   justDrawn.saying("result loss"),
	} {
		if err := check(t, f.seal()); !errors.Is(err, ErrFails) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// With men in hand play can go round under Lasker's rules, and in a handicap game one side moves while the other places.
func TestSpoiltCertificatesWithMenInHandAreRefused(t *testing.T) {
	var (
		lasker   = dbtest.Open(t, engine.Rules{Lasker: true}, 3)
		sliding  = dbtest.Open(t, engine.Rules{Lasker: true, NoFlying: true}, 3)
		standard = dbtest.Open(t, engine.Rules{NoFlying: true}, 3)

		draw    = extract(t, sliding, engine.Start(3))
		placing = extract(t, standard, engine.Start(3))
		oneEach = engine.Sector{Mover: 2, Opponent: 2, MoverHand: 1, OpponentHand: 1}
		won     = positionIn(t, lasker, oneEach, db.Win, 5)
		win     = extract(t, lasker, won)
	)
	for name, f := range map[string]forgery{
		"no answers to slides with men in hand":  placing.saying("lasker true"),
		"answers by such slides, without them":   draw.saying("lasker false"),
		"no answers to flights with men in hand": draw.saying("flying true"),
		"a win by such flights, without them":    win.saying("flying false"),
		"no entries with two men in one hand":    draw.without(func(s state) bool { return s.hand == 2 }),
		"an entry that the mover wins":           draw.with(stateOf(sliding.Rules(), positionIn(t, sliding, oneEach, db.Win, 1))),
		"cycles with men in hand called a win":   draw.saying("result win", "plies 99").timing(func(int32) int32 { return 50 }),
		"cycles with men in hand called a loss":  draw.saying("result loss", "plies 99").timing(func(int32) int32 { return 0 }),
		"a win called quicker":                   win.saying("plies 3"),
		"distances that do not fall":             win.timing(func(int32) int32 { return 4 }),
		"a man more for one side":                placing.saying("position ........................ w 3 4"),
	} {
		if err := check(t, f.seal()); !errors.Is(err, ErrFails) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestClaimSaysWhatTheHeaderSays(t *testing.T) {
	for _, test := range []struct{ lines, want string }{
		{"result draw", "the plain board; men in mills are safe unless all are in mills; a move takes one man at most; three men fly; no draw limit\n" +
			"Position: ........................ w 9 9 (the empty board, with 9 men a side)\nResult:   a draw"},
		{"diagonals true,safe-mills true", "diagonals; men in mills are always safe; a move takes one"},
		{"double-capture true,flying false,draw-limit 40", "take two men; no flying; a draw after 40 plies"},
		{"lasker true", "three men fly, those in hand counted; no draw limit; a side with men in hand may place one or move one\n"},
		{"position ........................ b 9 7", "(the empty board, with 7 men for Black and 9 for White; Black begins)"},
		{"draw-limit 100,position ........................ w 9 9 100", "100 (White to move, with 100 of the limit's 100 plies gone)"},
		{"morris certificate 3,draw-limit 0\nno-protection true\nfly-at 5\nblocked passes", "no move passes; the plain board; men in mills may be taken like any others; a move takes one man at most; 5 men or fewer fly; no draw limit\n"},
		{"position ........................ w 12 12", "no move loses; the plain board; men in mills are safe unless all are in mills; a move takes one man at most; three men fly; no draw limit; on a full board the side to move draws\n"},
		{"morris certificate 3,draw-limit 0\nfull-board loses,position ........................ w 12 12", "on a full board the side to move loses\n"},
		{"result win,plies 49", "White wins in at most 49 plies"},
		{"result loss,draw-limit 40", "Black wins in spite of the draw limit"},
		{"result win,plies 1,position BBB...WW.W.............. b 0 0 x", "b 0 0 x (Black to take a man)\nResult:   Black wins"},
	} {
		c, err := read(bareDraw.saying(strings.Split(test.lines, ",")...).seal())
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(c.Claim(), test.want) {
			t.Errorf("with %s the claim is\n%s", test.lines, c.Claim())
		}
	}
}

func TestAnInterruptedCheckDoesNotPass(t *testing.T) {
	d := dbtest.Open(t, engine.Rules{}, 3)
	c, err := read(extract(t, d, position(t, d, db.Win, 5)).seal())
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := c.Check(ctx, 1, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// FuzzCheck seals whatever it is given. Nothing may panic, and whatever passes must be true.
func FuzzCheck(f *testing.F) {
	var databases []*db.DB
	for _, rules := range []engine.Rules{{}, {DrawLimit: 4}, {Lasker: true}} {
		d := dbtest.Open(f, rules, 3)
		databases = append(databases, d)
		roots := []engine.Position{position(f, d, db.Win, 3), position(f, d, db.Loss, 4)}
		if rules.DrawLimit > 0 {
			roots = append(roots, counting(roots[0], 3))
		}
		for _, root := range roots {
			forged := extract(f, d, root)
			f.Add(forged.header(), forged.numbers(), true)
			if data := forged.sealFormat1(); !rules.Lasker {
				f.Add("", data[:len(data)-sha256.Size], false)
			}
		}
	}
	f.Fuzz(func(t *testing.T, header string, list []byte, zipped bool) {
		data := append([]byte(header), list...)
		_, _ = read(data)
		if data = sealed(data); zipped {
			data = sealFormat2(header, list)
		}
		c, err := read(data)
		if err != nil || c.Check(t.Context(), 1, func(int) {}) != nil || c.Diagonals || c.SafeMills || c.DoubleCapture || c.FlyAt != 3 || c.NoProtection || c.Blocked != "loses" {
			return
		}
		for _, d := range databases {
			p, err := d.Rules().ParsePosition(c.Position)
			if err != nil || d.Rules().DrawLimit != c.DrawLimit || d.Rules().Lasker != c.Lasker {
				continue
			}
			v, err := d.Probe(p)
			if err != nil || v.Result != db.Unknown && v.Result.String() != c.Result || v.Distance == db.ToEnd && v.Plies > c.Plies {
				t.Errorf("the value is %v (%v), but this passes:\n%s", v, err, c.Claim())
			}
		}
	})
}
