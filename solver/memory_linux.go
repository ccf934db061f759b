package solver

import "golang.org/x/sys/unix"

func askForHugePages(memory []byte) {
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // a hint, which a kernel may decline
}
