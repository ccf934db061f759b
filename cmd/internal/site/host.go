package site

import (
	"cmp"
	"fmt"
	"io/fs"
)

// split chooses the files for a pack of so many bytes.
func split(size int64, o Options) (packFiles, error) {
	p := packFiles{Ending: ".bin", Bytes: size, FileBytes: o.SplitBytes} // an ending that most hosts take for plain bytes, and do not compress
	switch o.Host {
	case "":
	case "cloudflare-pages":
		// It answers a range with the whole file, so the files are as small as their number allows.
		const unit = 32 << 10
		p.FileBytes = cmp.Or(p.FileBytes, (size/(maxPackFiles*unit)+1)*unit)
	case "github-pages":
		// It compresses .bin files, and then answers ranges of the compressed bytes. GitHub warns of a file of more than 50 MiB.
		const mostBytes = 990_000_000 // of the 1 GB for a site
		if p.Ending, p.FileBytes = ".gz", cmp.Or(p.FileBytes, 48<<20); size > mostBytes {
			return p, fmt.Errorf(`%w: the pack has %d bytes, and GitHub Pages takes 1 GB in all: "morris pack --kind compact" makes a smaller one`, fs.ErrInvalid, size)
		}
	default:
		return p, fmt.Errorf("%w: there is no recipe for %.30q: give cloudflare-pages or github-pages, or none for a host that answers ranges", fs.ErrInvalid, o.Host)
	}
	if p.FileBytes = min(cmp.Or(p.FileBytes, size), size); p.FileBytes < 0 || p.count() > maxPackFiles {
		return p, fmt.Errorf("%w: a pack can be split into at most %d files, so this one needs files of at least %d bytes",
			fs.ErrInvalid, maxPackFiles, (size+maxPackFiles-1)/maxPackFiles)
	}
	return p, nil
}
