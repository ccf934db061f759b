package folder

import (
	"os"

	"golang.org/x/sys/unix"

	"morris/engine"
	"morris/internal/storage/sectorfile"
)

// Uncache lets the system reuse the memory in which it caches a large file, which the solve will not read again.
// Each new file would otherwise take fresh pages, which in a virtual machine can cost as much as solving its cells.
func (f Folder) Uncache(s engine.Sector) {
	const large = 16 << 20
	if file, err := os.Open(sectorfile.Path(f.Dir, s)); err == nil {
		if info, err := file.Stat(); err == nil && info.Size() >= large {
			_ = unix.Fadvise(int(file.Fd()), 0, 0, unix.FADV_DONTNEED) // a hint, which a kernel may decline
		}
		_ = file.Close()
	}
}
