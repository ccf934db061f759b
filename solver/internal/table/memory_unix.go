//go:build unix

package table

import "golang.org/x/sys/unix"

// mapMemory takes memory from the system directly, so that it goes back the
// moment that a table is done with, whatever the garbage collector's plans.
func mapMemory(size int) ([]byte, error) {
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err == nil {
		askForHugePages(memory)
	}
	return memory, err
}

func unmapMemory(memory []byte) {
	_ = unix.Munmap(memory) // fails only for memory that is not mapped
}
