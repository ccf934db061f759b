package solver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"morris/engine"
	"morris/internal/storage/sectorfile"
)

// FolderRules returns the rules of the database in a folder, if there is one.
// Should its label be lost or damaged, the sector files tell.
func FolderRules(dir string) (rules engine.Rules, found bool, err error) {
	rules, err = sectorfile.ReadLabel(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, sectorfile.ErrCorrupt) {
		rules, found = sectorfile.InferRules(dir)
		return rules, found, nil
	}
	return rules, err == nil, err
}

// checkRules refuses a folder that holds another rule set.
func (r *run) checkRules() error {
	held, found, err := FolderRules(r.dir)
	if found && held != r.rules {
		return fmt.Errorf("%s holds the %v rules, and rule sets cannot be mixed: solve %v in another folder", r.dir, held, r.rules)
	}
	return err
}

// label makes the folder a database.
func (r *run) label(ctx context.Context) error {
	if held, err := sectorfile.ReadLabel(r.dir); err == nil && held == r.rules {
		return nil
	}
	if err := os.MkdirAll(r.dir, 0o777); err != nil {
		return cannotWrite(err)
	}
	path := filepath.Join(r.dir, sectorfile.LabelName)
	l, err := waitForLock(ctx, path)
	if err != nil {
		return err
	}
	defer l.release()
	if err := r.checkRules(); err != nil { // another solve may have come first
		return err
	}
	return replaceFile(path, func(d *draft) error {
		_, err := d.WriteAt(sectorfile.Label(r.rules), 0)
		return err
	})
}

// condition is what a folder has of a sector or a step, from worst to best.
type condition int

const (
	missing condition = iota // or damaged
	dropped
	whole
)

// inspect returns the condition of a step's worst file, and passes on any damage that it finds.
func (r *run) inspect(step Step, damaged func(error)) (condition, error) {
	worst := whole
	for _, s := range step.Sectors {
		file, err := sectorfile.Open(r.dir, r.rules, s)
		if err == nil {
			if file.Dropped() {
				worst = min(worst, dropped)
			}
			if !r.options.TrustFiles {
				err = file.Check()
			}
			err = errors.Join(err, file.Close())
		}
		switch {
		case errors.Is(err, sectorfile.ErrCorrupt):
			damaged(err)
			worst = missing
		case errors.Is(err, fs.ErrNotExist):
			worst = missing
		case err != nil:
			return missing, err
		}
	}
	return worst, nil
}

// drop cuts a sector's file down to its summary.
func (r *run) drop(ctx context.Context, s engine.Sector) error {
	l, err := waitForLock(ctx, stepLock(r.dir, s))
	if err != nil {
		return err
	}
	defer l.release()
	file, err := sectorfile.Open(r.dir, r.rules, s)
	if err != nil {
		return err
	}
	summary, err := file.Summary()
	if err := errors.Join(err, file.Close()); err != nil || file.Dropped() {
		return err
	}
	return replaceFile(sectorfile.Path(r.dir, s), func(d *draft) error {
		return sectorfile.NewWriter(d, r.rules, s).Finish(nil, summary)
	})
}
