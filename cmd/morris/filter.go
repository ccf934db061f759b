package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"morris/db"
	"morris/engine"
)

// A filter is the conditions of the find command.
type filter struct {
	result             db.Result // Unknown allows any
	byDistance         bool
	least, most        int
	pattern            pattern
	zugzwang, onlyMove bool
}

// A pattern is the points that must hold White's men, Black's men, and none.
type pattern [3]engine.Set

const emptyPoints = 2

func (f *filter) parse(result, plies, pattern string) (err error) {
	if result != "" {
		results := []db.Result{db.Win, db.Draw, db.Loss}
		i := slices.IndexFunc(results, func(r db.Result) bool { return strings.EqualFold(r.String(), result) })
		if i < 0 {
			return usagef("--result is %q: choose win, draw or loss", result)
		}
		f.result = results[i]
	}
	if f.byDistance = plies != ""; f.byDistance {
		if f.least, f.most, err = parseRange(plies); err != nil {
			return usagef("--plies is %q: give a number or a rising range, as in 21, 15-25 or 100-", plies)
		}
	}
	if f.pattern, err = parsePattern(pattern); err != nil {
		return usagef("--pattern: %w", err)
	}
	return nil
}

func parseRange(text string) (least, most int, err error) {
	from, to, isRange := strings.Cut(text, "-")
	if least, err = strconv.Atoi(from); err != nil || !isRange {
		return least, least, err
	}
	if to == "" {
		return least, math.MaxInt, nil
	}
	if most, err = strconv.Atoi(to); err == nil && most < least {
		err = errors.New("the range falls")
	}
	return least, most, err
}

func parsePattern(text string) (p pattern, err error) {
	words := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return strings.ContainsRune(" ,:=", c) })
	if len(words) == 1 && len(words[0]) == engine.Points && strings.Trim(words[0], "wb.?") == "" {
		for i, point := range engine.ReadingOrder() {
			if kind := strings.IndexByte("wb.", words[0][i]); kind >= 0 {
				p[kind] |= point.Set()
			}
		}
		return p, nil
	}
	kind := -1
	for _, word := range words {
		if named := slices.Index([]string{"white", "black", "empty"}, word); named >= 0 {
			kind = named
			continue
		}
		point, err := engine.ParsePoint(word)
		switch {
		case kind < 0:
			return p, errors.New(`give lists as in "white a7 d7 black b6 empty g7", or 24 of W, B, "." and "?"`)
		case err != nil:
			return p, err
		case (p[0] | p[1] | p[emptyPoints]).Has(point):
			return p, fmt.Errorf("%v is named twice", point)
		}
		p[kind] |= point.Set()
	}
	return p, nil
}

// find returns an image of the position that fits the pattern.
func (want pattern) find(p engine.Position) (engine.Position, bool) {
	for y := range engine.Symmetry(engine.Symmetries) {
		image := p
		image.Men = [2]engine.Set{y.Apply(p.Men[engine.White]), y.Apply(p.Men[engine.Black])}
		if want[engine.White]&^image.Men[engine.White]|want[engine.Black]&^image.Men[engine.Black]|want[emptyPoints]&^image.Empty() == 0 {
			return image, true
		}
	}
	return p, false
}

func (f *filter) allowsSector(s engine.Sector) bool {
	p := s.Position(1<<s.Mover-1, 1<<s.Opponent-1) // for its counts alone
	return (!f.zugzwang || !s.Placing()) &&
		p.Men[engine.White].Len() >= f.pattern[engine.White].Len() && p.Men[engine.Black].Len() >= f.pattern[engine.Black].Len()
}

func (f *filter) allowsValue(v db.Value) bool {
	return (f.result == db.Unknown || v.Result == f.result) &&
		(!f.byDistance || v.Distance != db.NoDistance && f.least <= v.Plies && v.Plies <= f.most) &&
		(!f.onlyMove || v.Result == db.Win) && (!f.zugzwang || v.Result != db.Win)
}

// match tests an entry, and returns its position turned to fit the pattern.
func (f *filter) match(d *db.DB, e db.Entry) (p engine.Position, matches bool, err error) {
	if !f.allowsValue(e.Value) {
		return p, false, nil
	}
	if p, matches = f.pattern.find(e.Position); matches && f.zugzwang {
		matches, err = isZugzwang(d, p, e.Value)
	}
	if matches && f.onlyMove {
		var moves []db.Move
		moves, err = d.Moves(p)
		matches = err == nil && (len(moves) == 1 || len(moves) > 1 && moves[1].Value.Result != db.Win)
	}
	return p, matches, err
}

func isZugzwang(d *db.DB, p engine.Position, v db.Value) (bool, error) {
	passed := p
	passed.Turn = p.Turn.Other()
	theirs, err := d.Probe(passed)
	return err == nil && theirs.Result.Opposite() > v.Result && d.Rules().Status(p) == engine.InPlay, err
}
