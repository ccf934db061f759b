package machine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// fakeProc names a folder. The test binary then puts it in the place of /proc, for itself alone, and prints the free memory.
const fakeProc = "MORRIS_TEST_PROC"

func TestMain(m *testing.M) {
	if dir := os.Getenv(fakeProc); dir != "" {
		if err := syscall.Mount(dir, "/proc", "", syscall.MS_BIND, ""); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Println(FreeMemory())
		return
	}
	m.Run()
}

func TestFreeMemoryHeedsTheJobsLimit(t *testing.T) {
	const (
		version1 = "1 0 0:1 / ROOT rw - cgroup cgroup rw,memory\n"
		version2 = "1 0 0:1 / ROOT rw - cgroup2 cgroup2 rw\n"
	)
	for name, test := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"systemd": {map[string]string{
			"self/mountinfo": version2, "self/cgroup": "0::/user.slice/run.scope\n",
			"user.slice/memory.max": "max\n", "user.slice/run.scope/memory.max": "1073741824\n",
		}, 1 << 30},
		"Slurm, with the limit above the task": {map[string]string{
			"self/mountinfo": version2, "self/cgroup": "0::/job_7/step_0/task_0\n",
			"job_7/memory.max": "2147483648\n", "job_7/step_0/task_0/memory.max": "max\n",
		}, 2 << 30},
		"Slurm, with cgroups of version 1": {map[string]string{
			"self/mountinfo": version1, "self/cgroup": "4:memory:/job_7/task_0\n",
			"job_7/task_0/memory.limit_in_bytes": "9223372036854771712\n", "job_7/task_0/memory.stat": "hierarchical_memory_limit 3221225472\n",
		}, 3 << 30},
		"a limit above what is free": {map[string]string{"self/mountinfo": version2, "self/cgroup": "0::/\n", "memory.max": "68719476736\n"}, 8 << 30},
		"no cgroups":                 {map[string]string{}, 8 << 30},
	} {
		dir := t.TempDir()
		test.files["meminfo"] = "MemTotal: 16777216 kB\nMemAvailable: 8388608 kB\n"
		for file, text := range test.files {
			path := filepath.Join(dir, file)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(strings.ReplaceAll(text, "ROOT", dir)), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env = append(os.Environ(), fakeProc+"="+dir)
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		}
		output, err := cmd.Output()
		if err != nil && strings.Contains(err.Error()+string(output), "permi") {
			t.Skipf("cannot make a private /proc: %v %s", err, output)
		}
		if string(output) != fmt.Sprintln(test.want, true) {
			t.Errorf("%s: got %q (%v), want %d", name, output, err, test.want)
		}
	}
}
