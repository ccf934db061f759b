package sectorfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"morris/internal/system/safefile"
)

// Spare refuses, with [fs.ErrInvalid], paths whose writing would harm a database, which is a folder or a pack.
// It looks at their drafts and locks too, and sees through links. In a folder a free name of a sector is refused as well.
func Spare(database string, paths ...string) error {
	whole, _ := os.Stat(database) // or nil, which is the same as no file
	files := sync.OnceValue(func() []fs.FileInfo {
		files := []fs.FileInfo{whole}
		entries, _ := os.ReadDir(database)
		for _, entry := range entries {
			if info, err := os.Stat(filepath.Join(database, entry.Name())); err == nil && owns(entry.Name()) {
				files = append(files, info)
			}
		}
		return files
	})
	for _, path := range paths {
		dir, name := filepath.Split(path)
		parent, _ := os.Stat(dir + ".")
		harms := owns(name) && os.SameFile(parent, whole)
		for _, suffix := range []string{"", safefile.DraftSuffix, safefile.LockSuffix} {
			info, err := os.Stat(path + suffix)
			harms = harms || err == nil && slices.ContainsFunc(files(), func(file fs.FileInfo) bool { return os.SameFile(file, info) })
		}
		if harms {
			return fmt.Errorf("%w: to write %s would harm the database %s: choose another path", fs.ErrInvalid, path, database)
		}
	}
	return nil
}

// owns reports whether a folder may use a name: for its label or a sector, or as the draft or the lock of one.
func owns(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(name, safefile.DraftSuffix), safefile.LockSuffix)
	_, isSector := SectorOf(name)
	return isSector || name == LabelName
}
