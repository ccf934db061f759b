package verify

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"morris/db"
	"morris/engine"
)

// journalVersion must change whenever the check becomes stricter, so that the sectors passed before do not count.
const journalVersion = 1

// A Journal lets an interrupted check go on where it stopped. It is a file with a
// line for each sector that has passed, and is removed once there is a verdict.
//
// Each line is a hash of its sector and of the contents of all the files, so a
// line that is torn, or that was written for other contents, means nothing.
type Journal struct {
	Path string
	// Restart makes the check ignore what the file holds.
	Restart bool
	// Err says why the file could not be kept. The check goes on without it.
	Err error

	job  []byte
	file *os.File
}

// open returns the sectors that have passed. Like the other methods, it does nothing for a nil journal.
func (j *Journal) open(sectors []engine.Sector, stamps []db.Stamp) map[engine.Sector]bool {
	if j == nil {
		return nil
	}
	job := sha256.Sum256(fmt.Appendf(nil, "%d %v %x", journalVersion, sectors, stamps))
	j.job = job[:]
	text, _ := os.ReadFile(j.Path) // what cannot be read is done again
	passed := map[engine.Sector]bool{}
	for _, s := range sectors {
		if bytes.Contains(text, j.line(s)) {
			passed[s] = true
		}
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	// A full journal is that of a finished check, which was killed before it could remove it.
	if j.Restart || len(passed) == 0 || len(passed) == len(sectors) {
		passed, flags = nil, flags|os.O_TRUNC
	}
	if j.Err = os.MkdirAll(filepath.Dir(j.Path), 0o700); j.Err == nil {
		j.file, j.Err = os.OpenFile(j.Path, flags, 0o600)
	}
	return passed
}

func (j *Journal) line(s engine.Sector) []byte {
	return fmt.Appendf(nil, "%v %x\n", s, sha256.Sum256(slices.Concat(j.job, []byte(s.String()))))
}

func (j *Journal) record(s engine.Sector) {
	if j != nil && j.Err == nil {
		_, j.Err = j.file.Write(j.line(s))
	}
}

func (j *Journal) close(verdict bool) {
	if j == nil || j.file == nil {
		return
	}
	info, err := j.file.Stat()
	j.file.Close() // a line that is lost costs only time
	j.file = nil
	if verdict || err == nil && info.Size() == 0 {
		if err := os.Remove(j.Path); err != nil && !os.IsNotExist(err) {
			j.Err = err
		}
	}
}
