package db

import (
	"morris/engine"
	"morris/internal/layout/cell"
)

// A Stamp identifies the bytes in which a database keeps a sector. It changes when they do.
type Stamp [32]byte

// Check compares all that is stored for a sector with its checksums.
func (d *DB) Check(s engine.Sector) (Stamp, error) {
	if err := d.checkSector(s); err != nil {
		return Stamp{}, err
	}
	return d.store.check(s)
}

// Derived reports whether the database leaves a sector's values out, and finds
// them by a search when asked. It is an error if the sector is not solved.
func (d *DB) Derived(s engine.Sector) (bool, error) {
	if err := d.checkSector(s); err != nil {
		return false, err
	}
	presence, err := d.store.scan(s, func(_, _ engine.Set, _ cell.Score) bool { return false })
	if err == nil && presence == absent {
		err = d.store.missing(s)
	}
	return presence == derivable, err
}

func (f *folder) check(s engine.Sector) (Stamp, error) {
	file, err := f.file(s)
	if err != nil {
		return Stamp{}, err
	}
	if file == nil {
		return Stamp{}, f.missing(s)
	}
	return file.Stamp(), file.Check()
}
