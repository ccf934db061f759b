package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/dbtest"
)

// asProgram makes the test binary act as morris, for tests that need a process of their own.
const asProgram = "MORRIS_TEST_AS_PROGRAM"

// wholeGame is the database for the tests that need it.
var wholeGame = os.Getenv(databaseVariable) //nolint:unused // only under the tag "full"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		status := runProcess()
		if usage, err := os.ReadFile("/proc/self/status"); err == nil {
			_, _ = os.Stderr.Write(usage) // for the peak of memory
		}
		os.Exit(status)
	}
	_ = os.Unsetenv(databaseVariable) // so that no test comes upon a real database
	os.Exit(m.Run())
}

type outcome struct {
	stdout, stderr string
	status         int
}

// morris runs a command line as a user would.
func morris(t testing.TB, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), args, newStreams(strings.NewReader(stdin), &stdout, &stderr))
	return outcome{stdout.String(), stderr.String(), status}
}

func TestEveryCommandExplainsItself(t *testing.T) {
	overview := morris(t, "", "--help")
	for _, c := range commands {
		if !strings.Contains(overview.stdout, c.name+" ") {
			t.Errorf("the overview lacks %s", c.name)
		}
		for _, args := range [][]string{{c.name, "--help"}, {"help", c.name}} {
			if got := morris(t, "", args...); got.status != 0 || !strings.HasPrefix(got.stdout, "Usage: morris "+c.name) {
				t.Errorf("%v: %+v", args, got)
			}
		}
		if got := morris(t, "", c.name, "--no-such-flag"); got.status != exitUsage || !strings.Contains(got.stderr, "--no-such-flag") {
			t.Errorf("%s with an unknown flag: %+v", c.name, got)
		}
	}
}

func TestHelpIsShortAndPutsCommonFlagsFirst(t *testing.T) {
	for _, c := range commands {
		help := morris(t, "", c.name, "--help").stdout
		_, flags, _ := strings.Cut(help, "\nFlags:\n")
		hasDB := c.name != "compare" // which has two, as arguments
		if strings.Contains(help, "[=") || strings.Contains(flags, "--safe-mills") || strings.Contains(flags, `"morris rules"`) != hasDB {
			t.Errorf("%s has the flags\n%s", c.name, flags)
		}
		if rare := strings.Index(flags, "  --cache "); strings.Contains(flags, "  --db ") != hasDB || rare >= 0 && !strings.Contains(flags[:rare], "Speed and memory:") {
			t.Errorf("%s has the flags\n%s", c.name, flags)
		}
	}
}

func TestErrorsNameTheRemedyOnce(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	if err := errors.Join(os.Remove(dir+"/2-3-1-0.sector"), os.Remove(dir+"/3-3-0-0.sector")); err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(t.TempDir(), "out")
	for _, args := range [][]string{
		{"query", "--db", out}, {"stats", "--db", out},
		{"verify", "--db", dir}, {"fingerprint", "--db", dir}, {"openings", "--db", dir}, {"play", "--db", dir, "--men", "4"},
		{"prove", "--db", dir, "--out", out}, {"prove", "--db", dir, "--men", "3", "--out", out},
	} {
		if got := morris(t, "", args...); got.status != exitFailure || strings.Count(got.stderr, "morris solve") != 1 {
			t.Errorf("%v: %+v", args, got)
		}
	}
}
