// Package site writes the web board as a static site, which docs/guide/site.md describes.
//
// A site has the page of package web, but its requests go to a worker in the browser. That runs
// the handlers of package web, compiled to WebAssembly, and reads a pack from the site by ranges.
package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
)

// oldManifest lists the files of a site from Morris 0.2, which lay at its top.
const oldManifest = "morris-site.json"

// topFiles are those whose names never change.
var topFiles = []string{"index.html", "service-worker.js"}

// ourNames matches a version's folder, and a pack's files with their drafts.
var ourNames = regexp.MustCompile(`^(morris-[0-9a-f]{16}|pack-[0-9a-f]{16}-\d+\.(bin|gz)(` + regexp.QuoteMeta(safefile.DraftSuffix) + `)?)$`)

// Options says how to write a site.
type Options struct {
	// Program holds what ../wasm/compile.sh writes. [Program] is the one in this binary.
	Program fs.FS
	// Host is "cloudflare-pages" or "github-pages", or empty for one that answers ranges.
	Host string
	// SplitBytes is the most that one file of the pack may hold. Zero leaves that to the host's needs.
	SplitBytes int64
	// Progress, if set, is told the fraction that is done and what is in hand.
	Progress func(fraction float64, doing string)
}

// An Outcome describes a finished site.
type Outcome struct {
	Files int
	Bytes int64
}

// Write makes a site of a pack, in place of any that is in the folder, and leaves the folder's
// other files alone. A split that is too fine, or a pack that does not suit the host, gives an error that wraps [fs.ErrInvalid].
func Write(ctx context.Context, packPath, dir string, o Options) (Outcome, error) {
	file, err := os.Open(packPath)
	if err != nil {
		return Outcome{}, err
	}
	defer file.Close()
	pack, err := checkPack(ctx, file, o)
	if err != nil {
		return Outcome{}, err
	}
	sums, err := pack.sums(ctx)
	if err != nil {
		return Outcome{}, err
	}
	version, files, err := pageFiles(o.Program, pack.packFiles, sums)
	if err != nil {
		return Outcome{}, err
	}
	paths := []string{filepath.Join(dir, oldManifest)}
	for name := range files {
		paths = append(paths, filepath.Join(dir, name))
	}
	for number := range pack.count() {
		paths = append(paths, filepath.Join(dir, pack.name(number)))
	}
	if err := sectorfile.Spare(packPath, paths...); err != nil {
		return Outcome{}, err
	}
	lock, err := claim(dir)
	if err != nil {
		return Outcome{}, err
	}
	defer lock.Release()
	if err := pack.copyTo(ctx, dir, o.Progress); err != nil {
		return Outcome{}, err
	}
	made := Outcome{pack.count() + len(files), pack.Bytes}
	// The version's folder goes first, so that the last site works until index.html leads to a whole new one.
	names := slices.DeleteFunc(slices.Collect(maps.Keys(files)), func(name string) bool { return slices.Contains(topFiles, name) })
	for _, name := range append(names, topFiles...) {
		if err := writeFile(filepath.Join(dir, name), files[name]); err != nil {
			return Outcome{}, cannotWrite(err)
		}
		made.Bytes += int64(len(files[name]))
	}
	return made, cannotWrite(errors.Join(removeOthers(dir, version, pack), removeOldLayout(dir)))
}

// removeOthers removes the versions and the packs of earlier sites, unless one is this pack's source.
func removeOthers(dir, version string, p pack) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		current := name == version || strings.HasPrefix(name, "pack-"+p.ID) && strings.HasSuffix(name, p.Ending)
		if info, _ := os.Stat(path); ourNames.MatchString(name) && !current && !os.SameFile(info, p.info) {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}

// removeOldLayout leaves nothing that the scripts of Morris 0.2, which a browser may have kept, could take for their own.
func removeOldLayout(dir string) error {
	var old struct{ Files []string }
	text, err := os.ReadFile(filepath.Join(dir, oldManifest))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	_ = json.Unmarshal(text, &old) // a damaged one lists nothing
	for _, name := range append(old.Files, "page/site", "page/modes", "page", oldManifest) {
		if filepath.IsLocal(name) && !slices.Contains(topFiles, name) {
			_ = os.Remove(filepath.Join(dir, name)) // a folder stays if the user has added to it
		}
	}
	return err
}

// claim locks a folder, unless the site would replace a file there that is no site's.
func claim(dir string) (*safefile.Lock, error) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be made is reported below
	isSite := slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == oldManifest || e.IsDir() && ourNames.MatchString(e.Name())
	})
	for _, name := range topFiles {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil && !isSite {
			return nil, fmt.Errorf("%s is in the way, and is no part of a Morris site: move it, or choose another folder", filepath.Join(dir, name))
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, cannotWrite(err)
	}
	return safefile.Claim("a site in "+dir, filepath.Join(dir, oldManifest))
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, data)
}

func cannotWrite(err error) error { return safefile.Explain("the site", err) }
