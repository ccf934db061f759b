package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"morris/db"
	"morris/engine"
	"morris/internal/proving/certificate"
	"morris/internal/proving/prover"
)

var proveCommand = command{
	name:    "prove",
	summary: "write a proof of a position's value, or check one with no database",
	usage:   "--out FILE [FLAGS] [POSITION]\n       morris prove --check FILE",
	help: `
With --out it extracts from a database a strategy for each side that never loses
or, if the position is decided, one that wins, and writes it as a certificate.
Without a position it starts from the empty board; "morris query --help" shows
how to write one.

With --check it needs no database. It confirms from the rules alone that the
strategies meet every reply, and prints the rules, the position and the result
that the file proves. Read them: any true claim passes.

Examples:
  morris prove --out draw.proof
  morris prove --check draw.proof
  morris prove --out win.proof "white d7 g7 g1 black d5 a4 g4 b"`,
	define: defineProve,
}

// proveCache holds the two largest sectors, so that no block is decoded twice for one sector's answers.
const proveCache = 1280 << 20

type proveFlags struct {
	start      queryFlags // the database and the position
	out, check string
	force      bool
	threads    func() (int, error)
}

func defineProve(flags *pflag.FlagSet) action {
	f := new(proveFlags)
	flags.StringVar(&f.out, "out", "", "write the certificate to this `FILE`")
	flags.StringVar(&f.check, "check", "", "check the certificate in this `FILE`")
	flags.StringVar(&f.start.moves, "moves", "", "first play these `MOVES`")
	flags.IntVar(&f.start.men, "men", 0, "start from the empty board with `N` men a side")
	flags.BoolVar(&f.force, "force", false, "replace the file if it exists")
	f.threads = threadsFlag(flags)
	flags.Lookup("threads").Usage = "check on `N` cores"
	f.start.databaseFlags = addDatabaseFlags(flags)
	f.start.cache = proveCache
	flags.Lookup("cache").DefValue = f.start.cache.String()
	return f.run
}

func (f *proveFlags) run(ctx context.Context, args []string, std streams) error {
	flags := f.start.flags
	threads, err := f.threads()
	if err != nil {
		return err
	}
	// The large tables hold no pointers, so collecting often costs little, and halves the peak.
	defer debug.SetGCPercent(debug.SetGCPercent(15))
	if f.check != "" {
		flags.Visit(func(flag *pflag.Flag) {
			if flag.Name != "check" && flag.Name != "threads" {
				err = usagef("--%s does not go with --check: the file names its own rules and position", flag.Name)
			}
		})
		if err = errors.Join(err, noArguments(args)); err != nil {
			return err
		}
		return checkCertificate(ctx, f.check, threads, std)
	}
	switch {
	case f.out == "":
		return usagef("give --out FILE to write a certificate, or --check FILE to check one")
	case len(args) > 0 && flags.Changed("men"):
		return usagef("--men sets the empty board, and does not go with a position")
	}
	return f.start.use(func(d *db.DB) error {
		root, err := f.start.position(d.Rules(), strings.Join(args, " "), len(args) > 0)
		if err != nil {
			return err
		}
		return f.extract(ctx, d, root, std)
	})
}

func (f *proveFlags) extract(ctx context.Context, d *db.DB, root engine.Position, std streams) error {
	// A path that will not do should fail now, and not after minutes of work.
	draft, err := f.newDraft()
	if err != nil {
		return err
	}
	discardDraft(draft)

	began, bar := time.Now(), newProgress(std.err)
	proof, err := prover.Extract(ctx, d, root, func(p prover.Progress) {
		bar.update(p.Fraction, fmt.Sprintf("sector %v, %s positions", p.Sector, formatCount(int64(p.Listed))))
	})
	bar.finish()
	if errors.Is(err, db.ErrNotSolved) {
		return fmt.Errorf("%w. To solve it: %s --position %s", err, f.start.solveCommand(d.Rules()), shellQuote(root.String()))
	}
	if err != nil {
		return err
	}
	size, err := f.write(ctx, proof)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.out, err)
	}
	_, err = fmt.Fprintf(std.out, "Wrote %s: %s positions, %s, in %v.\nIt claims a %v for %v to move in %v, under the %v rules.\nTo check it: morris prove --check %s\n",
		f.out, formatCount(int64(proof.Len())), formatBytes(size), time.Since(began).Round(100*time.Millisecond),
		proof.Result(), root.Turn, root, d.Rules(), shellQuote(f.out))
	return err
}

// newDraft creates a file beside the output, provided that it may take the output's name.
func (f *proveFlags) newDraft() (*os.File, error) {
	switch info, err := os.Lstat(f.out); {
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a plain file: give another --out", f.out)
	case err == nil && !f.force:
		return nil, fmt.Errorf("%s exists: give another --out, or --force to replace it", f.out)
	}
	draft, err := os.OpenFile(fmt.Sprintf("%s.%d.part", f.out, os.Getpid()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, fmt.Errorf("%w; see that the folder %s exists and is writable", err, filepath.Dir(f.out))
	}
	return draft, nil
}

// discardDraft removes a draft, unless it has been named.
func discardDraft(draft *os.File) {
	_ = draft.Close()
	_ = os.Remove(draft.Name())
}

// write names the file only once it is whole and on the disk.
func (f *proveFlags) write(ctx context.Context, proof *prover.Proof) (size int64, err error) {
	draft, err := f.newDraft()
	if err != nil {
		return 0, err
	}
	defer discardDraft(draft)
	if err := proof.Write(ctx, draft); err != nil {
		return 0, err
	}
	size, err = draft.Seek(0, io.SeekCurrent)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return 0, err
	}
	return size, os.Rename(draft.Name(), f.out)
}

func checkCertificate(ctx context.Context, path string, threads int, std streams) error {
	began := time.Now()
	c, err := certificate.ReadFile(path)
	if err != nil {
		return err
	}
	bar, count := newProgress(std.err), formatCount(int64(c.Len()))
	doing := "checking " + count + " positions"
	err = c.Check(ctx, threads, func(done int) { bar.update(float64(done)/float64(c.Len()), doing) })
	bar.finish()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = fmt.Fprintf(std.out, "Proved from the rules alone, with %s positions, in %v.\n%s\n", count, time.Since(began).Round(100*time.Millisecond), c.Claim())
	return err
}
