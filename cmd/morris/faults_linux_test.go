package main

import (
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

// process prepares a command line that runs in a process of its own.
func process(t *testing.T, args ...string) (cmd *exec.Cmd, output *bytes.Buffer) {
	if testing.Short() {
		t.Skip("starts processes")
	}
	cmd, output = exec.CommandContext(t.Context(), os.Args[0], args...), new(bytes.Buffer)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), asProgram+"=1"), output, output
	return cmd, output
}

func startSolve(t *testing.T, dir string) (*exec.Cmd, *bytes.Buffer) {
	cmd, output := process(t, "solve", "--db", dir, "--men", "4")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return cmd, output
}

func wantSameFiles(t *testing.T, dir, reference string) {
	t.Helper()
	if got := dbtest.Contents(t, dir); !maps.Equal(got, dbtest.Contents(t, reference)) {
		t.Fatalf("the folder differs from that of an undisturbed solve: %v", slices.Sorted(maps.Keys(got)))
	}
}

func TestKillsAtRandomMoments(t *testing.T) {
	reference := t.TempDir()
	began := time.Now()
	if cmd, output := startSolve(t, reference); cmd.Wait() != nil {
		t.Fatal(output)
	}
	span, asked, rng := time.Since(began), questionsFor(t, reference), rand.New(rand.NewPCG(3, 3))
	dir, struck := t.TempDir(), map[syscall.Signal]int{}
	for round := 0; struck[syscall.SIGKILL] < 100 || struck[syscall.SIGINT] < 5; round++ {
		signal := syscall.SIGKILL
		if round%8 == 0 {
			signal = syscall.SIGINT
		}
		cmd, output := startSolve(t, dir)
		time.Sleep(time.Duration(rng.Int64N(int64(span / 2))))
		_ = cmd.Process.Signal(signal) // it may have finished
		if cmd.Wait() == nil {
			wantSameFiles(t, dir, reference)
			dir = t.TempDir()
			continue
		}
		if status := cmd.ProcessState.ExitCode(); status != -1 && status != exitInterrupted {
			t.Fatalf("status %d: %s", status, output)
		}
		struck[signal]++
		if err := errors.Join(asked.ask(t, dir)...); err != nil && !errors.Is(err, db.ErrNotSolved) {
			t.Fatal(err)
		}
	}
	mustRun(t, "solve", "--db", dir, "--men", "4")
	wantSameFiles(t, dir, reference)
}

func TestSolvesShareAFolder(t *testing.T) {
	reference, dir := dbtest.Solved(t, engine.Rules{}, 4), t.TempDir()
	asked, done := questionsFor(t, reference), make(chan error)
	doomed, _ := startSolve(t, dir)
	for range 2 {
		cmd, output := startSolve(t, dir)
		go func() {
			if err := cmd.Wait(); err != nil {
				done <- errors.New(output.String())
			} else {
				done <- nil
			}
		}()
	}
	for running := 2; running > 0; {
		if _, err := os.Stat(filepath.Join(dir, "3-3-0-0.sector")); err == nil && doomed.ProcessState == nil {
			_, _ = doomed.Process.Kill(), doomed.Wait()
		}
		if err := errors.Join(asked.ask(t, dir)...); err != nil && !errors.Is(err, db.ErrNotSolved) {
			t.Fatalf("a reader during the solves: %v", err)
		}
		select {
		case err := <-done:
			if running--; err != nil {
				t.Fatal(err)
			}
		case <-time.After(20 * time.Millisecond):
		}
	}
	wantSameFiles(t, dir, reference)
}

func TestPlanRunsUnderMake(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil || testing.Short() {
		t.Skip("needs make")
	}
	dir := filepath.Join(t.TempDir(), "it's a $folder #1")
	cmd := exec.CommandContext(t.Context(), "make", "-j2", "-f", "-")
	cmd.Env, cmd.Stdin = append(os.Environ(), asProgram+"=1"), strings.NewReader(mustRun(t, "solve", "--db", dir, "--men", "4", "--rules", "wmd", "--plan").stdout)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	wantSameFiles(t, dir, dbtest.Solved(t, dbtest.Rules(t, "wmd"), 4))
}

func TestFullAndReadOnlyDisks(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=400k"); err != nil {
		t.Skipf("cannot mount a small disk: %v", err)
	}
	defer func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) }()
	reference := dbtest.Solved(t, engine.Rules{}, 4)
	fails := func(want string, flags ...string) {
		t.Helper()
		if got := morris(t, "", append([]string{"solve", "--db", dir, "--men", "4"}, flags...)...); got.status != exitFailure || !strings.Contains(got.stderr, want) {
			t.Fatalf("want a failure with %q: %+v", want, got)
		}
		whole := dbtest.Contents(t, reference)
		for name, hash := range dbtest.Contents(t, dir) {
			if whole[name] != hash {
				t.Fatalf("%s is litter, or not whole", name)
			}
		}
	}
	remount := func(flags uintptr) {
		if err := syscall.Mount("tmpfs", dir, "tmpfs", syscall.MS_REMOUNT|flags, "size=64m"); err != nil {
			t.Fatal(err)
		}
	}
	fails("MB is free")
	fails("no space left", "--force")
	remount(syscall.MS_RDONLY)
	fails("read-only")
	remount(0)
	mustRun(t, "solve", "--db", dir, "--men", "4")
	wantSameFiles(t, dir, reference)
}

func TestMemoryFlagBoundsThePeak(t *testing.T) {
	args := []string{"solve", "--db", t.TempDir(), "--endgames", "5", "--threads", "2", "--memory"}
	refusal := morris(t, "", append(args, "1MiB")...)
	_, least, _ := strings.Cut(refusal.stderr, "at least ")
	least, _, _ = strings.Cut(least, "MiB")
	mebibytes, err := strconv.ParseInt(least, 10, 64)
	if refusal.status == 0 || err != nil {
		t.Fatalf("%+v", refusal)
	}
	cmd, output := process(t, append(args, least+"MiB")...)
	if err := cmd.Run(); err != nil {
		t.Fatal(output)
	}
	// The system's own figure for a child starts from this process's, so the child reports its own.
	_, peak, _ := strings.Cut(output.String(), "VmHWM:")
	if kibibytes, err := strconv.ParseInt(strings.Fields(peak + " none")[0], 10, 64); err != nil || kibibytes>>10 > mebibytes {
		t.Errorf("the peak was %d MiB under a limit of %d (%v)", kibibytes>>10, mebibytes, err)
	}
}
