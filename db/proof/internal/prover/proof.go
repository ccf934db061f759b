package prover

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"morris/db"
	"morris/engine"
)

// A Proof is a certificate that is ready to be written, for as long as the file with its work is open.
type Proof struct {
	*journal
	rules engine.Rules
	root  engine.Position
	value db.Value
}

// Result returns the result that is claimed for the side to move.
func (p *Proof) Result() db.Result { return p.value.Result }

func (p *Proof) decisive() bool { return p.value.Result != db.Draw }

// timed reports whether the plies left matter.
func (p *Proof) timed() bool { return p.decisive() || p.rules.DrawLimit > 0 }

const headerFormat = `morris certificate 2
lasker %t
diagonals %t
safe-mills %t
double-capture %t
flying %t
draw-limit %d
position %v
result %v
plies %d
`

func (p *Proof) header() string {
	r, plies := p.rules, 0
	if r.DrawLimit == 0 {
		plies = p.value.Plies
	}
	return fmt.Sprintf(headerFormat, r.Lasker, r.Board == engine.DiagonalBoard, r.SafeMills, r.DoubleCapture, !r.NoFlying, r.DrawLimit, p.root, p.value.Result, plies)
}

// Write writes the certificate in the format of docs/reference/certificate-format.md.
func (p *Proof) Write(ctx context.Context, w io.Writer) error {
	parts := []io.Reader{strings.NewReader(p.header())}
	for _, s := range slices.SortedFunc(maps.Keys(p.lists), engine.Sector.Compare) {
		for _, c := range p.lists[s] {
			parts = append(parts, p.open(c))
		}
	}
	sum := sha256.New()
	for _, part := range parts {
		if _, err := io.Copy(io.MultiWriter(w, sum), part); cmp.Or(err, ctx.Err()) != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	_, err := w.Write(sum.Sum(nil))
	return err
}
