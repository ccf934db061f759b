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

// A Digest holds hashes of values alone, however they are stored. docs/reference/fingerprint.md specifies them.
type Digest struct {
	// Sum stands for all the sectors.
	Sum [sha256.Size]byte
	// Sectors has the hash of each, to find where two databases differ.
	Sectors map[engine.Sector][sha256.Size]byte
}

// Fingerprint hashes the values of the sectors that the options choose. The published
// fingerprints are those of whole games, which [Options.Start] gives.
// It needs every distance, and its errors are otherwise those of [Check].
func Fingerprint(ctx context.Context, d *db.DB, o Options) (Digest, error) {
	if err := o.complete(d); err != nil {
		return Digest{}, err
	}
	r, err := newReferee(d, o.Sectors, false)
	if err != nil {
		return Digest{}, err
	}
	if d.Kind() != db.Exact {
		return Digest{}, errNoDistances
	}
	k, sums := newBulk(r, r.inUse(), o), map[engine.Sector][sha256.Size]byte{}
	var lines []string
	for _, s := range o.Sectors {
		if sums[s], err = k.fingerprint(ctx, s); err != nil {
			return Digest{}, err
		}
		lines = append(lines, fmt.Sprintf("%v %x\n", s, sums[s]))
	}
	slices.Sort(lines)
	return Digest{sha256.Sum256([]byte(strings.Join(lines, ""))), sums}, nil
}

func (k *bulk) fingerprint(ctx context.Context, s engine.Sector) (sum [sha256.Size]byte, err error) {
	claims, err := k.claimsFor(ctx, s)
	if err != nil {
		return sum, err
	}
	defer k.release(claims.tables...)
	hashes, doing := make([]hash.Hash, len(k.middles)), "sector "+s.String()
	for i := range hashes {
		hashes[i] = sha256.New()
	}
	err = k.eachBlock(ctx, s.Mover, s.Opponent, func(w *worker, b block) error {
		defer k.meter.Add(b.arrangements(), doing)
		return claims.write(hashes[b.middle.number], w, b)
	})
	var sums []byte
	for _, h := range hashes {
		sums = h.Sum(sums)
	}
	return sha256.Sum256(sums), err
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
