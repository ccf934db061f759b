// Package site writes the web board as a static site, which docs/guide/site.md describes.
//
// A site has the page of package web, but its requests go to a worker in the browser. That runs
// the handlers of package web, compiled to WebAssembly, and reads a pack from the site by ranges.
package site

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"morris/cmd/internal/web"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
)

// manifestName is the file that tells the scripts of the others, and marks a folder as a site.
const manifestName = "morris-site.json"

// A manifest is that file's contents. page/site/host.js declares it for the scripts.
type manifest struct {
	Pack packFiles `json:"pack"`
	// Files lists all but the pack and the manifest.
	Files []string `json:"files"`
}

// Options says how to write a site.
type Options struct {
	// Program holds what the command in ../wasm/compile writes. [Program] is the one in this binary.
	Program fs.FS
	// SplitBytes is the most that one file of the pack may hold. Zero leaves the pack whole.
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
// other files alone. A split that is too fine gives an error that wraps [fs.ErrInvalid].
func Write(ctx context.Context, packPath, dir string, o Options) (Outcome, error) {
	files, err := pageFiles(o.Program)
	if err != nil {
		return Outcome{}, err
	}
	file, err := os.Open(packPath)
	if err != nil {
		return Outcome{}, err
	}
	defer file.Close()
	pack, err := checkPack(ctx, file, o.SplitBytes, o.Progress)
	if err != nil {
		return Outcome{}, err
	}
	names := slices.Sorted(maps.Keys(files))
	if files[manifestName], err = json.Marshal(manifest{pack.packFiles, names}); err != nil {
		return Outcome{}, err
	}
	paths := []string{filepath.Join(dir, manifestName)}
	for _, name := range names {
		paths = append(paths, filepath.Join(dir, name))
	}
	for number := range pack.count() {
		paths = append(paths, filepath.Join(dir, pack.name(number)))
	}
	if err := sectorfile.Spare(packPath, paths...); err != nil {
		return Outcome{}, err
	}
	lock, err := claim(dir, names)
	if err != nil {
		return Outcome{}, err
	}
	defer lock.Release()
	if err := pack.copyTo(ctx, dir, o.Progress); err != nil {
		return Outcome{}, err
	}
	made := Outcome{pack.count() + len(files), pack.Bytes}
	// The manifest goes first, so that the next call knows the files of an interrupted one as its own.
	for _, name := range append([]string{manifestName}, names...) {
		if err := writeFile(filepath.Join(dir, name), files[name]); err != nil {
			return Outcome{}, cannotWrite(err)
		}
		made.Bytes += int64(len(files[name]))
	}
	return made, cannotWrite(pack.removeOthers(dir))
}

// pageFiles returns the files of a site that do not depend on its pack, by name.
func pageFiles(program fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, from := range []fs.FS{web.Page, program} {
		err := fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[name], err = fs.ReadFile(from, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	files["page/transport.js"] = []byte(`export { send } from "./site/transport.js";` + "\n")
	// A service worker can serve only the folder that it lies in.
	for _, name := range []string{"page/index.html", "page/site/service-worker.js"} {
		files[filepath.Base(name)] = files[name]
		delete(files, name)
	}
	return files, nil
}

// claim locks a folder, unless the site would replace a file there that is no site's.
func claim(dir string, names []string) (*safefile.Lock, error) {
	if _, err := os.Stat(filepath.Join(dir, manifestName)); err != nil {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return nil, fmt.Errorf("%s is in the way, and is no part of a Morris site: move it, or choose another folder", filepath.Join(dir, name))
			}
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, cannotWrite(err)
	}
	lock, err := safefile.TryLock(filepath.Join(dir, manifestName))
	if lock == nil && err == nil {
		return nil, fmt.Errorf("another process is writing a site in %s: wait for it, or choose another folder", dir)
	}
	return lock, cannotWrite(err)
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Replace(path, func(d *safefile.Draft) error {
		_, err := d.Write(data)
		return err
	})
}

func cannotWrite(err error) error { return safefile.Explain("the site", err) }
