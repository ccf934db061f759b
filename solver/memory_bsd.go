//go:build unix && !linux

package solver

func askForHugePages([]byte) {}
