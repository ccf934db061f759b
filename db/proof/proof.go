// Package proof makes certificates and checks them. A certificate is a file that
// proves one position's result to someone who has no database and trusts no solver.
//
// It holds a strategy for each side that never loses or, if the position is decided,
// one that wins. docs/internals/checks.md has the argument, and says what a sceptic must audit.
package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"morris/db"
	"morris/db/proof/internal/certificate"
	"morris/db/proof/internal/prover"
	"morris/engine"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/parallel"
	"morris/internal/system/progress"
	"morris/internal/system/safefile"
)

// Errors to test for with [errors.Is].
var (
	// ErrMemory means that [Options.Memory] is too little.
	ErrMemory = prover.ErrMemory
	// ErrUnreadable means that a file is no certificate, or a damaged one, or one of a later format.
	ErrUnreadable = certificate.ErrUnreadable
	// ErrFails means that a certificate does not prove its claim, which may yet be true.
	ErrFails = certificate.ErrFails
)

const (
	// maxBytes is the size of the largest certificate that is read.
	maxBytes = 2 << 30
	// workSuffix and [safefile.DraftSuffix] end the name of the file in which [Make] keeps its work.
	workSuffix = ".work"
)

// worthKeeping is the least work, in bytes, that is kept after a failure. Less is soon done again.
var worthKeeping int64 = 1 << 20

// Options says how to work. The zero value gives the defaults.
type Options struct {
	// Replace lets [Make] replace a file that exists.
	Replace bool
	// Threads is the number of cores to work on, by default all. The certificate does not depend on it.
	Threads int
	// Memory is the most bytes that [Make] may use beside the database's cache. If it may need more, it fails at once. 0 sets no limit.
	Memory int64
	// Progress is told, now and then, the fraction of the work that is done.
	Progress func(fraction float64, doing string)
}

// A Summary describes a certificate that has been made.
type Summary struct {
	// Result is what it claims for the side to move.
	Result db.Result
	// Positions counts those that it lists, and Bytes is the size of the file.
	Positions, Bytes int64
}

// Make writes a certificate of a position's result. The file gets its name only when it is whole.
// After an interruption, the next call for the same path goes on from the work that lies beside it.
//
// Its error wraps [db.ErrNotSolved] if the database lacks a sector, [db.ErrNoDistances] if a win
// needs distances that a pack lacks, [fs.ErrExist] if the file exists and is not to be
// replaced, and [fs.ErrInvalid] for a bad argument, such as a path that belongs to the database.
func Make(ctx context.Context, d *db.DB, p engine.Position, path string, o Options) (Summary, error) {
	if d == nil || path == "" {
		return Summary{}, fmt.Errorf("%w: give a database and a path", fs.ErrInvalid)
	}
	if err := d.Rules().Check(p); err != nil {
		return Summary{}, fmt.Errorf("%w: %w", fs.ErrInvalid, err)
	}
	// A path that will not do should fail now, and not after minutes of work.
	if err := cmp.Or(sectorfile.Spare(d.Path(), path, path+workSuffix), safefile.CheckPath(path, o.Replace)); err != nil {
		return Summary{}, err
	}
	lock, err := safefile.Claim(path, path)
	if err != nil {
		return Summary{}, err
	}
	defer lock.Release()
	work, err := safefile.Resume(path + workSuffix)
	if err != nil {
		return Summary{}, err
	}
	defer work.Close()
	earlier, _ := work.Seek(0, io.SeekEnd)
	made, err := write(ctx, d, p, path, work.File, o)
	if size, _ := work.Seek(0, io.SeekEnd); err == nil || earlier == 0 && size < worthKeeping {
		work.Discard()
	}
	return made, err
}

func write(ctx context.Context, d *db.DB, p engine.Position, path string, work *os.File, o Options) (Summary, error) {
	proof, err := prover.Extract(ctx, d, p, work, prover.Options{Threads: parallel.Count(o.Threads), Memory: o.Memory, Progress: o.Progress})
	if err != nil {
		return Summary{}, err
	}
	made := Summary{Result: proof.Result(), Positions: proof.Len()}
	err = safefile.Make(path, o.Replace, func(draft *safefile.Draft) (err error) {
		if err = proof.Write(ctx, draft); err == nil {
			made.Bytes, err = draft.Seek(0, io.SeekCurrent)
		}
		return err
	})
	return made, err
}

// A Claim is what a certificate proves. Any true claim passes the check, so
// compare its rules and its position with those that you asked about.
type Claim struct {
	Rules engine.Rules
	// Position is in plain form, as [engine.Position.String] writes it.
	Position string
	// Result is for the side to move.
	Result db.Result
	// Positions counts those that the certificate lists.
	Positions int64

	words string
}

// String states the rules, the position and the result in the checker's own words, a line each.
func (c Claim) String() string { return c.words }

// Check confirms a certificate from the rules alone, and returns what it proves.
func Check(ctx context.Context, path string, o Options) (Claim, error) {
	c, err := read(ctx, path)
	if err == nil {
		meter := progress.NewMeter(float64(c.Len()), o.Progress)
		err = c.Check(ctx, parallel.Count(o.Threads), func(positions int) { meter.Add(float64(positions), "checking") })
	}
	if err != nil {
		return Claim{}, fmt.Errorf("%s: %w", path, err)
	}
	result := map[string]db.Result{"win": db.Win, "draw": db.Draw, "loss": db.Loss}[c.Result]
	return Claim{rulesOf(c), c.Position, result, c.Len(), c.Claim()}, nil
}

// rulesOf reads a certificate's rules as the engine has them.
func rulesOf(c *certificate.Certificate) (rules engine.Rules) {
	settings := map[string]any{
		"diagonals": c.Diagonals, "lasker": c.Lasker, "safe-mills": c.SafeMills, "no-protection": c.NoProtection, "double-capture": c.DoubleCapture,
		"no-flying": c.FlyAt == 0, "fly-at": max(c.FlyAt, engine.MinMen), "blocked": c.Blocked, "full-board": c.FullBoard,
	}
	for _, s := range engine.Switches() {
		_ = s.Set(&rules, fmt.Sprint(settings[s.Name])) // one that the checker does not know stays as usual
	}
	rules.DrawLimit = c.DrawLimit // which may be more than the engine allows
	return rules
}

func read(ctx context.Context, path string) (*certificate.Certificate, error) {
	file, size, err := safefile.OpenPlain(path)
	if errors.Is(err, safefile.ErrNotPlain) {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if size > maxBytes {
		return nil, fmt.Errorf("%w: it may have at most 2 GiB", ErrUnreadable)
	}
	defer context.AfterFunc(ctx, func() { file.Close() })() // which ends the reading
	c, err := certificate.Read(file, size)
	return c, cmp.Or(ctx.Err(), err)
}
