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
	"morris/internal/system/lists"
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

// header has format 2 unless a later rule is in force, which then gets a line of its own.
func (p *Proof) header() string {
	r, setting, later, format, plies := p.rules, map[string]any{}, "", 2, 0
	earlier := []string{"lasker", "diagonals", "safe-mills", "double-capture", "no-flying", "draw-limit"}
	assumed := engine.Rules{Board: r.Board}
	if p.root.Total(engine.White)+p.root.Total(engine.Black) == engine.Points && r.IfFull() == engine.Loses {
		assumed.FullBoard = engine.Draws // as format 2 has it on either board
	}
	for _, s := range engine.Switches() {
		if setting[s.Name] = s.In(r).Value; !slices.Contains(earlier, s.Name) && s.In(r) != s.In(assumed) {
			later, format = later+fmt.Sprintln(s.Name, setting[s.Name]), 3
		}
	}
	if r.DrawLimit == 0 {
		plies = p.value.Plies
	}
	return fmt.Sprintf("morris certificate %d\nlasker %v\ndiagonals %v\nsafe-mills %v\ndouble-capture %v\nflying %v\ndraw-limit %d\n%sposition %v\nresult %v\nplies %d\n", format,
		setting["lasker"], setting["diagonals"], setting["safe-mills"], setting["double-capture"], setting["no-flying"] == false, r.DrawLimit, later, p.root, p.value.Result, plies)
}

// Write writes the certificate in the format of docs/reference/certificate-format.md.
func (p *Proof) Write(ctx context.Context, w io.Writer) error {
	parts := []io.Reader{strings.NewReader(p.header())}
	for _, s := range slices.SortedFunc(maps.Keys(p.lists), engine.Sector.Compare) {
		parts = append(parts, lists.Map(p.lists[s], p.open)...)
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
