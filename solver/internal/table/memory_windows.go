package table

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// mapMemory takes memory from the system directly, so that it goes back the
// moment that a table is done with, whatever the garbage collector's plans.
func mapMemory(size int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	memory := unsafe.Slice((*byte)(unsafe.Add(nil, address)), size)
	askForHugePages(memory)
	return memory, nil
}

func unmapMemory(memory []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&memory[0])), 0, windows.MEM_RELEASE) // fails only for memory that is not mapped
}
