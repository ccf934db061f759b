package verify

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"morris/db"
	"morris/engine"
)

// journalVersion must change whenever the check becomes stricter, so that the sectors passed before do not count.
const journalVersion = 1

// A journal lets an interrupted check go on where it stopped. It is a file with a
// line for each sector that has passed, and is removed once there is a verdict.
//
// Each line is a hash of its sector and of the contents of all the files, so a
// line that is torn, or that was written for other contents, means nothing.
type journal struct {
	job    [sha256.Size]byte
	passed map[engine.Sector]bool
	file   *os.File // nil if none is kept
	err    error
}

func openJournal(o Options, stamps []db.Stamp) *journal {
	j := &journal{job: sha256.Sum256(fmt.Appendf(nil, "%d %v %x", journalVersion, o.Sectors, stamps)), passed: map[engine.Sector]bool{}}
	if o.Journal == "" {
		return j
	}
	text := readJournal(o.Journal)
	for _, s := range o.Sectors {
		if strings.Contains(text, j.line(s)) {
			j.passed[s] = true
		}
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	// A full journal is that of a finished check, which was killed before it could remove it.
	if o.Restart || len(j.passed) == 0 || len(j.passed) == len(o.Sectors) {
		clear(j.passed)
		flags |= os.O_TRUNC
	}
	if j.err = os.MkdirAll(filepath.Dir(o.Journal), 0o700); j.err == nil {
		j.file, j.err = os.OpenFile(o.Journal, flags, 0o600)
	}
	return j
}

// readJournal returns the text of a file, up to many times what the largest database needs. What it does not read is checked again.
func readJournal(path string) string {
	file, _ := os.Open(path) // without one nothing is read
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, 4<<20))
	return string(text)
}

func (j *journal) line(s engine.Sector) string {
	return fmt.Sprintf("%v %x\n", s, sha256.Sum256(append(j.job[:], s.String()...)))
}

func (j *journal) record(s engine.Sector) {
	if j.passed[s] = true; j.file != nil && j.err == nil {
		_, j.err = j.file.WriteString(j.line(s))
	}
}

// close returns the reason, if any, why the journal could not be kept.
func (j *journal) close(verdict bool) error {
	if j.file == nil {
		return j.err
	}
	j.file.Close() // a line that is lost costs only time
	if verdict || len(j.passed) == 0 {
		if err := os.Remove(j.file.Name()); !os.IsNotExist(err) && j.err == nil {
			return err
		}
	}
	return j.err
}
