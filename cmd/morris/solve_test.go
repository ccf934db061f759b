package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// events reads JSON Lines.
func events(t *testing.T, output string) (lines []map[string]any) {
	t.Helper()
	for line := range strings.Lines(output) {
		var fields map[string]any
		if err := json.Unmarshal([]byte(line), &fields); err != nil || fields["event"] == nil || fields["time"] == nil || fields["elapsed"] == nil {
			t.Fatalf("%q: %v", line, err)
		}
		lines = append(lines, fields)
	}
	return lines
}

func lastEvent(t *testing.T, output, want string) map[string]any {
	t.Helper()
	lines := events(t, output)
	if len(lines) == 0 || lines[len(lines)-1]["event"] != want {
		t.Fatalf("want %q last: %s", want, output)
	}
	return lines[len(lines)-1]
}

func TestSolvePrintsJSONLines(t *testing.T) {
	dir := t.TempDir()
	args := []string{"solve", "--db", dir, "--men", "3", "--json"}
	got := mustRun(t, args...)
	if last := lastEvent(t, got.stdout, "solved"); last["result"] != "win" || last["plies"] == nil || last["db"] != dir || events(t, got.stdout)[0]["event"] != "progress" || got.stderr != "" {
		t.Errorf("%+v", got)
	}

	mustWrite(t, filepath.Join(dir, "3-3-0-0.sector"), nil)
	isDamage := func(line map[string]any) bool { return line["event"] == "damage" && line["sector"] == "3-3-0-0" }
	if got := mustRun(t, args...); !slices.ContainsFunc(events(t, got.stdout), isDamage) {
		t.Errorf("%+v", got)
	}

	for flag, status := range map[string]int{"--no-flying": exitFailure, "--plan": exitUsage} {
		got := morris(t, "", append(args, flag)...)
		if last := lastEvent(t, got.stdout, "failed"); got.status != status || !strings.Contains(got.stderr, last["error"].(string)) {
			t.Errorf("%+v", got)
		}
	}

	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var stdout bytes.Buffer
	run(ctx, args, newStreams(nil, &stdout, new(bytes.Buffer)))
	lastEvent(t, stdout.String(), "interrupted")
}

func TestADryRunEstimatesWhatIsMissingAndWritesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	estimate := func(flags ...string) map[string]any {
		return lastEvent(t, mustRun(t, append([]string{"solve", "--db", dir, "--dry-run", "--json"}, flags...)...).stdout, "estimate")
	}
	less := func(field string, a, b map[string]any) {
		t.Helper()
		if a[field].(float64) >= b[field].(float64) {
			t.Errorf("%s: %v is not less than %v", field, a[field], b[field])
		}
	}
	whole, four := estimate("--threads", "2"), estimate("--men", "4")
	less("peak_disk", estimate("--drop"), whole)
	less("seconds", estimate("--threads", "64"), whole)
	less("memory", estimate("--threads", "2", "--memory", "3GiB"), whole)
	if path := whole["critical_path"].([]any); path[0] != "3-3-0-0" || path[len(path)-1] != "0-0-9-9" || !slices.Contains(path, "9-8-0-0") {
		t.Errorf("the critical path is %v", path)
	}
	wantOutput(t, morris(t, "", "solve", "--db", dir, "--dry-run"), 0, "estimates", "time", "disk", "memory", "critical path", "9-8-0-0")
	wantOutput(t, morris(t, "", "solve", "--db", dir, "--dry-run", "--memory", "1GiB"), exitFailure, "needs at least")
	if _, err := os.Stat(dir); err == nil {
		t.Fatal("a dry run made the folder")
	}

	mustRun(t, "solve", "--db", dir, "--men", "3")
	less("steps", estimate("--men", "4"), four)
	wantOutput(t, morris(t, "", "solve", "--db", dir, "--dry-run", "--men", "3"), 0, "lacks 0 steps")

	mustRun(t, "solve", "--db", dir, "--men", "4")
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	if ratio := four["disk"].(float64) / float64(sizeOf(paths)); ratio < 0.8 || ratio > 1.2 {
		t.Errorf("the estimate is %.2f times the disk that was used", ratio)
	}
}
