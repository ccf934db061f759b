//go:build !linux

package table

func askForHugePages([]byte) {}

// remapMemory exchanges memory, if any, for some of another size.
func remapMemory(old []byte, size int) ([]byte, error) {
	if len(old) == size {
		return old, nil
	}
	if old != nil {
		unmapMemory(old)
	}
	return mapMemory(size)
}
