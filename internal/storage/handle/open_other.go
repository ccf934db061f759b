//go:build !windows

package handle

import "os"

func openShared(path string) (*os.File, error) { return os.Open(path) }
