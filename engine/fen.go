package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// fenPoint returns the point of a FEN's i-th symbol: the inner ring comes first,
// and each ring starts at its top middle.
func fenPoint(i int) Point { return Point(16 - i&^7 + (i+1)&7) }

// FEN writes the position as Sanmill does. A position does not know its move
// number, so the FEN has the lowest that fits the hands.
func (r Rules) FEN(p Position) string {
	phase, action := 'm', 's'
	if p.Sector().Placing() || p.Owed > 0 && p.placing() {
		phase, action = 'p', 'p'
	}
	plies := r.fewestPlies(p)
	var owed [2]uint8
	if p.Owed > 0 {
		action, owed[p.Turn&1] = 'r', p.Owed
		plies--
	} else if r.Status(p) != InPlay {
		phase, action = 'o', '?'
	}
	return fmt.Sprintf("%s %c %c %c %d %d %d %d %d %d -1 -1 -1 -1 0 %d %d ids:nodes",
		p.rings("O@*", fenPoint), p.Turn.letter(), phase, action,
		p.Men[White].Len(), p.Hand[White], p.Men[Black].Len(), p.Hand[Black],
		owed[White], owed[Black], p.Counter, plies/2+1)
}

// placing reports whether either side has men in hand.
func (p Position) placing() bool { return p.Hand != [2]uint8{} }

// fewestPlies returns the fewest placements and slides that lead to p's hands and side to move.
func (r Rules) fewestPlies(p Position) int {
	men := max(r.Men(), p.Total(White), p.Total(Black))
	white, black := men-int(p.Hand[White]), men-int(p.Hand[Black]) // placed, each in a move of its own
	if whiteMovesNext := (p.Turn == White) == (p.Owed == 0); whiteMovesNext {
		return 2 * max(white, black)
	}
	return 2*max(white-1, black) + 1
}

// rings writes the board as three groups of eight, given the symbols for White, Black and no man.
func (p Position) rings(symbols string, pointAt func(int) Point) string {
	var text []byte
	for i := range Points {
		if i > 0 && i%8 == 0 {
			text = append(text, '/')
		}
		text = append(text, symbols[strings.IndexByte("WB.", p.symbol(pointAt(i)))])
	}
	return string(text)
}

// parseRings reads what [Position.rings] writes.
func parseRings(word, symbols string, pointAt func(int) Point) (men [2]Set, err error) {
	rings := strings.Split(word, "/")
	if len(rings) != 3 || slices.ContainsFunc(rings, func(ring string) bool { return len(ring) != 8 }) {
		return men, fmt.Errorf(`the board %.40q is not three groups of 8 points joined by "/"`, word)
	}
	for i, symbol := range strings.Join(rings, "") {
		switch c := strings.IndexRune(symbols, symbol); {
		case c >= 0 && c <= int(Black):
			men[c] |= pointAt(i).Set()
		case c < 0 && strings.ContainsRune("Xwb", symbol):
			return men, fmt.Errorf("the board has %q on %v, a marked point, which belongs to other rules", symbol, pointAt(i))
		case c < 0:
			return men, fmt.Errorf("the board has %q on %v: use %c for White, %c for Black and %c for no man", symbol, pointAt(i), symbols[0], symbols[1], symbols[2])
		}
	}
	return men, nil
}

// parseFEN reads each of Sanmill's dialects. They differ in what lies between
// the counts of men and the last two numbers.
func parseFEN(text string) (p Position, err error) {
	fields, err := fenFields(text)
	if err != nil {
		return p, err
	}
	if p.Men, err = parseRings(strings.ToUpper(fields[0]), "O@*", fenPoint); err != nil {
		return p, err
	}
	phase, action := fields[2], fields[3]
	if len(phase) != 1 || len(action) != 1 || !strings.Contains("pmorn", phase) || !strings.Contains("psr?", action) {
		return p, fmt.Errorf("the FEN's phase and action are %.10q and %.10q: the phase is p, m or o, and the action p, s, r or ?", phase, action)
	}
	if err := cmp.Or(p.parseTurn(fields[1]), p.checkCounts(fields[4], fields[6]), p.parseHands(fields[5], fields[7]), p.parseCounter(fields[len(fields)-2])); err != nil {
		return p, err
	}
	if phase == "o" {
		// A finished game may leave the move with the winner, who took the last man.
		if p.Total(p.Turn.Other()) < MinMen {
			p.Turn = p.Turn.Other()
		}
		return p, nil
	}
	return p, p.parseFENOwed(fields[8:min(10, len(fields)-2)], action == "r")
}

// fenFields returns the fields of a FEN in lower case, less its extensions.
func fenFields(text string) ([]string, error) {
	fields := strings.Fields(strings.ToLower(strings.ReplaceAll(text, "_", " ")))
	if i := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, ":") }); i >= 0 {
		for _, extension := range fields[i:] {
			if key, value, _ := strings.Cut(extension, ":"); len(key) == 1 && strings.Contains("cilps", key) {
				return nil, fmt.Errorf("the FEN's extension %.30q belongs to other rules", extension)
			} else if startsValue.MatchString(key) && !strings.Contains(text, "\n") {
				break
			} else if value == "" {
				return nil, fmt.Errorf("%.30q follows the FEN, where only extensions such as ids:nodes may", extension)
			}
		}
		fields = fields[:i]
	}
	const full = 17
	if n := len(fields); n != 11 && n != 12 && n < full {
		return nil, fmt.Errorf("the FEN has %d fields, where Sanmill writes 17, or 11 or 12 in early versions: give all of it", n)
	}
	if len(fields) > full {
		return nil, fmt.Errorf("%.30q follows the FEN's 17 fields, where only extensions such as ids:nodes may", strings.Join(fields[full:], " "))
	}
	for i, field := range fields[4:] {
		if _, err := strconv.ParseUint(strings.TrimPrefix(field, "-"), 10, 64); err != nil {
			return nil, fmt.Errorf("field %d of the FEN is %.30q: it must be a number", i+5, field)
		}
	}
	return fields, nil
}

// checkCounts compares the counts of men on the board with the board, since other programs do not.
func (p Position) checkCounts(counts ...string) error {
	for c, count := range counts {
		if n, err := strconv.Atoi(count); err != nil || n != p.Men[c].Len() {
			return fmt.Errorf("the count of %v's men on the board is %.20q, but the board shows %d", Color(c), count, p.Men[c].Len())
		}
	}
	return nil
}

// parseFENOwed reads the captures that each side owes, or in the shortest dialect the mover's alone.
func (p *Position) parseFENOwed(fields []string, removing bool) error {
	if len(fields) == 2 && fields[p.Turn.Other()] != "0" {
		return errors.New("the FEN has a capture owed by the side that is not to move, which belongs to other rules")
	}
	field := fields[int(p.Turn)%len(fields)]
	owed, err := strconv.ParseUint(field, 10, 8)
	if err != nil {
		return fmt.Errorf("the FEN's count of captures owed is %s, which belongs to other rules", field)
	}
	if p.Owed = uint8(owed); removing {
		p.Owed = max(p.Owed, 1)
	}
	return nil
}
