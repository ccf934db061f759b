package table

import "golang.org/x/sys/unix"

func askForHugePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a hint, which a kernel may decline
}

// remapMemory exchanges memory, if any, for some of another size. Linux keeps the pages.
func remapMemory(old []byte, size int) ([]byte, error) {
	if old == nil {
		return mapMemory(size)
	}
	memory, err := unix.Mremap(old, size, unix.MREMAP_MAYMOVE)
	if err != nil {
		unmapMemory(old)
		return mapMemory(size)
	}
	return memory, nil
}
