package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// program returns the path of one of the programs that "make lean" builds.
func program(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("MORRIS_LEAN")
	if dir == "" {
		t.Skip(`this needs Lean: run "make test-lean"`)
	}
	return filepath.Join(dir, name)
}

func TestFlagsGiveTheThreeParameters(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                   "9 false false",
		"--men 4 --safe-mills":               "4 true false",
		"--double-capture --db x --men=12":   "12 false true",
		"--rules wmd --threads 1":            "9 true true",
		"--safe-mills=false --rules wmd":     "9 false true",
		"--rules wmd-2009":                   "9 false true",
		"--rules standard --memory 2GiB":     "9 false false",
		"--rules wmd --double-capture=false": "9 true false",
	} {
		if got, err := game(strings.Fields(flags)); got != want || err != nil {
			t.Errorf("%q gives %q, %v; want %q", flags, got, err, want)
		}
	}
}

func TestOtherRulesAreRefusedByName(t *testing.T) {
	for flags, want := range map[string]string{
		"--no-flying":                    "does not cover --no-flying",
		"--men 4 --draw-limit 50":        "does not cover --draw-limit",
		"--blocked passes":               "does not cover --blocked",
		"--rules standard+no-protection": "does not cover the standard+no-protection rules",
		"--hands=5,4":                    "does not cover --hands",
		"--a-later-switch":               "does not cover --a-later-switch",
		"--rules tournament":             "does not cover the tournament rules",
		"--rules morabaraba":             "does not cover the morabaraba rules",
		"--rules lasker":                 "does not cover the lasker rules",
		"--rules wmd+no-flying":          "does not cover the wmd+no-flying rules",
		"--rules chess":                  `"chess"`,
		"--men many":                     `"many"`,
		"d6":                             `"d6"`,
	} {
		if got, err := game(strings.Fields(flags)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %q, %v; want an error with %q", flags, got, err, want)
		}
	}
}

// These are the ways to make Lean take something on trust, or run other code than the theorem is about.
func TestTheLeanSourceTakesNothingOnTrust(t *testing.T) {
	const folder = "../../../../lean/"
	forbidden := regexp.MustCompile(`\b(sorry|admit|axiom|unsafe\w*|extern|implemented_by|csimp|partial|opaque|native\w*|bv_decide|set_option|macro\w*|notation|elab)\b`)
	top, _ := filepath.Glob(folder + "*.lean")
	proofs, _ := filepath.Glob(folder + "Morris/*.lean")
	if len(top) == 0 || len(proofs) == 0 {
		t.Fatal("found no Lean source")
	}
	for _, path := range append(top, proofs...) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if word := forbidden.Find(source); word != nil {
			t.Errorf("%s has the word %s", path, word)
		}
		text := string(source)
		if filepath.Base(path) == "Statement.lean" && (strings.Count(text, "\n") > 150 || strings.Contains(text, "import")) {
			t.Error("the statement must stand alone, in at most 150 lines")
		}
	}
}
