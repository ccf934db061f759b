// Package folder is a solve's hold on the folder that it writes: its label, the
// condition of its files, their locks, and moving tables to and from them.
package folder

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"morris/engine"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
)

// A Folder is a database of one rule set, which need not exist yet.
type Folder struct {
	Dir   string
	Rules engine.Rules
}

// RulesOf returns the rules of the database in a folder, if there is one.
// Should its label be lost or damaged, the sector files tell.
func RulesOf(dir string) (rules engine.Rules, found bool, err error) {
	rules, err = sectorfile.ReadLabel(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, checked.ErrCorrupt) {
		rules, found = sectorfile.InferRules(dir)
		return rules, found, nil
	}
	return rules, err == nil, err
}

// CheckRules refuses a folder that holds another rule set.
func (f Folder) CheckRules() error {
	held, found, err := RulesOf(f.Dir)
	if found && held != f.Rules {
		return fmt.Errorf("%s holds the %v rules, and rule sets cannot be mixed: solve %v in another folder", f.Dir, held, f.Rules)
	}
	return err
}

// Label makes the folder a database.
func (f Folder) Label(ctx context.Context) error {
	if held, err := sectorfile.ReadLabel(f.Dir); err == nil && held == f.Rules {
		return nil
	}
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return cannotWrite(err)
	}
	path := filepath.Join(f.Dir, sectorfile.LabelName)
	lock, err := safefile.WaitForLock(ctx, path)
	if err != nil {
		return cannotWrite(err)
	}
	defer lock.Release()
	if err := f.CheckRules(); err != nil { // another solve may have come first
		return err
	}
	return cannotWrite(safefile.Write(path, sectorfile.Label(f.Rules)))
}

// A Condition is what a folder has of a sector.
type Condition int

// The conditions, from worst to best. A damaged file counts as missing.
const (
	Missing Condition = iota
	Dropped
	Whole
)

// Inspect returns the condition of the worst of some sectors' files, and passes on
// any damage that it finds. It looks only at their headers, unless it is to be thorough.
// The file of another sector or rule set is an error, since no solve may replace it.
func (f Folder) Inspect(sectors []engine.Sector, thorough bool, damaged func(error)) (Condition, error) {
	worst := Whole
	for _, s := range sectors {
		file, err := sectorfile.Open(f.Dir, f.Rules, s)
		if err == nil {
			if file.Dropped() {
				worst = min(worst, Dropped)
			}
			if thorough {
				err = file.Check()
			}
			err = errors.Join(err, file.Close())
		}
		switch {
		case errors.Is(err, sectorfile.ErrForeign):
			return Missing, err
		case errors.Is(err, checked.ErrCorrupt):
			damaged(err)
			worst = Missing
		case errors.Is(err, fs.ErrNotExist):
			worst = Missing
		case err != nil:
			return Missing, err
		}
	}
	return worst, nil
}

// lockPath returns the path whose lock guards a sector's file. Sectors that are solved together share one.
func (f Folder) lockPath(s engine.Sector) string {
	if cycle := f.Rules.Cycle(s); len(cycle) > 0 {
		s = cycle[0]
	}
	return sectorfile.Path(f.Dir, s)
}

// TryLock takes the right to write a sector's file. It returns nil if someone else has it.
func (f Folder) TryLock(s engine.Sector) (*safefile.Lock, error) {
	lock, err := safefile.TryLock(f.lockPath(s))
	return lock, cannotWrite(err)
}

// Drop cuts a sector's file down to its summary.
func (f Folder) Drop(ctx context.Context, s engine.Sector) error {
	lock, err := safefile.WaitForLock(ctx, f.lockPath(s))
	if err != nil {
		return cannotWrite(err)
	}
	defer lock.Release()
	file, err := sectorfile.Open(f.Dir, f.Rules, s)
	if err != nil {
		return err
	}
	summary, err := file.Summary()
	if err := errors.Join(err, file.Close()); err != nil || file.Dropped() {
		return err
	}
	return cannotWrite(safefile.Replace(sectorfile.Path(f.Dir, s), func(d *safefile.Draft) error {
		return sectorfile.NewWriter(d, f.Rules, s).Finish(nil, summary)
	}))
}

// RemoveAbandoned removes the drafts and locks of processes that died.
func (f Folder) RemoveAbandoned() error {
	entries, err := os.ReadDir(f.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := strings.TrimSuffix(strings.TrimSuffix(entry.Name(), safefile.DraftSuffix), safefile.LockSuffix)
		s, isSector := sectorfile.SectorOf(name)
		if name == entry.Name() || !isSector && name != sectorfile.LabelName {
			continue
		}
		path := filepath.Join(f.Dir, name)
		guard := path
		if isSector {
			guard = f.lockPath(s)
		}
		lock, err := safefile.TryLock(guard)
		if err != nil {
			return cannotWrite(err)
		}
		if lock != nil {
			_ = os.Remove(path + safefile.DraftSuffix) // there may be none
			lock.Release()
		}
	}
	return nil
}

// cannotWrite adds the remedy to a failure of the file system.
func cannotWrite(err error) error { return safefile.Explain("the database", err) }
