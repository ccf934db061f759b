package engine

import (
	"fmt"
	"strings"
	"unicode"
)

// An Order is the sequence in which a program lists the points, on its boards
// and in its numbers for them. The zero value is reading order, as the default.
type Order struct {
	points [Points]Point
	named  bool
}

// ParseOrder reads the names of all 24 points, with commas or blanks between them.
func ParseOrder(text string) (Order, error) {
	names := strings.FieldsFunc(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
	points, err := parsePoints(names)
	if err != nil {
		return Order{}, err
	}
	if points != AllPoints {
		return Order{}, fmt.Errorf("the order lacks %v: name all 24 points", AllPoints&^points)
	}
	o := Order{named: true}
	for i, name := range names {
		o.points[i], _ = ParsePoint(name) // parsePoints has checked it
	}
	return o, nil
}

// Points returns the points in this order.
func (o Order) Points() [Points]Point {
	if o.named {
		return o.points
	}
	return readingOrder
}

// String writes what [ParseOrder] reads.
func (o Order) String() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(o.Points()), "[]"), " ", ",")
}

// ringOrder takes the outer ring first, and goes clockwise round each ring from so many points after its top left corner.
func ringOrder(first int) Order {
	o := Order{named: true}
	for i := range o.points {
		o.points[i] = Point(i&^7 + (i+first)&7)
	}
	return o
}
