// Package threat finds the points on which a side could close a mill, for the
// whole board at once. They say more of a position's value than anything else
// that is as cheap, so searches are ordered by them. No file format depends on this package.
package threat

import "morris/engine"

// A Reach is how one side's men get to a point.
type Reach struct {
	sides  engine.Set // the middles of the rings' sides; the other points are corners
	spokes engine.Set
	roams  engine.Set // all points if the side places or flies, and otherwise none
}

// ReachOf returns the reach of a side with so many men on the board and in hand.
func ReachOf(rules engine.Rules, men, hand int) Reach {
	r := Reach{sides: engine.PlainBoard.Spokes(), spokes: rules.Board.Spokes()}
	if rules.Places(engine.Sector{Mover: men, MoverHand: hand}) || rules.Flies(1<<men-1) {
		r.roams = engine.AllPoints
	}
	return r
}

// Points returns the points, empty or not, on which a move would close a mill.
//
// The plain way is to list the moves and look at each. But a set that is turned by one
// place says of all points at once whether they have a man behind them. A point
// threatens if the other two of its line have men, and a third man can come from off that line.
func (r Reach) Points(men engine.Set) engine.Set {
	behind, ahead, beside := men.Clockwise(), men.Anticlockwise(), (men<<8|men>>8)&r.spokes|r.roams
	alongRings := behind&ahead&beside&r.sides | (behind&behind.Clockwise()&(ahead|beside)|ahead&ahead.Anticlockwise()&(behind|beside))&^r.sides
	acrossRings := (men<<8 | men>>16) & (men<<16 | men>>8) & r.spokes & (behind | ahead | r.roams)
	return alongRings | acrossRings
}
