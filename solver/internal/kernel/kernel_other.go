//go:build (!amd64 && !arm64) || purego

package kernel

// Fastest returns the best kernels that this processor runs.
func Fastest() Set { return Portable }
