package table

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

func askForHugePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a hint, which a kernel may decline
}

// reuse gives up spare memory in favour of as much fresh memory, and returns what is left of each.
// Linux can move the pages, which spares it clearing new ones.
func reuse(spare, fresh []byte) (spareLeft, freshLeft []byte) {
	for ; len(spare) > 0 && len(fresh) > 0; spare, fresh = spare[hugePage:], fresh[hugePage:] {
		// One page at a time, since a move cannot span what earlier moves have joined.
		if _, err := unix.MremapPtr(unsafe.Pointer(&spare[0]), hugePage, unsafe.Pointer(&fresh[0]), hugePage, unix.MREMAP_MAYMOVE|unix.MREMAP_FIXED); err != nil {
			unmapMemory(spare[:hugePage])
		}
	}
	return spare, fresh
}
