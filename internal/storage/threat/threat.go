// Package threat finds the points on which a side could close a mill, for the
// whole board at once. They say more of a position's value than anything else
// that is as cheap, so packs are coded by them and searches are ordered by them.
package threat

import "morris/engine"

const sides, corners engine.Set = 0xAAAAAA, 0x555555

// A Reach is how one side's men get to a point.
type Reach struct {
	spokes engine.Set
	roams  engine.Set // all points if the side places or flies, and otherwise none
}

// ReachOf returns the reach of a side with so many men on the board and in hand.
func ReachOf(rules engine.Rules, men, hand int) Reach {
	r := Reach{spokes: rules.Board.Spokes()}
	if hand > 0 || men == engine.MinMen && !rules.NoFlying {
		r.roams = engine.AllPoints
	}
	return r
}

// Along returns the points, empty or not, on which a move would close a mill along a ring.
func (r Reach) Along(men engine.Set) engine.Set {
	behind, ahead, beside := clockwise(men), anticlockwise(men), (men<<8|men>>8)&r.spokes|r.roams
	return behind&ahead&beside&sides | (behind&clockwise(behind)&(ahead|beside)|ahead&anticlockwise(ahead)&(behind|beside))&corners
}

// Across is [Reach.Along] for the mills that join the rings.
func (r Reach) Across(men engine.Set) engine.Set {
	return (men<<8 | men>>16) & (men<<16 | men>>8) & r.spokes & (clockwise(men) | anticlockwise(men) | r.roams)
}

// Slides counts the ways to slide a man to an empty point.
func (r Reach) Slides(men, empty engine.Set) int {
	across := empty & r.spokes
	return (clockwise(men) & empty).Len() + (anticlockwise(men) & empty).Len() + (men << 8 & across).Len() + (men >> 8 & across).Len()
}

func clockwise(points engine.Set) engine.Set     { return points<<1&0xFEFEFE | points>>7&0x010101 }
func anticlockwise(points engine.Set) engine.Set { return points>>1&0x7F7F7F | points<<7&0x808080 }
