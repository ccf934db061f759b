package site

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"morris/db"
	"morris/internal/system/progress"
	"morris/internal/system/safefile"
)

// maxPackFiles bounds a split. Hosts limit the number of files too.
const maxPackFiles = 10_000

// packFiles describes the files that hold a pack's bytes, one after another.
type packFiles struct {
	// ID changes with the pack and with its split, so that no cache can mix the files of two.
	ID        string `json:"id"`
	Bytes     int64  `json:"bytes"`
	FileBytes int64  `json:"file_bytes"` // of each but the last
}

func (p packFiles) count() int { return int((p.Bytes + p.FileBytes - 1) / p.FileBytes) }

// name has an ending that hosts take for plain bytes, and so do not compress.
func (p packFiles) name(number int) string { return fmt.Sprintf("pack-%s-%d.bin", p.ID, number) }

// packName matches those names and their drafts, and finds the ID.
var packName = regexp.MustCompile(`^pack-([0-9a-f]{16})-\d+\.bin(` + regexp.QuoteMeta(safefile.DraftSuffix) + `)?$`)

// A pack is the one that a site is made of.
type pack struct {
	packFiles
	file *os.File
}

// checkPack checks every byte of a pack, since damage would show only in some visitor's game.
func checkPack(ctx context.Context, file *os.File, splitBytes int64, report func(float64, string)) (pack, error) {
	info, err := file.Stat()
	if err != nil {
		return pack{}, err
	}
	d, err := db.OpenReader(file, info.Size(), nil)
	if err != nil {
		return pack{}, err
	}
	defer d.Close()
	p := pack{packFiles{Bytes: info.Size(), FileBytes: min(cmp.Or(splitBytes, info.Size()), info.Size())}, file}
	if p.FileBytes < 0 || p.count() > maxPackFiles {
		return pack{}, fmt.Errorf("%w: a pack can be split into at most %d files, so this one needs files of at least %d bytes",
			fs.ErrInvalid, maxPackFiles, (p.Bytes+maxPackFiles-1)/maxPackFiles)
	}
	sectors, err := d.Sectors()
	hash, meter := sha256.New(), progress.NewMeter(2*float64(len(sectors)), report) // copying is the second half
	fmt.Fprint(hash, p.FileBytes)
	for _, s := range sectors {
		stamp, err := d.Check(s)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return pack{}, err
		}
		hash.Write(stamp[:])
		meter.Add(1, "checking the pack")
	}
	p.ID = fmt.Sprintf("%.8x", hash.Sum(nil))
	return p, err
}

func (p pack) copyTo(ctx context.Context, dir string, report func(float64, string)) error {
	meter := progress.NewMeter(2*float64(p.Bytes), report)
	meter.Add(float64(p.Bytes), "copying the pack")
	for number := range p.count() {
		err := safefile.Replace(filepath.Join(dir, p.name(number)), func(d *safefile.Draft) error {
			const step = 16 << 20
			end := min(int64(number+1)*p.FileBytes, p.Bytes)
			for at := int64(number) * p.FileBytes; at < end; at += step {
				size := min(step, end-at)
				if _, err := io.CopyN(d, io.NewSectionReader(p.file, at, size), size); err != nil || ctx.Err() != nil {
					return cmp.Or(err, ctx.Err())
				}
				meter.Add(float64(size), "copying the pack")
			}
			return nil
		})
		if err != nil {
			return cannotWrite(err)
		}
	}
	return nil
}

// removeOthers removes the files of the packs of earlier sites, unless one is this pack's source.
func (p pack) removeOthers(dir string) error {
	source, err := p.file.Stat()
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if parts := packName.FindStringSubmatch(entry.Name()); parts != nil && parts[1] != p.ID {
			if info, _ := os.Stat(path); !os.SameFile(info, source) {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	return err
}
