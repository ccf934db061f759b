package schedule

import (
	"fmt"

	"morris/engine"
	"morris/internal/layout/index"
	"morris/internal/storage/omit"
	"morris/internal/system/machine"
)

const (
	// leastDefault is the peak that a solve on a few threads allows itself. More would save little.
	leastDefault = 3800 << 20
	// baseMemory and workerMemory bound what is not tables: the runtime, the index, buffers and garbage.
	baseMemory   = 160 << 20
	workerMemory = 12 << 20

	// bytesPerCell is a little above what whole games take on disk.
	bytesPerCell = 0.45
)

// DefaultMemory returns the peak that a solve allows itself, if so much is free.
// Many threads stay busy only if several steps run side by side.
func DefaultMemory(threads int) int64 { return max(leastDefault, int64(threads)*leastDefault/8) }

// Overhead bounds the memory that a solve needs besides its tables.
func Overhead(threads int) int64 { return baseMemory + workerMemory*int64(threads) }

// tableBudget returns the memory that the tables may take, or says why there is not enough.
func (r *Run) tableBudget(jobs []*Job) (int64, error) {
	overhead := Overhead(r.Threads)
	least := overhead
	for _, j := range jobs {
		least = max(least, overhead+j.Memory)
	}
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
	return max(least, min(DefaultMemory(r.Threads), free/4*3)) - overhead, nil
}

// checkDisk compares an estimate of what the jobs will write with the room that is left.
func (r *Run) checkDisk(jobs []*Job) error {
	var need, peak float64
	unread := map[*Job]int{}
	for _, j := range jobs {
		need += bytesPerCell * float64(Cells(j.Sectors))
		peak = max(peak, need)
		for _, s := range j.Sectors {
			if r.Drop && omit.FromFolder(r.Rules, s) {
				unread[j] = len(j.readers[s])
			}
		}
		for i, input := range j.inputs {
			if omit.FromFolder(r.Rules, j.Needs[i]) && unread[input] > 0 {
				if unread[input]--; unread[input] == 0 {
					need -= bytesPerCell * float64(Cells(input.Sectors)) / float64(len(input.Sectors))
				}
			}
		}
	}
	if free, known := machine.FreeDisk(r.Dir); known && float64(free) < peak && !r.Force {
		return fmt.Errorf("this solve needs about %.0f MB more on the disk of %s, and %d MB is free: make room, choose another folder, drop sectors, or force it",
			peak/1e6, r.Dir, free/1e6)
	}
	return nil
}

// Cells counts the cells of some sectors.
func Cells(sectors []engine.Sector) (cells int64) {
	for _, s := range sectors {
		cells += int64(index.For(s).Size)
	}
	return cells
}
