// Package machine tells how much memory and disk this process may still use.
package machine

import (
	"path/filepath"

	"github.com/KimMachineGun/automemlimit/memlimit"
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
	// A container, Slurm or systemd may allow less, by a limit on this process's cgroup or on one above it.
	if limit, err := memlimit.FromCgroup(); err == nil && limit < stat.Available {
		free = int64(limit)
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
