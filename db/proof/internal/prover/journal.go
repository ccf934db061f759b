package prover

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"maps"
	"os"

	"morris/engine"
	"morris/internal/storage/checked"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/lists"
)

// strategy must change whenever the prover may choose other answers, or code them otherwise,
// so that it does not go on from work that would end in other bytes.
const strategy = "1"

// A journal holds the list as the steps so far have left it. Its file is a run of
// frames, each with a chunk after it. A frame with no chunk ends a step.
//
// A frame's checksum covers all before it, and the claim. So whatever is torn, or was written
// for another claim, is dropped together with what follows, and nothing needs to be synced.
type journal struct {
	file *os.File
	mark
	steps  int
	lists  map[engine.Sector][]chunk
	staged map[engine.Sector][]chunk // by the step in hand
}

// A mark is the end of the file, and the checksum up to there.
type mark struct {
	end int64
	sum uint32
}

type frame struct {
	Sector               sectorfile.Name
	Positions, Size, Sum uint32
}

// maxChunk is several times what the largest can take.
const maxChunk = 64 << 20

type chunk struct {
	start, size int64
	positions   int
}

func openJournal(file *os.File, claim string) (*journal, error) {
	j := &journal{file: file, lists: map[engine.Sector][]chunk{}, staged: map[engine.Sector][]chunk{}}
	j.sum = crc32.ChecksumIEEE([]byte(strategy + claim))
	whole, in := j.mark, io.NewSectionReader(file, 0, 1<<62)
	for {
		var (
			f    frame
			data []byte
		)
		err := binary.Read(in, binary.LittleEndian, &f)
		if err == nil {
			data = make([]byte, min(f.Size, maxChunk))
			_, err = io.ReadFull(in, data)
		}
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, err
		}
		if err != nil || f.Sum != j.sumWith(f, data) {
			break
		}
		if j.apply(f); f.Size == 0 {
			whole = j.mark
		}
	}
	j.mark = whole
	clear(j.staged)
	return j, file.Truncate(j.end)
}

func (j *journal) sumWith(f frame, data []byte) uint32 {
	f.Sum = j.sum
	return crc32.Update(crc32.ChecksumIEEE(checked.Append(nil, f)), crc32.IEEETable, data)
}

// apply takes note of a frame that stands at the end of the file.
func (j *journal) apply(f frame) {
	start := j.end + int64(binary.Size(f))
	j.mark = mark{start + int64(f.Size), f.Sum}
	if f.Size > 0 {
		s := f.Sector.Sector()
		j.staged[s] = append(j.staged[s], chunk{start, int64(f.Size), int(f.Positions)})
		return
	}
	maps.Copy(j.lists, j.staged)
	clear(j.staged)
	j.steps++
}

func (j *journal) append(s engine.Sector, positions int, data []byte) error {
	f := frame{sectorfile.NameOf(s), uint32(positions), uint32(len(data)), 0}
	f.Sum = j.sumWith(f, data)
	if _, err := j.file.WriteAt(checked.Append(nil, f, data), j.end); err != nil {
		return err
	}
	j.apply(f)
	return nil
}

func (j *journal) endStep() error { return j.append(engine.Sector{}, 0, nil) }

func (j *journal) open(c chunk) io.Reader { return io.NewSectionReader(j.file, c.start, c.size) }

// Len returns the number of positions listed.
func (j *journal) Len() (positions int64) {
	for _, chunks := range j.lists {
		positions += lists.Sum(chunks, func(c chunk) int64 { return int64(c.positions) })
	}
	return positions
}
