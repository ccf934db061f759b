package schedule

import (
	"fmt"

	"morris/internal/system/machine"
)

const (
	// leastDefault is the peak that a solve on a few threads allows itself: just under 4 GiB.
	leastDefault = 4000 << 20
	// baseMemory and workerMemory bound what is not tables: the runtime, the index, buffers and garbage.
	baseMemory   = 160 << 20
	workerMemory = 12 << 20
)

// DefaultMemory returns the peak that a solve allows itself, if so much is free.
// Many threads stay busy only if several steps run side by side.
func DefaultMemory(threads int) int64 { return max(leastDefault, int64(threads)*leastDefault/8) }

// Overhead bounds the memory that a solve needs besides its tables.
func Overhead(threads int) int64 { return baseMemory + workerMemory*int64(threads) }

// leastMemory returns the lowest limit under which every job can run.
func (r *Run) leastMemory(jobs []*Job) (tables int64) {
	for _, j := range jobs {
		tables = max(tables, j.Memory)
	}
	return Overhead(r.Threads) + tables
}

// tableBudget returns the memory that the tables may take, or says why there is not enough.
func (r *Run) tableBudget(jobs []*Job) (int64, error) {
	overhead, least := Overhead(r.Threads), r.leastMemory(jobs)
	if limit := r.Memory; limit > 0 {
		if limit < least {
			return 0, fmt.Errorf("this solve needs at least %dMiB of memory, and the limit is %dMiB: raise it or solve less", least>>20+1, limit>>20)
		}
		return limit - overhead, nil
	}
	free, known := machine.FreeMemory()
	if !known {
		free = leastDefault
	} else if free < least && !r.Force {
		return 0, fmt.Errorf("this solve needs %dMiB of memory, and %dMiB is free: close other programs, solve less, or force it", least>>20+1, free>>20)
	}
	// A small game takes no more than keeps the threads busy: to read a table back costs no more than fresh memory may.
	enough := overhead + (least-overhead)*int64(max(3, r.Threads))/2
	return max(least, min(DefaultMemory(r.Threads), free/4*3, enough)) - overhead, nil
}

// CheckDisk refuses to start work that will need more of a folder's disk than is free.
func CheckDisk(dir string, need int64) error {
	if free, known := machine.FreeDisk(dir); known && free < uint64(need) {
		return fmt.Errorf("this solve needs about %d MB more on the disk of %s, and %d MB is free: make room, choose another folder, drop sectors, or force it",
			need/1e6+1, dir, free/1e6)
	}
	return nil
}
