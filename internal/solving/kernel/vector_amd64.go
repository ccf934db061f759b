//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

const vectorName = "AVX2"

func hasVectors() bool { return cpu.X86.HasAVX2 }
