package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// What the layers of docs/internals/architecture.md may use. "x/..." is x and all below it.
const (
	forFiles   = "engine internal/system/... internal/layout/... internal/storage/... "
	forSolving = forFiles + "internal/solving/... "
	forUsing   = forFiles + "engine/... db/... internal/sanmill "
)

// importRules says which of the project's packages a package may import. The first rule that fits it counts.
var importRules = []struct{ packages, mayImport string }{
	{"engine", ""},
	{"internal/sanmill", "engine"},
	{"engine/record", "engine internal/sanmill internal/system/..."},
	{"internal/system/...", "internal/system/..."},
	{"internal/layout/...", "engine internal/layout/..."},

	// A program that only probes links neither the solver nor a front end, and the solver does not probe.
	{"db internal/storage/...", forFiles},
	{"solver internal/solving/...", forSolving},

	// The two checkers share nothing that could hide a fault of the solver's.
	{"db/verify", "engine db internal/system/..."},
	{"internal/proving/certificate", "internal/system/parallel"},

	{"db/proof internal/proving/...", forUsing + "internal/proving/..."},
	{"db/...", forUsing},
	{"internal/front/...", forUsing + "internal/front/..."},
	{"internal/dbtest", forUsing + "solver"},
	{"internal/batch", forSolving + "solver"},
	{"lib", "engine db"},
	{"cmd/morris", forUsing + "solver internal/batch internal/front/..."},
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
			audited := name == "internal/proving/certificate"
			if ours && !matches(importRules[rule].mayImport, imported) || audited && (path == "unsafe" || strings.Contains(path, ".")) || path == "C" && name != "lib" {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
