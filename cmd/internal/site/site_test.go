package site

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"morris/db"
)

const (
	exactPack = "../../../db/testdata/exact.pack"
	playPack  = "../../../db/testdata/play.pack"
)

// program stands in for the WebAssembly, which the browser tests run.
var program = fstest.MapFS{"morris.bin": {Data: []byte("program")}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := writeFile(path, data); err != nil {
		t.Fatal(err)
	}
}

func filesIn(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	slices.Sort(names)
	return names
}

func TestASiteReplacesTheLastAndHoldsItsPack(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "CNAME"), []byte("mill.example.org"))
	ids := map[string]bool{}
	for _, test := range []struct {
		pack  string
		split int64
	}{{exactPack, 0}, {exactPack, 9999}, {playPack, 9999}, {playPack, 1 << 30}} {
		made := must(Write(t.Context(), test.pack, dir, Options{Program: program, SplitBytes: test.split}))
		var m manifest
		version := filepath.Base(must(filepath.Glob(filepath.Join(dir, "morris-*")))[0])
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, version, "manifest.json"))), &m); err != nil || ids[m.Pack.ID] || ids[version] {
			t.Fatalf("%v: the manifest of %s is %+v, %v", test, version, m, err)
		}
		ids[m.Pack.ID], ids[version] = true, true
		want, joined := []string{"CNAME", "index.html", "service-worker.js", version + "/manifest.json"}, []byte{}
		for name := range m.Files {
			want = append(want, version+"/"+name)
		}
		for number := range m.Pack.count() {
			data := must(os.ReadFile(filepath.Join(dir, m.Pack.name(number))))
			if want, joined = append(want, m.Pack.name(number)), append(joined, data...); test.split > 0 && int64(len(data)) > test.split {
				t.Errorf("%v: file %d has %d bytes", test, number, len(data))
			}
		}
		if slices.Sort(want); !slices.Equal(filesIn(dir), want) || made.Files != len(want)-1 || !slices.Contains(want, "index.html") {
			t.Errorf("%v: the folder has %v, want %v; the outcome is %+v", test, filesIn(dir), want, made)
		}
		if !bytes.Equal(joined, must(os.ReadFile(test.pack))) {
			t.Errorf("%v: the files do not make up the pack", test)
		}
	}
}

func TestAnotherProgramHasOtherNames(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "page/api.js"), nil)
	write(t, filepath.Join(dir, oldManifest), []byte(`{"files":["index.html","page/api.js"]}`))
	must(Write(t.Context(), playPack, dir, Options{Program: program}))
	before := filesIn(dir)
	must(Write(t.Context(), playPack, dir, Options{Program: fstest.MapFS{"morris.bin": {Data: []byte("another")}}}))
	kept := slices.DeleteFunc(filesIn(dir), func(name string) bool { return !slices.Contains(before, name) || strings.HasPrefix(name, "pack-") })
	if !slices.Equal(kept, topFiles) {
		t.Errorf("the two sites share %v", kept)
	}
}

func TestRecipesKeepToTheirHostsLimits(t *testing.T) {
	const compact, play = 520_000_000, 1_110_000_000 // the packs of the whole game
	for _, size := range []int64{1, compact, play} {
		if p := must(split(size, Options{Host: "cloudflare-pages"})); p.count() > 19_900 || p.FileBytes > 64<<10 {
			t.Errorf("Cloudflare Pages gets %+v", p)
		}
	}
	if p := must(split(compact, Options{Host: "github-pages"})); p.Ending != ".gz" || p.FileBytes > 50<<20 {
		t.Errorf("GitHub Pages gets %+v", p)
	}
	for _, host := range []string{"github-pages", "geocities"} {
		if _, err := split(play, Options{Host: host}); !errors.Is(err, fs.ErrInvalid) {
			t.Errorf("%s gives %v", host, err)
		}
	}
}

func TestASitesOwnPackCanBeSplit(t *testing.T) {
	dir := t.TempDir()
	must(Write(t.Context(), playPack, dir, Options{Program: program}))
	source := must(filepath.Glob(filepath.Join(dir, "pack-*")))[0]
	must(Write(t.Context(), source, dir, Options{Program: program, SplitBytes: 9999}))
	if _, err := os.Stat(source); err != nil {
		t.Error(err)
	}
}

func TestWriteRefuses(t *testing.T) {
	damaged, data := filepath.Join(t.TempDir(), "damaged.pack"), must(os.ReadFile(playPack))
	data[len(data)/2]++
	write(t, damaged, data)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, test := range []struct {
		ctx   context.Context
		pack  string
		split int64
		want  error
	}{
		{t.Context(), damaged, 0, db.ErrCorrupt},
		{t.Context(), "site_test.go", 0, db.ErrCorrupt},
		{t.Context(), "none.pack", 0, fs.ErrNotExist},
		{t.Context(), playPack, 1, fs.ErrInvalid},
		{ended, playPack, 0, context.Canceled},
	} {
		dir := t.TempDir()
		if _, err := Write(test.ctx, test.pack, dir, Options{Program: program, SplitBytes: test.split}); !errors.Is(err, test.want) || len(filesIn(dir)) > 0 {
			t.Errorf("%s gives %v, want %v, and leaves %v", test.pack, err, test.want, filesIn(dir))
		}
	}
}

func TestAnotherSiteIsLeftAlone(t *testing.T) {
	for _, name := range topFiles {
		dir := t.TempDir()
		write(t, filepath.Join(dir, name), []byte("mine"))
		_, err := Write(t.Context(), playPack, dir, Options{Program: program})
		if err == nil || !strings.Contains(err.Error(), "in the way") || len(filesIn(dir)) != 1 || string(must(os.ReadFile(filepath.Join(dir, name)))) != "mine" {
			t.Errorf("with %s the error is %v, and the folder has %v", name, err, filesIn(dir))
		}
	}
}
