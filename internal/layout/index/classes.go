package index

import (
	"iter"
	"slices"

	"morris/engine"
)

// A Class is a position that stands for all its symmetric images.
type Class struct {
	Mover, Opponent engine.Set
	// Index is that of the first of its cells.
	Index int
}

// Classes yields each class once, by rising index.
func (l *Layout) Classes() iter.Seq[Class] {
	return func(yield func(Class) bool) {
		var copies []int
		for _, m := range l.Matrices() {
			index := m.Start
			for _, row := range m.Rows() {
				hasCopies := m.HasCopies(row)
				for column := range m.ColumnShape.Width() {
					mover, opponent := Join(row, m.Middle, m.ColumnShape.State(column))
					if hasCopies {
						copies = l.AppendCopies(copies[:0], mover, opponent)
					}
					if (!hasCopies || slices.Min(copies) == index) && !yield(Class{mover, opponent, index}) {
						return
					}
					index++
				}
			}
		}
	}
}
