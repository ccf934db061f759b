//go:build !unix

package handle

import "math"

func allowedDescriptors() uint64 { return math.MaxUint64 }
