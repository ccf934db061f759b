package verify

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"slices"
	"strings"

	"morris/db"
	"morris/engine"
)

// A Fingerprint is a hash of a sector's values alone, however they are stored. docs/guide/verify.md specifies it.
type Fingerprint struct {
	Sector engine.Sector
	Sum    [sha256.Size]byte
}

// String returns the line that stands for the sector in the fingerprint of a game.
func (f Fingerprint) String() string { return fmt.Sprintf("%v %x", f.Sector, f.Sum) }

// Fingerprints returns the fingerprint of each sector.
func Fingerprints(ctx context.Context, d *db.DB, o Options) ([]Fingerprint, error) {
	r, err := o.begin(d, false)
	if err != nil {
		return nil, err
	}
	if d.Kind() != db.Exact {
		return nil, errNoDistances
	}
	k, m := newBulk(r, r.inUse(), o.Threads), newMeter(o.Progress, o.Sectors, arrangements)
	prints := make([]Fingerprint, len(o.Sectors))
	for i, s := range o.Sectors {
		if prints[i], err = k.fingerprint(ctx, s, func(work int64) { m.add(work, "sector "+s.String()) }); err != nil {
			return nil, err
		}
	}
	return prints, nil
}

func (k *bulk) fingerprint(ctx context.Context, s engine.Sector, done func(arrangements int64)) (Fingerprint, error) {
	claims, err := k.claimsFor(ctx, s)
	if err != nil {
		return Fingerprint{}, err
	}
	defer k.release(claims.tables...)
	hashes := make([]hash.Hash, len(k.middles))
	for i := range hashes {
		hashes[i] = sha256.New()
	}
	err = k.eachBlock(ctx, s.Mover, s.Opponent, func(w *worker, b block) error {
		defer done(int64(b.size()) * b.weight())
		return claims.write(hashes[b.middle.number], w, b)
	})
	var sums []byte
	for _, h := range hashes {
		sums = h.Sum(sums)
	}
	return Fingerprint{s, sha256.Sum256(sums)}, err
}

// write hashes the grades of a block. Each value that has none is spelled out.
func (c claims) write(h hash.Hash, w *worker, b block) error {
	grades, written := w.stored[:b.size()], 0
	if err := c.grades(w, b, grades); err != nil {
		return err
	}
	for cell := range eachUngraded(grades) {
		v, err := c.value(w, b, cell)
		if err != nil {
			return err
		}
		letter := byte('L')
		if v.result == db.Win {
			letter = 'W'
		}
		h.Write(grades[written:cell])
		h.Write(binary.LittleEndian.AppendUint16([]byte{ungraded, letter}, uint16(v.plies)))
		written = cell + 1
	}
	h.Write(grades[written:])
	return nil
}

// Combine returns the fingerprint of several sectors: the hash of their lines, sorted as text.
func Combine(prints []Fingerprint) [sha256.Size]byte {
	lines := make([]string, len(prints))
	for i, f := range prints {
		lines[i] = f.String() + "\n"
	}
	slices.Sort(lines)
	return sha256.Sum256([]byte(strings.Join(lines, "")))
}

// Game returns the sectors on which the empty board depends, with so many men in each hand.
func Game(rules engine.Rules, men int) []engine.Sector {
	g, sectors := newGame(rules), []engine.Sector{{MoverHand: men, OpponentHand: men}}
	for i := 0; i < len(sectors); i++ {
		sectors = appendNew(sectors, g.needs(sectors[i]))
	}
	return sorted(sectors)
}
