package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"morris/engine"
)

// SetPlies reads a distance as "morris find --plies" does: "21", "15-25" or "100-".
func (q *Query) SetPlies(text string) error {
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	least, badLeast := strconv.Atoi(from)
	most, badMost := strconv.Atoi(cmp.Or(to, strconv.Itoa(math.MaxInt)))
	if q.Plies = (&Range{least, most}); badLeast != nil || badMost != nil || most < least {
		return errors.New("give a number or a rising range, as in 21, 15-25 or 100-")
	}
	return nil
}

// SetPattern reads the points as "morris find --pattern" does: lists such as
// "white a7 d7 black b6 empty g7", or the 24 points row by row, as W, B, "." or "?" for any.
func (q *Query) SetPattern(text string) error {
	q.White, q.Black, q.Empty = 0, 0, 0
	words := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return strings.ContainsRune(" ,:=", c) })
	if len(words) == 1 && len(words[0]) == engine.Points && strings.Trim(words[0], "wb.?") == "" {
		sets := map[byte]*engine.Set{'w': &q.White, 'b': &q.Black, '.': &q.Empty, '?': new(engine.Set)}
		for i, point := range engine.ReadingOrder() {
			*sets[words[0][i]] |= point.Set()
		}
		return nil
	}
	var set *engine.Set
	for _, word := range words {
		switch point, err := engine.ParsePoint(word); {
		case word == "white" || word == "black" || word == "empty":
			set = map[string]*engine.Set{"white": &q.White, "black": &q.Black, "empty": &q.Empty}[word]
		case set == nil:
			return errors.New(`give lists as in "white a7 d7 black b6 empty g7", or 24 of W, B, "." and "?"`)
		case err != nil:
			return err
		case (q.White | q.Black | q.Empty).Has(point):
			return fmt.Errorf("%v is named twice", point)
		default:
			*set |= point.Set()
		}
	}
	return nil
}
