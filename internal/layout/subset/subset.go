// Package subset counts and lists the ways to stand some men on some points.
package subset

import (
	"math/bits"

	"morris/engine"
)

// Count holds the binomial coefficients: Count[points][men].
var Count = func() (count [engine.Points + 1][engine.Points + 1]int) {
	for n := range count {
		count[n][0] = 1
		for k := 1; k <= n; k++ {
			count[n][k] = count[n-1][k-1] + count[n-1][k]
		}
	}
	return count
}()

// All lists the ways to stand some men on the first so many points, in rising order.
func All(points, men int) []engine.Set {
	list := make([]engine.Set, Count[points][men])
	list[0] = 1<<men - 1
	for i := 1; i < len(list); i++ {
		// The next greater number with as many bits: carry the lowest run's top bit up, and drop the rest to the bottom.
		s := list[i-1]
		carried := s + s&-s
		list[i] = carried | (s^carried)>>(2+bits.TrailingZeros32(uint32(s)))
	}
	return list
}
