package pack

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"morris/db"
	"morris/db/internal/packfile"
	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
	"morris/internal/system/textio"
)

// A folder is a solved database from which a pack is made.
type folder struct {
	dir     string
	rules   engine.Rules
	sectors []engine.Sector
	// dropped has every sector, and says whether its file keeps only the summary.
	dropped map[engine.Sector]bool
}

func openFolder(dir string) (*folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() || textio.IsURL(dir) {
		return nil, fmt.Errorf("%w: this needs the folder that \"morris solve\" wrote, not a pack or another file", errors.ErrUnsupported)
	}
	d, err := db.Open(dir, nil)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	f := &folder{dir: dir, rules: d.Rules(), dropped: map[engine.Sector]bool{}}
	f.sectors, err = d.Sectors()
	for i := 0; err == nil && i < len(f.sectors); i++ {
		f.dropped[f.sectors[i]], err = d.Derived(f.sectors[i])
	}
	f.sectors = slices.DeleteFunc(f.sectors, f.unfinished)
	return f, err
}

// unfinished reports whether a sector is half of an endgame whose other half a solver was still writing.
func (f *folder) unfinished(s engine.Sector) bool {
	return slices.ContainsFunc(f.rules.Cycle(s), func(half engine.Sector) bool {
		if _, listed := f.dropped[half]; listed {
			return false
		}
		_, draftErr := os.Stat(sectorfile.Path(f.dir, half) + safefile.DraftSuffix)
		_, fileErr := os.Stat(sectorfile.Path(f.dir, half))
		return draftErr == nil || fileErr == nil
	})
}

func (f *folder) drops() bool {
	return slices.ContainsFunc(f.sectors, func(s engine.Sector) bool { return f.dropped[s] })
}

// plan lists the parts of the pack, and refuses a folder that lacks what a search would need.
func (f *folder) plan() ([]packfile.Part, error) {
	if len(f.sectors) == 0 {
		return nil, fmt.Errorf("%w: %s holds no sector; run \"morris solve\" first", db.ErrNotSolved, f.dir)
	}
	leftOut := omit.FromPack
	if f.drops() {
		leftOut = omit.FromFolder
	}
	parts := make([]packfile.Part, len(f.sectors))
	for i, s := range f.sectors {
		for _, edge := range f.rules.Edges(s) {
			if dropped, solved := f.dropped[edge.To]; !edge.To.Over() && (!solved || dropped && !leftOut(f.rules, edge.To)) {
				return nil, fmt.Errorf("%w: sector %v needs the values of %s, which are missing; run \"morris solve\" again", db.ErrNotSolved, s, sectorfile.Path(f.dir, edge.To))
			}
		}
		parts[i] = packfile.Part{Sector: s, Holding: packfile.Everything}
		switch {
		case leftOut(f.rules, s) || f.dropped[s]:
			parts[i].Holding = packfile.Nothing
		case omit.Wins(f.rules, s):
			parts[i].Holding = packfile.Losses
		}
	}
	return parts, nil
}

// storedCells counts the cells of those parts that hold anything.
func storedCells(parts []packfile.Part) (cells int64) {
	for _, part := range parts {
		if part.Holding != packfile.Nothing {
			cells += int64(index.For(part.Sector).Size)
		}
	}
	return cells
}
