package certificate

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/proving/prover"
)

// A forgery is a certificate taken apart, to be changed and sealed again.
type forgery struct {
	header  string
	timed   bool
	entries []state
}

func extract(t testing.TB, d *db.DB, root engine.Position) forgery {
	t.Helper()
	proof, err := prover.Extract(t.Context(), d, root, nil)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := proof.Write(t.Context(), &file); err != nil {
		t.Fatal(err)
	}
	c, err := read(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	f := forgery{header: string(header.Find(file.Bytes())), timed: c.decisive() || c.DrawLimit > 0}
	for _, g := range c.groups {
		for i := g.start; i < g.end; i++ {
			f.entries = append(f.entries, c.entry(g, i))
		}
	}
	if err := check(t, f.seal()); err != nil {
		t.Fatalf("before it is spoilt: %v", err)
	}
	return f
}

func read(data []byte) (*Certificate, error) { return Read(bytes.NewReader(data), int64(len(data))) }

func check(t testing.TB, data []byte) error {
	c, err := read(data)
	if err != nil {
		return err
	}
	return c.Check(t.Context(), 2, func(int) {})
}

func sealed(data []byte) []byte {
	sum := sha256.Sum256(data)
	return append(slices.Clip(data), sum[:]...)
}

func (f forgery) seal() []byte {
	groupOf := func(s state) int {
		return int(s.hand)<<48 | int(s.otherHand)<<40 | s.others.count()<<32 | int(s.men)
	}
	entries := slices.SortedFunc(slices.Values(f.entries), func(a, b state) int {
		return cmp.Or(groupOf(a)-groupOf(b), cmp.Compare(a.others, b.others))
	})
	data := []byte(f.header)
	for len(entries) > 0 {
		first, count := entries[0], 1
		for count < len(entries) && groupOf(entries[count]) == groupOf(first) {
			count++
		}
		data = appendNumbers(data, int(first.hand), int(first.otherHand), int(first.men), count)
		previous := set(0)
		for _, s := range entries[:count] {
			if data, previous = appendNumbers(data, int(s.others-previous)), s.others; f.timed {
				data = appendNumbers(data, int(s.left))
			}
		}
		entries = entries[count:]
	}
	return sealed(data)
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

// saying replaces lines of the header.
func (f forgery) saying(lines ...string) forgery {
	for _, line := range lines {
		name, _, _ := strings.Cut(line, " ")
		f.header = regexp.MustCompile("(?m)^"+name+" .*$").ReplaceAllString(f.header, line)
	}
	return f
}

func (f forgery) without(drop func(state) bool) forgery {
	f.entries = slices.DeleteFunc(slices.Clone(f.entries), drop)
	return f
}

func (f forgery) with(s state) forgery {
	f.entries = append(slices.Clip(f.entries), s)
	return f
}

func (f forgery) timing(change func(left int32) int32) forgery {
	f.entries, f.timed = slices.Clone(f.entries), true
	for i := range f.entries {
		f.entries[i].left = change(f.entries[i].left)
	}
	return f
}

// position returns the first position of three men against three that has a value.
func position(t testing.TB, d *db.DB, result db.Result, plies int) engine.Position {
	t.Helper()
	return positionIn(t, d, engine.Sector{Mover: 3, Opponent: 3}, result, plies)
}

func positionIn(t testing.TB, d *db.DB, s engine.Sector, result db.Result, plies int) (p engine.Position) {
	t.Helper()
	err := d.Scan(s, func(e db.Entry) bool {
		if e.Value.Result == result && e.Value.Plies == plies {
			p = e.Position
		}
		return p.Men[0] == 0
	})
	if err != nil || p.Men[0] == 0 {
		t.Fatalf("there is no %v in %d (%v)", result, plies, err)
	}
	return p
}

func counting(p engine.Position, counter uint16) engine.Position {
	p.Counter = counter
	return p
}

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
		if err := check(t, f.seal()); err == nil || !strings.Contains(err.Error(), "the proof fails") {
			t.Errorf("%s: %v", name, err)
		}
	}

	// Some entries can be spared, so a slow checker says which small changes must be refused.
	random, refused := rand.New(rand.NewPCG(9, 10)), 0
	for _, test := range []struct {
		forgery
		rules  engine.Rules
		root   engine.Position
		result db.Result
		left   int
	}{
		{win, flying.Rules(), won, db.Win, 7},
		{loss, flying.Rules(), lost, db.Loss, 6},
		{justWon, limited.Rules(), wonInTime, db.Win, 5},
	} {
		for range 20 {
			victim := test.entries[random.IntN(len(test.entries))]
			f := test.without(func(s state) bool { return s == victim })
			if change := int32(random.IntN(3) - 1); change != 0 {
				victim.left += 2 * change
				f = f.with(victim)
			}
			err := check(t, f.seal())
			if want := slowlyWins(test.rules, f.entries, test.root, test.result, test.left); (err == nil) != want {
				t.Errorf("with a change to %v the slow checker says %v, and the checker %v", victim, want, err)
			}
			if err != nil {
				refused++
			}
		}
	}
	if refused < 30 {
		t.Errorf("only %d of 60 changes were refused", refused)
	}
}

// With men in hand play can go round under Lasker's rules, and in a handicap game one side moves while the other places.
func TestSpoiltCertificatesWithMenInHandAreRefused(t *testing.T) {
	var (
		lasker   = dbtest.Open(t, engine.Rules{Lasker: true}, 3)
		sliding  = dbtest.Open(t, engine.Rules{Lasker: true, NoFlying: true}, 3)
		standard = dbtest.Open(t, engine.Rules{NoFlying: true}, 3)

		draw     = extract(t, sliding, engine.Start(3))
		placing  = extract(t, standard, engine.Start(3))
		oneEach  = engine.Sector{Mover: 2, Opponent: 2, MoverHand: 1, OpponentHand: 1}
		won      = positionIn(t, lasker, oneEach, db.Win, 5)
		win      = extract(t, lasker, won)
		asLasker = "morris certificate 2\nlasker true"
	)
	for name, f := range map[string]forgery{
		"no answers to slides with men in hand":  placing.saying(asLasker),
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

// slowlyWins checks a decisive certificate of three men against three, in which
// any capture ends the game. It uses the engine, and lists every image of every entry.
func slowlyWins(rules engine.Rules, entries []state, root engine.Position, result db.Result, left int) bool {
	rules.DrawLimit = 0
	plies, positions := map[[2]engine.Set]int{}, make([]engine.Position, len(entries))
	for n, s := range entries {
		p := &positions[n]
		for i, point := range engine.ReadingOrder() {
			p.Men[0] |= engine.Set(s.men>>i&1) << point
			p.Men[1] |= engine.Set(s.others>>i&1) << point
		}
		for y := range engine.Symmetry(engine.Symmetries) {
			plies[[2]engine.Set{y.Apply(p.Men[0]), y.Apply(p.Men[1])}] = int(s.left)
		}
	}
	wins := func(p engine.Position, left int) bool {
		return left > 0 && slices.ContainsFunc(rules.Moves(p), func(m engine.Move) bool {
			next := rules.Apply(p, m)
			needs, listed := plies[[2]engine.Set{next.Men[next.Turn], next.Men[p.Turn]}]
			return rules.Status(next).Lost() || listed && needs < left
		})
	}
	loses := func(p engine.Position, left int) bool {
		return !slices.ContainsFunc(rules.Moves(p), func(m engine.Move) bool { return !wins(rules.Apply(p, m), left-1) })
	}
	for n, p := range positions {
		if !loses(p, int(entries[n].left)) {
			return false
		}
	}
	return result == db.Win && wins(root, left) || result == db.Loss && loses(root, left)
}

const drawHeader = `morris certificate 1
diagonals false
safe-mills false
double-capture false
flying true
draw-limit 0
position ........................ w 9 9
result draw
plies 0
`

func TestMalformedFilesAreRefused(t *testing.T) {
	body := func(numbers ...int) []byte { return sealed(appendNumbers([]byte(drawHeader), numbers...)) }
	saying := func(line string) []byte { return forgery{header: drawHeader}.saying(line).seal() }
	whole := body(0, 0, 7, 2, 56, 56)
	if _, err := read(whole); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"empty":               {nil, "not a certificate"},
		"newer":               {saying("morris certificate 3"), "newer format"},
		"a line too few":      {saying("morris certificate 2"), "header"},
		"a line too many":     {saying("morris certificate 1\nlasker true"), "header"},
		"line ends changed":   {bytes.ReplaceAll(whole, []byte("\n"), []byte("\r\n")), "damaged"},
		"a weaker claim":      {saying("result no-loss"), "header"},
		"text in a position":  {saying("position ........................ w 9 9 \x1b[2K"), "header"},
		"plies for a draw":    {saying("plies 3"), "header"},
		"a group cut short":   {body(0, 0, 7, 2, 56), "malformed"},
		"an empty group":      {body(0, 0, 7, 0), "malformed"},
		"a repeated group":    {body(0, 0, 7, 1, 56, 0, 0, 7, 1, 112), "malformed"},
		"a repeated entry":    {body(0, 0, 7, 2, 56, 0), "malformed"},
		"two men on a point":  {body(0, 0, 7, 1, 28), "malformed"},
		"a man off the board": {body(0, 0, 7, 2, 7<<21, 7<<21), "malformed"},
		"a hand of 256":       {body(256, 0, 7, 1, 56), "malformed"},
	} {
		if _, err := read(test.data); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1 << (i % 8)
		for _, data := range [][]byte{flipped, whole[:i]} {
			if _, err := read(data); err == nil {
				t.Errorf("damage at byte %d passes", i)
			}
		}
	}
}

func TestCountsInAFileAllocateNothing(t *testing.T) {
	data := sealed(appendNumbers([]byte(drawHeader), 0, 0, 7, int(everyPoint), 56))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := read(data)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
		t.Errorf("a false count made it allocate %d bytes, and gave %v", allocated, err)
	}
}

func TestClaimSaysWhatTheHeaderSays(t *testing.T) {
	for _, test := range []struct{ lines, want string }{
		{"result draw", "the plain board; men in mills are safe unless all are in mills; a move takes one man at most; three men fly; no draw limit\n" +
			"Position: ........................ w 9 9 (the empty board, with 9 men a side)\nResult:   a draw"},
		{"diagonals true,safe-mills true", "diagonals; men in mills are always safe; a move takes one"},
		{"double-capture true,flying false,draw-limit 40", "take two men; no flying; a draw after 40 plies"},
		{"morris certificate 2\nlasker true", "three men fly, those in hand counted; no draw limit; a side with men in hand may place one or move one\n"},
		{"position ........................ b 9 7", "(the empty board, with 7 men for Black and 9 for White)"},
		{"result win,plies 49", "White wins in at most 49 plies"},
		{"result loss,draw-limit 40", "Black wins in spite of the draw limit"},
		{"result win,plies 1,position BBB...WW.W.............. b 0 0 x", "b 0 0 x\nResult:   Black wins"},
	} {
		c, err := read(forgery{header: drawHeader}.saying(strings.Split(test.lines, ",")...).seal())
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
			data := extract(f, d, root).seal()
			f.Add(data[:len(data)-sha256.Size])
		}
	}
	f.Add(appendNumbers([]byte(drawHeader), 9, 8, 0, 1, 1))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = read(data)
		c, err := read(sealed(data))
		if err != nil || c.Check(t.Context(), 1, func(int) {}) != nil || c.Diagonals || c.SafeMills || c.DoubleCapture || !c.Flying {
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
