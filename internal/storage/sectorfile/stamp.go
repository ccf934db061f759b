package sectorfile

import "crypto/sha256"

// Stamp identifies the contents of a file that passes [File.Check]. It is a hash
// of the header and the directory, which between them hold every checksum.
func (f *File) Stamp() [sha256.Size]byte {
	return sha256.Sum256(append(f.header.encode(), f.directory...))
}
