// Package lists has the two loops over a slice that package slices lacks.
package lists

// Map returns what a function makes of each item. It never returns nil, which JSON would write as null.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Sum adds up what a function says of each item.
func Sum[T any, N ~int | ~int64 | ~float64](items []T, size func(T) N) (total N) {
	for _, item := range items {
		total += size(item)
	}
	return total
}
