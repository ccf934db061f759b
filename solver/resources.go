package solver

import (
	"fmt"

	"morris/internal/storage/sectorfile"
	"morris/internal/system/machine"
)

const (
	// defaultMemory is the peak that a solve allows itself. More would save little.
	defaultMemory = 3800 << 20
	// baseMemory and workerMemory bound what is not tables: the runtime, the index, buffers and garbage.
	baseMemory   = 160 << 20
	workerMemory = 12 << 20

	// bytesPerCell is a little above what whole games take on disk.
	bytesPerCell = 0.45
)

// tableBudget returns the memory that the tables may take, or says why there is not enough.
func (r *run) tableBudget(jobs []*job) (int64, error) {
	overhead := int64(baseMemory + workerMemory*cap(r.crew))
	least := overhead
	for _, j := range jobs {
		least = max(least, overhead+j.memory(r.rules))
	}
	if limit := r.options.Memory; limit > 0 {
		if limit < least {
			return 0, fmt.Errorf("this solve needs at least %dMiB of memory, and the limit is %dMiB: raise it or solve less", least>>20+1, limit>>20)
		}
		return limit - overhead, nil
	}
	free, known := machine.FreeMemory()
	if !known {
		free = defaultMemory
	} else if free < least && !r.options.Force {
		return 0, fmt.Errorf("this solve needs %dMiB of memory, and %dMiB is free: close other programs, solve less, or force it", least>>20+1, free>>20)
	}
	return max(least, min(defaultMemory, free/4*3)) - overhead, nil
}

// checkDisk compares an estimate of what the jobs will write with the room that is left.
func (r *run) checkDisk(jobs []*job) error {
	var need, peak float64
	unread := map[*job]int{}
	for _, j := range jobs {
		need += bytesPerCell * float64(j.cells())
		peak = max(peak, need)
		for _, s := range j.Sectors {
			if r.options.Drop && sectorfile.Dispensable(s) {
				unread[j] = len(j.readers[s])
			}
		}
		for i, input := range j.inputs {
			if sectorfile.Dispensable(j.Needs[i]) && unread[input] > 0 {
				if unread[input]--; unread[input] == 0 {
					need -= bytesPerCell * float64(input.cells()) / float64(len(input.Sectors))
				}
			}
		}
	}
	if free, known := machine.FreeDisk(r.dir); known && float64(free) < peak && !r.options.Force {
		return fmt.Errorf("this solve needs about %.0f MB more on the disk of %s, and %d MB is free: make room, choose another folder, drop sectors, or force it",
			peak/1e6, r.dir, free/1e6)
	}
	return nil
}
