package malom

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"morris/db"
	"morris/engine"
	"morris/internal/system/safefile"
)

// A folder is where the files go, with what it held of one game when the export began.
type folder struct {
	game
	dir       string
	secval    secval
	hasSecval bool
	holds     map[engine.Sector]bool
}

func (f *folder) path(s engine.Sector) string { return filepath.Join(f.dir, f.fileName(s)) }
func (f *folder) secvalPath() string          { return filepath.Join(f.dir, f.prefix+".secval") }

func (f *folder) coding(s engine.Sector) coding {
	return coding{f.lowBits, f.secval.win, f.secval.offsets[s]}
}

// A misfit is the fault of a file that is in the way.
type misfit struct{ error }

func (e misfit) Unwrap() []error { return []error{e.error, fs.ErrExist} }

func misfitAt(path string, why error) error {
	return misfit{fmt.Errorf("%s cannot be used: %w; restore or remove it, or export to an empty folder", path, why)}
}

// inspect finds what the folder holds, and makes sure that it reads right together with the sectors to come.
func (f *folder) inspect(d *db.DB, coming []engine.Sector) error {
	if err := f.findSecval(); err != nil {
		return misfitAt(f.secvalPath(), err)
	}
	f.holds = map[engine.Sector]bool{}
	for _, s := range f.sectors() {
		switch _, err := os.Stat(f.path(s)); {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err == nil && !f.hasSecval:
			return misfit{fmt.Errorf("%s is there without the %s.secval that it was written for, and would be misread with another: "+
				"put that file back, or export to an empty folder", f.path(s), f.prefix)}
		}
		stats, err := d.Stats(s)
		if err != nil && !errors.Is(err, db.ErrNotSolved) {
			return err
		}
		if err := f.check(s, stats); err != nil {
			return misfitAt(f.path(s), err)
		}
		f.holds[s] = true
	}
	for _, s := range coming {
		if _, listed := f.secval.offsets[s]; !listed {
			return misfitAt(f.secvalPath(), fmt.Errorf("it lacks sector %v", s))
		}
	}
	return nil
}

// findSecval takes the folder's own sector values, since its other files depend on them, and else the plain ones.
func (f *folder) findSecval() error {
	file, _, err := safefile.OpenPlain(f.secvalPath())
	if errors.Is(err, fs.ErrNotExist) {
		f.secval, err = f.readSecval(bytes.NewReader(f.plainSecval()))
		return err
	}
	if err != nil {
		return err
	}
	defer file.Close()
	f.hasSecval = true
	f.secval, err = f.readSecval(file)
	return err
}

func (f *folder) check(s engine.Sector, stats db.Stats) error {
	file, size, err := safefile.OpenPlain(f.path(s))
	if err != nil {
		return err
	}
	defer file.Close()
	return f.coding(s).check(file, size, s, f.secval.graded, stats.LongestWin, stats.LongestLoss)
}

// writeSecval must come before any sector. Sanmill puts Malom's sector values into a folder that has none.
func (f *folder) writeSecval() error {
	if f.hasSecval {
		return nil
	}
	return safefile.Write(f.secvalPath(), f.plainSecval())
}
