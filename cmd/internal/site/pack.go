package site

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"morris/db"
	"morris/internal/system/progress"
	"morris/internal/system/safefile"
)

// maxPackFiles bounds a split. Cloudflare Pages takes 20,000 files in all.
const maxPackFiles = 19_000

// packFiles describes the files that hold a pack's bytes, one after another.
type packFiles struct {
	// ID changes with the pack and with its split, so that no cache can mix the files of two.
	ID        string `json:"id"`
	Ending    string `json:"ending"` // of their names
	Bytes     int64  `json:"bytes"`
	FileBytes int64  `json:"file_bytes"` // of each but the last
}

func (p packFiles) count() int { return int((p.Bytes + p.FileBytes - 1) / p.FileBytes) }

func (p packFiles) name(number int) string {
	return fmt.Sprintf("pack-%s-%d%s", p.ID, number, p.Ending)
}

// A pack is the one that a site is made of.
type pack struct {
	packFiles
	file *os.File
	info fs.FileInfo
}

// checkPack checks every byte of a pack, since damage would show only in some visitor's game.
func checkPack(ctx context.Context, file *os.File, o Options) (pack, error) {
	info, err := file.Stat()
	if err != nil {
		return pack{}, err
	}
	d, err := db.OpenReader(file, info.Size(), nil)
	if err != nil {
		return pack{}, err
	}
	defer d.Close()
	p := pack{file: file, info: info}
	if p.packFiles, err = split(info.Size(), o); err != nil {
		return pack{}, err
	}
	sectors, err := d.Sectors()
	hash, meter := sha256.New(), progress.NewMeter(2*float64(len(sectors)), o.Progress) // copying is the second half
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

// sums returns the SHA-256 of each MiB, by which a browser checks the copy that it stores.
func (p pack) sums(ctx context.Context) (sums []byte, err error) {
	const step = 1 << 20
	for at := int64(0); at < p.Bytes && err == nil; at += step {
		hash := sha256.New()
		_, err = io.Copy(hash, io.NewSectionReader(p.file, at, step))
		sums, err = hash.Sum(sums), cmp.Or(err, ctx.Err())
	}
	return sums, err
}
