package verify

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/internal/layout/cell"
)

// specified computes a fingerprint by the letter of docs/reference/fingerprint.md, with nothing from this package.
func specified(t *testing.T, d *db.DB, s engine.Sector) [sha256.Size]byte {
	type filling struct{ mover, opponent engine.Set }
	type counts [2]int
	var middles []filling
	byKind := map[counts][]filling{}
	kindOf := func(f filling) counts { return counts{bits.OnesCount(uint(f.mover)), bits.OnesCount(uint(f.opponent))} }
	for key := range engine.Set(1 << 16) {
		f := filling{key >> 8, key & 255}
		if f.mover&f.opponent != 0 {
			continue
		}
		byKind[kindOf(f)] = append(byKind[kindOf(f)], f)
		least := key
		for y := range engine.Symmetry(8) {
			least = min(least, y.Apply(f.mover)<<8|y.Apply(f.opponent))
		}
		if least == key {
			middles = append(middles, f)
		}
	}
	var kinds []counts
	for k := range byKind {
		kinds = append(kinds, k)
	}
	slices.SortFunc(kinds, func(k, l counts) int { return cmp.Or(len(byKind[k])-len(byKind[l]), k[0]-l[0], k[1]-l[1]) })

	var sums []byte
	for _, m := range middles {
		var data []byte
		for i, outer := range kinds {
			inner := counts{s.Mover - kindOf(m)[0] - outer[0], s.Opponent - kindOf(m)[1] - outer[1]}
			if slices.Index(kinds, inner) < i {
				continue
			}
			for _, o := range byKind[outer] {
				for _, n := range byKind[inner] {
					v, err := d.Probe(s.Position(o.mover|m.mover<<8|n.mover<<16, o.opponent|m.opponent<<8|n.opponent<<16))
					must(t, err)
					data = append(data, spelled(v, d.Rules().DrawLimit > 0)...)
				}
			}
		}
		sum := sha256.Sum256(data)
		sums = append(sums, sum[:]...)
	}
	return sha256.Sum256(sums)
}

func spelled(v db.Value, limited bool) []byte {
	steps := v.Plies
	if !limited {
		steps /= 2
	}
	switch {
	case v.Result == db.Draw:
		return []byte{128}
	case v.Result == db.Loss && v.Plies < 252:
		return []byte{byte(1 + steps)}
	case v.Result == db.Win && v.Plies < 252:
		return []byte{byte(255 - steps)}
	case v.Result == db.Loss:
		return []byte{0, 'L', byte(v.Plies), byte(v.Plies >> 8)}
	}
	return []byte{0, 'W', byte(v.Plies), byte(v.Plies >> 8)}
}

func fingerprintOf(t *testing.T, dir string, s engine.Sector) [sha256.Size]byte {
	t.Helper()
	prints, err := Fingerprint(t.Context(), dbtest.OpenPath(t, dir), only(s))
	must(t, err)
	return prints.Sectors[s]
}

func TestFingerprintFollowsItsSpecification(t *testing.T) {
	s := sector(2, 3, 3, 2)
	for _, name := range []string{"standard", "limit-126"} {
		dir := inventSuccessors(t, rulesNamed(t, name), sector(2, 2, 3, 3))
		if got, want := fingerprintOf(t, dir, s), specified(t, dbtest.OpenPath(t, dir), s); got != want {
			t.Errorf("%s: the fingerprint is %x, want %x", name, got, want)
		}
	}
}

func TestFingerprintSeesAnyChange(t *testing.T) {
	f := load(t, inventSuccessors(t, engine.Rules{}, sector(0, 1, 3, 2)), sector(1, 1, 2, 2))
	seen := map[[sha256.Size]byte]string{}
	try := func(what string, change func([]cell.Score)) {
		g := *f
		g.scores = slices.Clone(f.scores)
		change(g.scores)
		g.save(t)
		sum := fingerprintOf(t, g.dir, g.sector)
		if other, clash := seen[sum]; clash {
			t.Errorf("%s and %s have the same fingerprint", what, other)
		}
		seen[sum] = what
	}
	try("the original", func([]cell.Score) {})
	for at := range f.scores {
		try(fmt.Sprint("a change to cell ", at), func(s []cell.Score) { s[at] = cell.Win(s[at].Plies()&^1 + 3) })
		if at > 0 && f.scores[at] != f.scores[at-1] {
			try(fmt.Sprint("a swap before cell ", at), func(s []cell.Score) { s[at], s[at-1] = s[at-1], s[at] })
		}
	}
}

func TestPinnedFingerprint(t *testing.T) {
	for _, test := range []struct {
		rules string
		hands [2]uint8
		want  string
	}{
		{"standard", [2]uint8{3, 3}, "b63b8d1e2d0e8fe57829eaafad13cc8163a7d050ec3153b91be3754865d6c161"},
		{"standard", [2]uint8{4, 4}, "d7d8f99e707bc83e9d4a854434192f53f4d280c339aca9212d5b6d3eea57085c"},
		{"standard", [2]uint8{6, 6}, "596760efaa5dbc7ee3e7f79f1e4a00cd923ecfa713330c64587f4944e387b7ad"},
		{"tournament", [2]uint8{3, 3}, "5755f2f35c2a50e76bd818d8e8c2fe7919ee666ab9c6a4fcdc48d8b0875625fd"},
		{"no-flying", [2]uint8{3, 3}, "be341854de8523071055fad2f38f4fa0bedbaa041cc2829a490e394d2363c818"},
		{"standard", [2]uint8{4, 3}, "464dde69e5171aa0b69c6f7fb2ee5c21483deec8b12c73a9167dd8b34e4df938"},
		{"lasker", [2]uint8{4, 4}, "c4f4e4c1206a8d4d44ff09ad72aeb3bc1fea8033b3d107cce00be9df3436547e"},
		{"morabaraba", [2]uint8{3, 3}, "cf26c8dcc51d53cd305a27da5c5d11ee08d0aa0ba215c96d1b6a3982d9b8d09d"},
	} {
		start := engine.Position{Hand: test.hands}
		d := dbtest.OpenPath(t, solved(t, rulesNamed(t, test.rules), start.Sector()))
		sectors, err := d.Sectors()
		must(t, err)
		prints, err := Fingerprint(t.Context(), d, Options{Start: start})
		must(t, err)
		if game := sorted(slices.Collect(maps.Keys(prints.Sectors))); !slices.Equal(game, sorted(sectors)) {
			t.Errorf("%s, hands %v: the game has the sectors %v, but the solver made %v", test.rules, test.hands, game, sectors)
		}
		if got := fmt.Sprintf("%x", prints.Sum); got != test.want {
			t.Errorf("%s, hands %v: the fingerprint is %s, want %s", test.rules, test.hands, got, test.want)
		}
	}
}
