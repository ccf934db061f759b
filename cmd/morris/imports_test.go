package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// What the layers of docs/internals/architecture.md may use. "x/..." is x and all below it.
const (
	shared   = "engine internal/system/... internal/layout/... internal/storage/... internal/sanmill "
	forUsing = shared + "engine/record db/... "
)

// importRules says which of the project's packages a package may import. The first rule that fits it counts.
var importRules = []struct{ packages, mayImport string }{
	{"engine", ""},
	{"internal/dbtest", forUsing + "solver"}, // a helper for tests
	{"internal/system/...", "internal/system/..."},
	{"internal/layout/...", "engine internal/layout/..."},
	{"internal/... engine/record", shared},

	// The pack format depends on no heuristic of play.
	{"db/internal/tile db/internal/packfile", shared + "db/internal/tile db/internal/cache"},

	// A program that only probes links neither the solver nor a front end, and the solver does not probe.
	{"db db/internal/...", shared + "db/internal/..."},
	{"solver/...", shared + "solver/..."},

	// The two checkers share nothing that could hide a fault of the solver's.
	{"db/verify", "engine db internal/system/..."},
	{"db/proof/internal/certificate", "internal/system/parallel"},

	{"db/pack", forUsing + "solver"}, // a compact pack's distances have to be solved for
	{"db/...", forUsing},
	{"lib", "engine db db/diagram internal/system/lists internal/system/parallel"},
	{"cmd/...", forUsing + "solver cmd/internal/..."},
}

func matches(patterns, name string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		root, tree := strings.CutSuffix(pattern, "/...")
		return name == root || tree && strings.HasPrefix(name, root+"/")
	})
}

func TestImportRules(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1") // or files that use cgo are left out. Listing them needs no C compiler
	list, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "morris/...").Output()
	if err != nil || !strings.Contains(string(list), "morris/lib ") {
		t.Fatalf("go list gives %q, %v", list, err)
	}
	for line := range strings.Lines(string(list)) {
		paths := strings.Fields(line)
		name := strings.TrimPrefix(paths[0], "morris/")
		rule := slices.IndexFunc(importRules, func(r struct{ packages, mayImport string }) bool { return matches(r.packages, name) })
		if rule < 0 {
			t.Errorf("%s has no rule: give it one, and a place in architecture.md", name)
			continue
		}
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, "morris/")
			audited := name == "db/proof/internal/certificate"
			if ours && !matches(importRules[rule].mayImport, imported) || audited && (path == "unsafe" || strings.Contains(path, ".")) || path == "C" && name != "lib" {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
