package diagram

import (
	"math"

	"morris/engine"
)

// A place is a spot in the picture, with y running down.
type place struct{ x, y float64 }

func placeOf(p engine.Point) place {
	name := p.String()
	return place{margin + spacing*float64(name[0]-'a'), margin + spacing*float64('7'-name[1])}
}

func (a place) gap(b place) float64 { return math.Hypot(b.x-a.x, b.y-a.y) }

// towards returns the place that lies so far ahead on the way to b, and so far to the right of that way.
func (a place) towards(b place, ahead, right float64) place {
	dx, dy := (b.x-a.x)/a.gap(b), (b.y-a.y)/a.gap(b)
	return place{a.x + ahead*dx - right*dy, a.y + ahead*dy + right*dx}
}
