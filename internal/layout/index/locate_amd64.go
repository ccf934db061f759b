//go:build !purego

package index

// LocateAndPrefetch is [Layout.LocateAll] in assembly, which also starts to bring each of
// the cells into the cache. Memory then works on one while the next are worked out.
//
//go:noescape
func LocateAndPrefetch(l *Layout, indexes []uint32, positions []Position, cells []byte)
