package verify

import (
	"context"

	"morris/engine"
)

// claims are the values that a database gives for a sector.
type claims struct {
	// grades gives exact grades only. value has the rest, and must follow it in the same worker.
	grades source
	value  func(w *worker, b block, cell int) (value, error)
	tables []*table // to be released
}

// claimsFor reads a stored sector, and works a derived one out.
func (k *bulk) claimsFor(ctx context.Context, s engine.Sector) (claims, error) {
	if !k.derived[s] {
		readers, err := k.readers(s, k.exactGrade)
		return claims{
			grades: func(w *worker, b block, grades []grade) error {
				return readers[w.number].Read(grades, b.outer.rings, b.middle.Ring, b.inner.rings)
			},
			value: func(w *worker, b block, cell int) (value, error) {
				v, err := readers[w.number].Value(b.rings(cell))
				return valueOf(v), err
			},
		}, err
	}
	played, tables, err := k.play(ctx, s)
	exact := k.recoding(k.exactGrade)
	return claims{
		grades: func(w *worker, b block, grades []grade) error {
			err := played(w, b, grades)
			for i, c := range grades {
				grades[i] = exact[c]
			}
			return err
		},
		value:  func(_ *worker, b block, cell int) (value, error) { return k.bestMove(b.position(s, cell)) },
		tables: tables,
	}, err
}
