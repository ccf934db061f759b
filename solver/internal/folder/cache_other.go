//go:build !linux

package folder

import "morris/engine"

// Uncache does nothing, as only Linux takes the hint that a file will not be read again.
func (Folder) Uncache(engine.Sector) {}
