package packfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
)

// reseal mends the checksums of a changed copy of a pack, so that the fuzzer gets past them.
func reseal(data []byte, sound *Reader, guides map[engine.Sector]*guide) {
	f := sound.front
	f.entries = slices.Clone(f.entries)
	for i := range f.entries {
		e := &f.entries[i]
		part := sound.Part(e.part().Sector)
		pages := data[part.start:]
		guideData := pages[e.PagesSize:][:e.Guide.Size]
		if g := guides[part.Sector]; g != nil {
			for page := range g.directory {
				start, end := g.page(page)
				binary.LittleEndian.PutUint32(guideData[2+2*len(g.scores)+8*page+4:], checked.Sum(pages[start:end]))
			}
		}
		e.Guide, e.Summary = checked.SectionOf(guideData), checked.SectionOf(pages[e.PagesSize+e.Guide.Size:][:e.Summary.Size])
	}
	copy(data, f.encode())
}

// FuzzParts changes the pages, guides and summaries. Package db has a target for the header and the contents.
func FuzzParts(f *testing.F) {
	data, err := os.ReadFile("../../../db/testdata/exact.pack")
	if err != nil {
		f.Fatal(err)
	}
	sound, err := NewReader("sound", bytes.NewReader(data), int64(len(data)), 0)
	if err != nil {
		f.Fatal(err)
	}
	guides, random := map[engine.Sector]*guide{}, rand.New(rand.NewPCG(1, 1))
	for _, s := range sound.Sectors() {
		guides[s], _ = sound.Part(s).readGuide() // nil where the part holds nothing
	}
	for range 100 {
		f.Add(uint8(random.Uint32()), random.Uint32(), []byte{byte(random.Uint32())})
	}
	f.Fuzz(func(t *testing.T, sector uint8, at uint32, patch []byte) {
		s := sound.Sectors()[int(sector)%len(sound.entries)]
		changed, start := bytes.Clone(data), sound.Part(s).start
		copy(changed[start+int64(at)%sound.Part(s).Size():], patch)
		reseal(changed, sound, guides)
		r, err := NewReader("changed", bytes.NewReader(changed), int64(len(changed)), 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		errs, random := []error{r.Part(s).Check()}, rand.New(rand.NewPCG(uint64(at), 1))
		for i := 0; i < 10 && r.Part(s).Holding != Nothing; i++ {
			p := index.RandomPosition(random, s)
			score, err := r.Part(s).Score(p.Men[p.Turn], p.Men[p.Turn.Other()])
			if errs = append(errs, err); !sectorfile.Possible(score) {
				t.Errorf("%v has the score %d", p, score)
			}
		}
		for _, err := range errs {
			if err != nil && !errors.Is(err, checked.ErrCorrupt) {
				t.Errorf("the error is %v", err)
			}
		}
	})
}
