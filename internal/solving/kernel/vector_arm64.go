//go:build !purego

package kernel

const vectorName = "NEON"

// hasVectors is true since NEON is part of every arm64 processor.
func hasVectors() bool { return true }
