package main

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"morris/cmd/internal/site"
)

// emptyWorker stands in for the WebAssembly, which only "make build" embeds. The browser tests run the real one.
func emptyWorker(t *testing.T) {
	built := site.Program
	t.Cleanup(func() { site.Program = built })
	site.Program = fstest.MapFS{"morris.bin": {}}
}

func TestSite(t *testing.T) {
	const pack = "../../db/testdata/results.pack"
	out := t.TempDir()
	emptyWorker(t)
	for _, step := range []struct {
		status int
		want   string
		args   []string
	}{
		{exitUsage, "--out public", []string{"--db", pack}},
		{exitUsage, "morris pack", []string{"--out", out}},
		{exitUsage, "morris pack", []string{"--db", out, "--out", out}},
		{exitUsage, "download it", []string{"--db", "http://localhost/a.pack", "--out", out}},
		{exitUsage, "at most 19000 files", []string{"--db", pack, "--out", out, "--split", "1"}},
		{exitFailure, "not wmd", []string{"--db", pack, "--out", out, "--rules", "wmd"}},
		{exitFailure, "cannot write", []string{"--db", pack, "--out", pack}},
		{0, "may fail to finish", []string{"--db", pack, "--out", out, "--split", "10kB", "--for", "github-pages"}},
	} {
		if got := morris(t, "", append([]string{"site"}, step.args...)...); got.status != step.status || !strings.Contains(got.stdout+got.stderr, step.want) {
			t.Errorf("%v: %+v, want status %d and %q", step.args, got, step.status, step.want)
		}
	}
	if files, _ := filepath.Glob(filepath.Join(out, "pack-*.gz")); len(files) < 2 || len(mustRead(t, files[0])) != 10_000 {
		t.Errorf("the pack is in %v", files)
	}
	site.Program = nil
	if got := morris(t, "", "site", "--db", pack, "--out", out); got.status != exitFailure || !strings.Contains(got.stderr, "make build") {
		t.Errorf("without the worker: %+v", got)
	}
}
