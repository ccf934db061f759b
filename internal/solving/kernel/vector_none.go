//go:build (!amd64 && !arm64) || purego

package kernel

var vectorSet Set

func hasVectors() bool { return false }
