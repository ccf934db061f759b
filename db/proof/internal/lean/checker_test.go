package main

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"morris/db/proof"
	"morris/db/proof/internal/certificate"
	"morris/engine"
	"morris/internal/dbtest"
)

// prove returns the path of a certificate of the standard game with so many men.
func prove(t *testing.T, men int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.proof")
	if _, err := proof.Make(t.Context(), dbtest.Open(t, engine.Rules{}, men), engine.Start(men), path, proof.Options{}); err != nil {
		t.Fatal(err)
	}
	return path
}

func tablesOf(t *testing.T, path string) []byte {
	t.Helper()
	if err := unpack(path, path+".tables"); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path + ".tables")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// verifiedChecker returns a function that runs the checker on the standard game. Any end but its two verdicts fails the test.
func verifiedChecker(t *testing.T) (accepts func(men int, tables []byte) bool) {
	t.Helper()
	check, path := program(t, "check"), filepath.Join(t.TempDir(), "tables")
	return func(men int, tables []byte) bool {
		t.Helper()
		if err := os.WriteFile(path, tables, 0o600); err != nil {
			t.Fatal(err)
		}
		output, err := exec.CommandContext(t.Context(), check, strconv.Itoa(men), "false", "false", path).CombinedOutput()
		var exit *exec.ExitError
		refused := errors.As(err, &exit) && exit.ExitCode() == 1 && bytes.Contains(output, []byte("checker refuses"))
		if !refused && (err != nil || !bytes.Contains(output, []byte("checker accepts"))) {
			t.Fatalf("%v: %s", err, output)
		}
		return !refused
	}
}

func TestOnlyADrawIsAccepted(t *testing.T) {
	accepts := verifiedChecker(t)
	three, four := tablesOf(t, prove(t, 3)), tablesOf(t, prove(t, 4))
	if !accepts(4, four) {
		t.Error("the draw with four men is refused")
	}
	for name, tables := range map[string][]byte{
		"the proof of its win": three, "the proof for four men": four, "both": slices.Concat(four, three), "nothing": nil,
	} {
		if accepts(3, tables) {
			t.Errorf("the game with three men is won, but is accepted with %s", name)
		}
	}
	for name, tables := range map[string][]byte{
		"half the proof": four[:len(four)/2], "a shifted proof": four[1:], "text": []byte(strings.Repeat("morris", 99)),
		"groups of the largest size": bytes.Repeat([]byte{255}, 99),
	} {
		if accepts(4, tables) {
			t.Errorf("%s is accepted", name)
		}
	}
}

func TestTablesHoldEachSetWhereTheCheckerLooks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := 1; size < 5000; size += 1 + size/8 {
		var held []uint32
		for range size {
			held = append(held, random.Uint32N(uint32(4*size))) // with repeats
		}
		slices.Sort(held)
		var numbers []uint32
		for b := range slices.Chunk(encode(certificate.Group{Held: held}), 3) {
			numbers = append(numbers, uint32(b[0])|uint32(b[1])<<8|uint32(b[2])<<16)
		}
		slots := numbers[5:]
		for _, s := range held {
			if first, second := slotsOf(s, int(numbers[4])); slots[first] != s && slots[second] != s {
				t.Fatalf("%d is in neither of its slots", s)
			}
		}
		slices.Sort(slots)
		if slots = slots[:slices.Index(slots, vacant)]; !slices.Equal(slots, slices.Compact(held)) {
			t.Fatalf("the table of %v holds %v", held, slots)
		}
	}
}

// Each mutation spoils the answers to one move, or adds a position. A slow twin of the checker confirms that it leaves a gap.
func TestAThousandGapsAreRefused(t *testing.T) {
	accepts, whole := verifiedChecker(t), readList(t, prove(t, 4))
	random, refused := rand.New(rand.NewPCG(3, 4)), map[string]int{}
	for n := 0; n < 1000; {
		kind := mutations[n%len(mutations)]
		m := whole.mutate(random, kind)
		if !m.hasGap() {
			continue
		}
		if accepts(4, m.tables()) {
			t.Fatalf("mutation %d (%s) leaves a gap at %v, and is accepted", n, kind, m.suspect)
		}
		refused[kind]++
		if n++; n%250 == 0 { // the same steps with no change must pass
			if same := (mutant{list: whole, suspect: m.suspect}); !accepts(4, same.tables()) {
				t.Fatal("the list is refused with no mutation")
			}
		}
	}
	t.Log(refused)
}

var mutations = []string{"drop", "drop group", "move held man", "move other man", "change hand", "swap sides", "add", "drop first"}

// A list has White as the held side.
type list struct {
	keys    []groupKey
	groups  map[groupKey][]engine.Position
	encoded map[groupKey][]byte
	classes map[engine.Position][]engine.Position // by their canonical image
}

type groupKey struct {
	size   int
	others engine.Set
	hands  [2]uint8
}

func keyOf(p engine.Position) groupKey {
	return groupKey{p.Men[engine.White].Len(), p.Men[engine.Black], p.Hand}
}

func readList(t *testing.T, path string) *list {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	c, err := certificate.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	l := &list{groups: map[groupKey][]engine.Position{}, encoded: map[groupKey][]byte{}, classes: map[engine.Position][]engine.Position{}}
	for g := range c.Groups {
		var k groupKey
		for _, men := range g.Held {
			p := engine.Position{Men: [2]engine.Set{engine.Set(men), engine.Set(g.Others)}, Hand: [2]uint8{g.Hand, g.OtherHand}}
			k = keyOf(p)
			l.groups[k], l.classes[p.Canonical()] = append(l.groups[k], p), append(l.classes[p.Canonical()], p)
		}
		l.keys, l.encoded[k] = append(l.keys, k), encode(g)
	}
	return l
}

func swapped(p engine.Position) engine.Position {
	return engine.Position{Men: [2]engine.Set{p.Men[1], p.Men[0]}, Hand: [2]uint8{p.Hand[1], p.Hand[0]}}
}

// children returns the position after each move, with the colours changed so that White is still to move.
func children(p engine.Position) (all []engine.Position) {
	for _, m := range (engine.Rules{}).Moves(p) {
		all = append(all, swapped(engine.Rules{}.Apply(p, m)))
	}
	return all
}

// A mutant is a list with some changes, and a position at which they may have left a gap.
type mutant struct {
	*list
	dropped, added []engine.Position
	suspect        engine.Position
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (l *list) mutate(random *rand.Rand, kind string) mutant {
	moved := func(p engine.Position, side engine.Color) engine.Position {
		if men := slices.Collect(p.Men[side].All()); len(men) > 0 {
			p.Men[side] ^= pick(random, men).Set() | pick(random, slices.Collect(p.Empty().All())).Set()
		}
		return p
	}
	m := mutant{list: l, suspect: pick(random, l.groups[pick(random, l.keys)])}
	questions := children(m.suspect)
	switch {
	case kind == "add":
		m.suspect = moved(m.suspect, engine.White)
		m.added = append(m.added, m.suspect)
		return m
	case kind == "drop first": // White's first move, or Black's answer to one
		m.suspect = engine.Start(4)
		questions = append(children(m.suspect), m.suspect)
	case len(questions) == 0:
		return m
	}
	for _, answer := range children(pick(random, questions)) {
		for _, p := range l.classes[answer.Canonical()] {
			m.dropped = append(m.dropped, p)
			switch kind {
			case "drop group":
				m.dropped = append(m.dropped, l.groups[keyOf(p)]...)
			case "move held man":
				m.added = append(m.added, moved(p, engine.White))
			case "move other man":
				m.added = append(m.added, moved(p, engine.Black))
			case "change hand":
				p.Hand[random.IntN(2)]++
				m.added = append(m.added, p)
			case "swap sides":
				m.added = append(m.added, swapped(p))
			}
		}
	}
	return m
}

// hasGap is the twin. It tries the engine's moves from the suspect, one by one.
func (m mutant) hasGap() bool {
	listed := func(p engine.Position) bool {
		class := p.Canonical()
		return slices.ContainsFunc(m.classes[class], func(q engine.Position) bool { return !slices.Contains(m.dropped, q) }) ||
			slices.ContainsFunc(m.added, func(q engine.Position) bool { return q.Canonical() == class })
	}
	unanswered := func(question engine.Position) bool {
		return !slices.ContainsFunc(children(question), func(p engine.Position) bool { return engine.Rules{}.Status(p).Lost() || listed(p) })
	}
	first := m.suspect == engine.Start(4)
	return first && unanswered(m.suspect) || (first || listed(m.suspect)) && slices.ContainsFunc(children(m.suspect), unanswered)
}

// tables puts the suspect's group first, since the checker stops at the first gap.
func (m mutant) tables() []byte {
	changed, dropped := map[groupKey][]uint32{}, map[engine.Position]bool{}
	for _, p := range m.dropped {
		changed[keyOf(p)], dropped[p] = nil, true
	}
	for _, p := range m.added {
		changed[keyOf(p)] = append(changed[keyOf(p)], uint32(p.Men[engine.White]))
	}
	encoded := maps.Clone(m.encoded)
	for k, held := range changed {
		for _, p := range m.groups[k] {
			if !dropped[p] {
				held = append(held, uint32(p.Men[engine.White]))
			}
		}
		if slices.Sort(held); len(held) == 0 {
			delete(encoded, k)
			continue
		}
		encoded[k] = encode(certificate.Group{Hand: k.hands[0], OtherHand: k.hands[1], Others: uint32(k.others), Held: held})
	}
	var data []byte
	for _, k := range slices.Concat([]groupKey{keyOf(m.suspect)}, m.keys, slices.Collect(maps.Keys(changed))) {
		data = append(data, encoded[k]...)
		delete(encoded, k)
	}
	return data
}
