package packfile

import (
	"errors"
	"fmt"
	"io"

	"morris/internal/storage/sectorfile"
)

// A source is the bytes of a pack. Its errors name it.
type source struct {
	name string
	from io.ReaderAt
	size int64
}

func (in source) readAt(data []byte, offset int64) error {
	switch n, err := in.from.ReadAt(data, offset); {
	case n == len(data):
		return nil
	case err == nil || errors.Is(err, io.EOF):
		return in.corrupt("it is cut short")
	default:
		return fmt.Errorf("%s: %w", in.name, err)
	}
}

func (in source) readSection(what string, s section, offset int64) ([]byte, error) {
	data := make([]byte, s.Size)
	if err := in.readAt(data, offset); err != nil {
		return nil, err
	}
	if checksum(data) != s.Checksum {
		return nil, in.corrupt("%s fails its checksum", what)
	}
	return data, nil
}

func (in source) corrupt(format string, args ...any) error {
	return fmt.Errorf("%s: %w: %s; copy the pack again, or make it anew with \"morris pack\"", in.name, sectorfile.ErrCorrupt, fmt.Sprintf(format, args...))
}
