package handle

import (
	"os"
	"path/filepath"
)

// openShared opens a file with FILE_SHARE_DELETE, without which Windows lets nobody replace
// or delete it. [os.Open] does not ask for that, but [os.OpenInRoot] does.
func openShared(path string) (*os.File, error) {
	path, err := filepath.EvalSymlinks(path) // a root follows no link that leads out of it
	if err != nil {
		return nil, err
	}
	return os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
}
