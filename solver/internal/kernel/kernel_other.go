//go:build (!amd64 && !arm64) || purego

package kernel

func vectorSets() []Set { return nil }
