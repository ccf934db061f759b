//go:build unix

package table

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapMemory takes whole huge pages from the system directly, so that they
// go back the moment that they are given up, whatever the garbage collector's plans.
func mapMemory(size int) ([]byte, error) {
	start, err := unix.MmapPtr(-1, 0, nil, uintptr(size+hugePage), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	all, skip := unsafe.Slice((*byte)(start), size+hugePage), int(-uintptr(start)%hugePage)
	unmapMemory(all[:skip])
	unmapMemory(all[skip+size:])
	askForHugePages(all[skip:][:size])
	return all[skip : skip+size : skip+size], nil
}

func unmapMemory(memory []byte) {
	_ = unix.MunmapPtr(unsafe.Pointer(unsafe.SliceData(memory)), uintptr(len(memory))) // fails only if there is none
}
