//go:build unix

package handle

import "syscall"

// allowedDescriptors returns the number of files that the process may have open.
func allowedDescriptors() uint64 {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // which fails only for a bad argument
	return uint64(limit.Cur)                             //nolint:unconvert // it is signed on some systems
}
