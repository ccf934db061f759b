package verify

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"morris/engine"
)

// FuzzJournal damages a journal in any way. A sector may count as passed only if its own line is still there.
func FuzzJournal(f *testing.F) {
	o := Options{Sectors: engine.Rules{}.Reachable(sector(0, 0, 3, 3)), Journal: filepath.Join(f.TempDir(), "journal")}
	j := openJournal(o, nil)
	j.record(o.Sectors[0])
	j.record(o.Sectors[1])
	must(f, j.close(false))
	sound, err := os.ReadFile(o.Journal)
	must(f, err)
	lines := slices.Collect(bytes.Lines(sound))
	f.Add(sound)
	f.Add(bytes.ReplaceAll(sound, []byte(o.Sectors[0].String()), []byte(o.Sectors[2].String())))
	f.Fuzz(func(t *testing.T, text []byte) {
		must(t, os.WriteFile(o.Journal, text, 0o600))
		j := openJournal(o, nil)
		for s := range j.passed {
			if i := slices.Index(o.Sectors, s); i >= len(lines) || !bytes.Contains(text, lines[i]) {
				t.Errorf("%v counts as passed", s)
			}
		}
		must(t, j.close(true))
	})
}
