package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The fields of the line that Malom copies to the clipboard, after one for each point.
const (
	malomSide    = Points
	malomPlaced  = Points + 4 // White's men, and then Black's
	malomOnBoard = Points + 6 // likewise
	malomOwed    = Points + 8
	malomCounter = Points + 10 // early versions end before it
)

func (r Rules) parseMalom(text string) (p Position, err error) {
	fields := strings.Split(strings.ToLower(strings.Join(strings.Fields(text), "")), ",")
	n := len(fields)
	if last := fields[n-1]; (last != "malom2" || n != 38) && (last != "malom" || n < 34 || n > 36) {
		return p, fmt.Errorf(`the line from Malom has %d fields and ends in %.20q: give one line of 38 that ends in "malom2", or of 34 to 36 that ends in "malom"`, n, last)
	}
	colors := []string{White: "0", Black: "1"}
	for i, point := range ringOrder(7).Points() {
		if c := slices.Index(colors, fields[i]); c >= 0 {
			p.Men[c] |= point.Set()
		} else if fields[i] != "-1" {
			return p, fmt.Errorf("the line from Malom has %.20q on %v: it must be -1, 0 or 1", fields[i], point)
		}
	}
	side, owed := slices.Index(colors, fields[malomSide]), slices.Index([]string{"false", "true"}, fields[malomOwed])
	if side < 0 || owed < 0 {
		return p, fmt.Errorf("the line from Malom has %.20q for the side to move and %.20q for a capture owed: they must be 0 or 1, and True or False", fields[malomSide], fields[malomOwed])
	}
	p.Turn, p.Owed = Color(side), uint8(owed)
	if n > malomCounter+1 {
		err = p.parseCounter(fields[malomCounter])
	}
	return p, cmp.Or(err, p.checkCounts(fields[malomOnBoard], fields[malomOnBoard+1]), r.parsePlaced(&p, fields[malomPlaced], fields[malomPlaced+1]))
}

// parsePlaced finds the hands from the men that White and Black have placed.
func (r Rules) parsePlaced(p *Position, counts ...string) error {
	for c, count := range counts {
		n, err := strconv.Atoi(count)
		if err != nil || n < 0 || n > r.Men() {
			return fmt.Errorf("%v has placed %.20q men, but a side has %d under the %v rules", Color(c), count, r.Men(), r)
		}
		p.Hand[c] = uint8(r.Men() - n)
	}
	return nil
}
