package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"morris/engine"
	"morris/internal/dbtest"
)

// peakOf runs a command line on two cores, and returns its output and its peak of memory in MiB.
func peakOf(t *testing.T, args ...string) (string, int) {
	t.Helper()
	cmd, output := process(t, args...)
	cmd.Env = append(cmd.Env, "GOMAXPROCS=2")
	_ = cmd.Run() // the caller judges the output
	text, peak, _ := strings.Cut(output.String(), "VmHWM:")
	kibibytes, err := strconv.Atoi(strings.Fields(peak + " none")[0])
	if err != nil {
		t.Fatalf("%v: %s", args, output)
	}
	return text, kibibytes >> 10
}

func TestAThousandThreadsCostLittleMemory(t *testing.T) {
	privateCacheFolder(t)
	dir := t.TempDir()
	for _, test := range [][2]string{{"solve", "Solved"}, {"verify", "Nothing is wrong"}} {
		if text, peak := peakOf(t, test[0], "--db", dir, "--men", "4", "--threads", "1000"); !strings.Contains(text, test[1]) || peak > 100 {
			t.Errorf("%s took %d MiB: %s", test[0], peak, text)
		}
	}
}

func TestHugeCertificatesAreRefusedUnread(t *testing.T) {
	const header = "morris certificate 1\ndiagonals false\nsafe-mills false\ndouble-capture false\nflying true\ndraw-limit 0\n" +
		"position ........................ w 9 9\nresult draw\nplies 0\n"
	path := filepath.Join(t.TempDir(), "proof")
	for _, test := range []struct {
		start string
		size  int64
		want  string
	}{{"", 2e9, "not a certificate"}, {header, 2e9, "malformed"}, {header, 20 << 30, "at most 2 GiB"}} {
		mustWrite(t, path, []byte(test.start))
		if err := os.Truncate(path, test.size); err != nil { // the zeros take no room on the disk
			t.Fatal(err)
		}
		if text, peak := peakOf(t, "prove", "--check", path); !strings.Contains(text, test.want) || peak > 100 {
			t.Errorf("%d bytes took %d MiB: %s", test.size, peak, text)
		}
	}
}

func TestWhatAKilledProveLeavesIsRemoved(t *testing.T) {
	database, dir := dbtest.Solved(t, engine.Rules{}, 4), t.TempDir()
	out := filepath.Join(dir, "proof")
	cmd, _ := process(t, "prove", "--db", database, "--men", "4", "--out", out)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if drafts, _ := filepath.Glob(filepath.Join(dir, "*.part")); drafts != nil {
			break
		}
		if time.Now().After(deadline) {
			t.Fatal("no draft appeared")
		}
	}
	_, _ = cmd.Process.Kill(), cmd.Wait()
	mustRun(t, "prove", "--db", database, "--out", out, "--force", "white b2 d2 c5 black a7 d7 g4 b")
	if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("the folder holds %v (%v), want the certificate alone", files, err)
	}
}

func TestPlanPassesAnyPathOn(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("needs make")
	}
	for _, dir := range []string{`q\#b`, `q\\#b#`, `end\`, "$(HASH) $$x `id`", `it's "so"; 5% = *`, " \ttab ", "~", "-x", "é\xff"} {
		cmd := exec.CommandContext(t.Context(), "make", "-s", "-f", "-", `MORRIS=printf '[%s]'`, "3-3-0-0")
		cmd.Stdin = strings.NewReader(mustRun(t, "solve", "--db", dir, "--men", "3", "--plan").stdout)
		if output, err := cmd.CombinedOutput(); err != nil || !strings.HasPrefix(string(output), "[solve][--db]["+dir+"][--rules]") {
			t.Errorf("%q gives %q (%v)", dir, output, err)
		}
	}
}
