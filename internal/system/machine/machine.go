// Package machine tells how much memory and disk this process may still use.
package machine

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/mem"
)

// FreeMemory returns the bytes of memory that are free, if the system tells.
func FreeMemory() (free int64, known bool) {
	stat, err := mem.VirtualMemory()
	if err != nil {
		return 0, false
	}
	free = int64(stat.Available)
	// A container may allow less than the machine has.
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(path) // most systems have neither
		if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
			free = min(free, limit)
		}
	}
	return free, true
}

// FreeDisk returns the bytes that are free on the disk of a folder, which need not exist yet.
func FreeDisk(dir string) (free uint64, known bool) {
	for {
		if usage, err := disk.Usage(dir); err == nil {
			return usage.Free, usage.Total > 0
		}
		if filepath.Dir(dir) == dir {
			return 0, false
		}
		dir = filepath.Dir(dir)
	}
}
