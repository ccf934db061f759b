package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"morris/db"
	"morris/db/search"
	"morris/engine"
)

// choose returns the choice that a flag names, in either case.
func choose[T fmt.Stringer](flag, name string, choices ...T) (T, error) {
	var names []string
	for _, choice := range choices {
		if names = append(names, choice.String()); strings.EqualFold(choice.String(), name) {
			return choice, nil
		}
	}
	last := len(names) - 1
	return choices[0], usagef("--%s is %q: choose %s or %s", flag, name, strings.Join(names[:last], ", "), names[last])
}

// parseQuery reads those of find's conditions that are given as text.
func (f *findFlags) parseQuery() (err error) {
	if f.result != "" {
		if f.query.Result, err = choose("result", f.result, db.Win, db.Draw, db.Loss); err != nil {
			return err
		}
	}
	if f.plies != "" {
		least, most, err := parseRange(f.plies)
		if f.query.Plies = (&search.Range{Least: least, Most: most}); err != nil || most < least {
			return usagef("--plies is %q: give a number or a rising range, as in 21, 15-25 or 100-", f.plies)
		}
	}
	points, err := parsePattern(f.pattern)
	if f.query.White, f.query.Black, f.query.Empty = points[0], points[1], points[2]; err != nil {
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
	most, err = strconv.Atoi(to)
	return least, most, err
}

// parsePattern returns the points that must hold White's men, Black's men, and none.
func parsePattern(text string) (p [3]engine.Set, err error) {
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
		case (p[0] | p[1] | p[2]).Has(point):
			return p, fmt.Errorf("%v is named twice", point)
		}
		p[kind] |= point.Set()
	}
	return p, nil
}
