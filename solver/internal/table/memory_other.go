//go:build !linux

package table

func askForHugePages([]byte) {}

// reuse gives up spare memory in favour of as much fresh memory, and returns what is left of each.
func reuse(spare, fresh []byte) (spareLeft, freshLeft []byte) {
	unmapMemory(spare)
	return nil, fresh[min(len(spare), len(fresh)):]
}
