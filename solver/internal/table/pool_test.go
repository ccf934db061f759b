package table

import (
	"testing"

	"morris/engine"
)

func TestThePoolKeepsWhatIsReadSoonest(t *testing.T) {
	const cells = 1000
	p := NewPool(3 * Footprint(cells))
	defer p.Close()
	allocate := func() *Table {
		table, err := p.Allocate(cells)
		if err != nil {
			t.Fatal(err)
		}
		return table
	}
	kept := func(s engine.Sector) bool {
		table := p.Find(s, false)
		if table != nil {
			p.Release(table)
		}
		return table != nil
	}
	a, b, c := engine.Sector{Mover: 3}, engine.Sector{Mover: 4}, engine.Sector{Mover: 5}
	for step, s := range []engine.Sector{a, b, c, a} {
		p.Expect(step, []engine.Sector{s})
	}
	for _, s := range []engine.Sector{a, b, c} {
		table := allocate()
		table.Sector = s
		p.Keep(table)
		p.Release(table)
	}
	if p.Served(0, a) {
		t.Error("step 0 is taken for the last reader of a")
	}
	p.Release(allocate())
	if kept(a) || !kept(b) || !kept(c) {
		t.Error("a table that has just been read must make way for those that are read before its next turn")
	}
	if !p.Served(1, b) {
		t.Error("step 1 is not taken for the last reader of b")
	}
	if allocate(); kept(b) || !kept(c) {
		t.Error("a table that nobody will read must go, though there is room")
	}
}
