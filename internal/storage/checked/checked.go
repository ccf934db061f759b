// Package checked has what sector files and packs share: a header that names the
// format, and sections that are handed over only once they pass their checksums.
package checked

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"

	"morris/internal/storage/handle"
)

var (
	// ErrCorrupt is wrapped by errors about a file that is damaged, cut, or not what its name says.
	ErrCorrupt = errors.New("damaged or foreign file")
	// ErrNewerFormat is wrapped by errors about a file that a later release wrote.
	ErrNewerFormat = errors.New("written in a newer format")
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Sum returns the CRC-32C of some bytes.
func Sum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// A Section describes a run of bytes.
type Section struct{ Size, Checksum uint32 }

// SectionOf describes these bytes.
func SectionOf(data []byte) Section { return Section{uint32(len(data)), Sum(data)} }

// Append appends values whose types have fixed sizes, with the low bytes first.
func Append(data []byte, values ...any) []byte {
	for _, value := range values {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, value); err != nil {
			panic(err) // only a type of no fixed size fails
		}
	}
	return data
}

// AppendNumbers appends each number as an unsigned varint.
func AppendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

// Decode fills a value of fixed size from the start of data, and returns the rest.
func Decode(data []byte, value any) (rest []byte, ok bool) {
	n, err := binary.Decode(data, binary.LittleEndian, value)
	return data[n:], err == nil
}

// Seal encodes a header, and sets its last four bytes to the checksum of the others.
func Seal(header any) []byte {
	data := Append(nil, header)
	data = data[:len(data)-crc32.Size]
	return Append(data, Sum(data))
}

// A Format is a kind of file.
type Format struct {
	// Magic starts the header, and the version follows it in two bytes. Every version keeps
	// these and the header's checksum in place, so that a newer file can be told from a damaged one.
	Magic string
	// Version is the newest that this release knows.
	Version int
	// What names the format, and Remedy says what to do about a damaged file.
	What, Remedy string
}

// UnknownSize stands for the size of a file that is found only by reading to its end.
const UnknownSize = math.MaxInt64

// A Source is the bytes of one file. Its errors name it.
type Source struct {
	*Format
	Name string
	From io.ReaderAt
	Size int64
}

// Changed reports whether the source is a file on a disk that has changed since it was opened.
func (in Source) Changed() bool {
	file, ok := in.From.(*handle.File)
	return ok && file.Changed()
}

// Close closes the source if it is a file on a disk. Any other belongs to the caller.
func (in Source) Close() error {
	if file, ok := in.From.(*handle.File); ok {
		return file.Close()
	}
	return nil
}

// ReadHeader fills in a header that [Seal] encoded.
func (in Source) ReadHeader(header any) error {
	data := make([]byte, min(int64(binary.Size(header)), in.Size))
	if err := in.Read(data, 0); err != nil {
		return err
	}
	if !bytes.HasPrefix(data, []byte(in.Magic)) {
		return in.Corrupt("it does not start like %s", in.What)
	}
	if _, whole := Decode(data, header); !whole {
		return in.Corrupt("it is too short to have a header")
	}
	end := len(data) - crc32.Size
	sound := Sum(data[:end]) == binary.LittleEndian.Uint32(data[end:])
	switch version := int(binary.LittleEndian.Uint16(data[len(in.Magic):])); {
	case !sound && version > in.Version:
		return in.Corrupt("the header fails its checksum, and names the newer format version %d", version)
	case !sound || version == 0:
		return in.Corrupt("the header fails its checksum")
	default:
		return in.CheckVersion(version)
	}
}

// CheckVersion refuses a version that is newer than this release.
func (in Source) CheckVersion(version int) error {
	if version > in.Version {
		return in.Newer(fmt.Errorf("it has version %d and this release reads up to %d", version, in.Version))
	}
	return nil
}

// Newer is the error for what passes its checksum and is unknown, and so comes from a later release.
func (in Source) Newer(cause error) error {
	return fmt.Errorf("%s: %w: %w; upgrade Morris", in.Name, ErrNewerFormat, cause)
}

// Read fills data with the bytes at an offset. The caller has to check them.
func (in Source) Read(data []byte, offset int64) error {
	switch n, err := in.From.ReadAt(data, offset); {
	case n == len(data):
		return nil
	case err == nil || errors.Is(err, io.EOF):
		return in.Corrupt("it is cut short")
	default:
		return fmt.Errorf("%s: %w", in.Name, err)
	}
}

// ReadSection returns the bytes of a section. The words say what it is, for messages.
func (in Source) ReadSection(what string, s Section, offset int64) ([]byte, error) {
	data := make([]byte, s.Size)
	if err := in.Read(data, offset); err != nil {
		return nil, err
	}
	if Sum(data) != s.Checksum {
		return nil, in.Corrupt("%s fails its checksum", what)
	}
	return data, nil
}

// Corrupt returns an error that wraps [ErrCorrupt].
func (in Source) Corrupt(format string, args ...any) error {
	return fmt.Errorf("%s: %w: %s; %s", in.Name, ErrCorrupt, fmt.Sprintf(format, args...), in.Remedy)
}
