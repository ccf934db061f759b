package malom

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"morris/db"
	"morris/engine"
)

// A sector's file is a header, the slots, and a list of the distances that are too long for a slot.
const (
	version       = 2
	headerBytes   = 64
	slotBytes     = 3
	countBytes    = 4 // of the list's length
	overflowBytes = 8 // of each of its entries
)

func slotStart(slot int) int64 { return headerBytes + slotBytes*int64(slot) }

// fileBytes returns the size of a sector's file if its list is empty.
func fileBytes(s engine.Sector) int64 { return slotStart(slotsIn(s)) + countBytes }

// A coding turns the values of one sector into slots.
type coding struct{ lowBits, win, offset int }

func (c coding) header() []byte {
	header := make([]byte, headerBytes)
	header[0], header[4], header[8] = version, slotBytes, byte(c.lowBits)
	return header
}

// mostPlies returns the longest distance that fits in a slot.
func (c coding) mostPlies() int { return 1<<(8*slotBytes-c.lowBits-1) - 1 }

type slot [slotBytes]byte

func (c coding) slot(low, high int) slot {
	both := low&(1<<c.lowBits-1) | high<<c.lowBits
	return slot{byte(both), byte(both >> 8), byte(both >> 16)}
}

// redirect returns the slot that sends a reader to an image of its position.
func (c coding) redirect(symmetry int) slot { return c.slot(0, -1-symmetry) }

func (c coding) value(v db.Value) slot {
	if v.Plies > c.mostPlies() {
		v.Plies = -c.mostPlies() - 1 // which refers to the list
	}
	return c.slot((int(v.Result)-int(db.Draw))*c.win-c.offset, v.Plies)
}

// An overflow is an entry of the list.
type overflow struct{ Slot, Plies int32 }

var (
	errSize    = errors.New("it is cut short, or too long")
	errMisread = errors.New("with the folder's .secval file it gives wrong values, so the two come from different databases")
)

// checkedSlots is the number of slots at the start of a file that [coding.check] looks at.
const checkedSlots = 1 << 14

// check reports why a file is not a whole one of a sector, in this coding. A file does not say which offset it was
// written with. But any win or loss shows it, and the caller gives those that it knows. Failing that, a wrong
// offset tends to give results that cannot be: beyond a win or a loss, or between them where draws are not graded.
func (c coding) check(file io.ReaderAt, size int64, s engine.Sector, graded bool, known ...*db.Entry) error {
	if size < fileBytes(s) {
		return errSize
	}
	front, count := make([]byte, slotStart(min(slotsIn(s), checkedSlots))), make([]byte, countBytes)
	_, frontErr := file.ReadAt(front, 0)
	_, countErr := file.ReadAt(count, fileBytes(s)-countBytes)
	switch err := errors.Join(frontErr, countErr); {
	case err != nil:
		return err
	case !bytes.HasPrefix(front, c.header()):
		return errors.New("its header is that of another version or build of Malom")
	case size != fileBytes(s)+overflowBytes*int64(binary.LittleEndian.Uint32(count)):
		return errSize
	}
	for data := range slices.Chunk(front[headerBytes:], slotBytes) {
		low := int(int32(binary.LittleEndian.Uint32([]byte{data[0], data[1], data[2], 0})) << (32 - c.lowBits) >> (32 - c.lowBits))
		if result := max(low+c.offset, -low-c.offset); result > c.win || !graded && result != c.win && result != 0 {
			return errMisread
		}
	}
	for _, e := range known {
		if e == nil {
			continue
		}
		var got slot
		if _, err := file.ReadAt(got[:], slotStart(slotOf(e.Position))); err != nil {
			return err
		}
		if got != c.value(e.Value) {
			return errMisread
		}
	}
	return nil
}
