package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"morris/engine"
	"morris/internal/dbtest"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestOutputThatCannotBeWrittenFailsEveryCommand(t *testing.T) {
	privateCacheFolder(t)
	emptyWorker(t)
	dir, out := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3), t.TempDir()
	fails := func(args ...string) {
		t.Helper()
		ctx, stop := context.WithTimeout(t.Context(), time.Minute) // for a server that does not notice
		defer stop()
		var stderr bytes.Buffer
		input := map[string]string{"analyze": "d6 d2 *\n", "uci": "uci\n"}[args[0]]
		status := run(ctx, args, newStreams(strings.NewReader(input), fullDisk{}, &stderr))
		if status != exitFailure || !strings.Contains(stderr.String(), syscall.ENOSPC.Error()) || ctx.Err() != nil {
			t.Errorf("%v: status %d, %q", args, status, &stderr)
		}
	}
	fails("--help")
	fails("--version")
	for _, c := range commands {
		if fails(c.name, "--help"); c.name == "compare" {
			fails(c.name, dir, dir)
			continue
		}
		fails(append([]string{c.name, "--db", dir}, map[string][]string{
			"solve":    {"--men", "3"},
			"query":    {"--men", "3", "--moves", "d6"},
			"analyze":  {"--men", "3", "-"},
			"serve":    {"--port", "0"},
			"openings": {"--men", "3", "--plies", "1"},
			"find":     {"--sector", "3-3"},
			"puzzles":  {"--count", "1"},
			"export":   {"--sector", "3-3"},
			"pack":     {"--kind", "results", "--out", filepath.Join(out, "pack")},
			"site":     {"--db", "../../db/testdata/play.pack", "--out", filepath.Join(out, "site")},
			"prove":    {"--men", "3", "--out", filepath.Join(out, "proof")},
		}[c.name]...)...)
	}
	fails("prove", "--check", filepath.Join(out, "proof"))
	fails("solve", "--db", dir, "--plan")
}

func TestWrongCommandLinesGetHints(t *testing.T) {
	for line, want := range map[string]string{
		"analyse game.pgn":            `did you mean "analyze"?`,
		"help analyse":                `did you mean "analyze"?`,
		"slove":                       `did you mean "solve"?`,
		"QUERY":                       `did you mean "query"?`,
		"finger":                      `did you mean "fingerprint"?`,
		"verison":                     `did you mean "version"?`,
		"ls":                          `"morris --help" lists`,
		"--db five query --moves d6":  "morris query --db five --moves d6",
		"--db=it's --json query":      `morris query '--db=it'\''s' --json`,
		"--kind play pack --out play": "morris pack --kind play --out play",
		"--db five":                   "a command must come before",
		"solve --thread 2":            "did you mean --threads?",
		"query --jsno":                "did you mean --json?",
		"stats -db=five":              "did you mean --db?",
		"stats --colour":              "unknown flag: --colour\n",
		"stats five":                  `unexpected argument "five"`,
	} {
		if got := morris(t, "", strings.Fields(line)...); got.status != exitUsage || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, got, want)
		}
	}
}

func TestHintsKeepSignaturesSecret(t *testing.T) {
	const url = "https://x.invalid/p"
	for _, line := range []string{"--db URL stats", "--db=URL stats", "stats URL", "URL"} {
		got := morris(t, "", strings.Fields(strings.ReplaceAll(line, "URL", url+"?sig=secret"))...)
		if !strings.Contains(got.stderr, url) || strings.Contains(got.stderr, "secret") {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

// FuzzCommandLine parses words as every command does, but carries none out.
func FuzzCommandLine(f *testing.F) {
	f.Add("analyse --db=x -db query")
	f.Add("--cache 1.5GiB --threads 0x10 --memory 4g --sector 3-3")
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Split(line, " ")
		if hint := commandHint(args); strings.ContainsAny(hint, "\x1b\x00") {
			t.Errorf("the hint has control characters: %q", hint)
		}
		for _, c := range commands {
			define := c.define
			c.define = func(flags *pflag.FlagSet) action {
				define(flags)
				return func(context.Context, []string, streams) error { return nil }
			}
			if err := c.invoke(t.Context(), args, newStreams(nil, io.Discard, io.Discard)); err != nil && !errors.As(err, new(usageError)) {
				t.Errorf("%s: %v is no usage error", c.name, err)
			}
		}
	})
}

func TestVersionIsThatOfTheSource(t *testing.T) {
	stated := regexp.MustCompile(`(?m)^const version = "(\d+\.\d+\.\d+.*)"$`).FindSubmatch(mustRead(t, "version.go"))
	if got := mustRun(t, "--version").stdout; stated == nil || !strings.HasPrefix(got, "morris "+string(stated[1])+",") {
		t.Errorf("the program says %q, and the Makefile would read %q", got, stated)
	}
}

func TestFiveMenHaveThePublishedFingerprint(t *testing.T) {
	if testing.Short() {
		t.Skip("solves five men")
	}
	game, sum, _ := strings.Cut(mustRun(t, "fingerprint", "--db", dbtest.Solved(t, engine.Rules{}, 5)).stdout, ": ")
	if row := "| " + game + " | `" + strings.TrimSpace(sum) + "` |"; !bytes.Contains(mustRead(t, "../../docs/reference/fingerprint.md"), []byte(row)) {
		t.Errorf("the manual lacks %s", row)
	}
}
