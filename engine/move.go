package engine

import (
	"fmt"
	"strings"
)

// A Move is a placement or a shift with its captures, or one step of that: either part alone. With neither it is a [Pass].
type Move struct {
	From  Point // NoPoint for a placement or a lone capture
	To    Point // NoPoint for a lone capture
	Takes Set
}

// Pass returns the only move of a side that is blocked, under rules that let it play on.
func Pass() Move { return Move{From: NoPoint, To: NoPoint} }

const passWord = "pass"

// String writes the move as in "d6", "d6-d5", "b6xf2", "a7xb6xd6", "xf2" or "pass".
func (m Move) String() string {
	if m == Pass() {
		return passWord
	}
	text := ""
	if m.From != NoPoint {
		text = m.From.String() + "-"
	}
	if m.To != NoPoint {
		text += m.To.String()
	}
	if m.Takes != 0 {
		text += "x" + strings.ReplaceAll(m.Takes.String(), " ", "x")
	}
	return text
}

// ParseMove reads what [Move.String] writes, in either case, and the books'
// spellings "d2-b2/xa4" and "d2-b2-/xa4". It does not ask whether the move is legal.
func ParseMove(text string) (Move, error) {
	if strings.EqualFold(text, passWord) {
		return Pass(), nil
	}
	plain := strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), "-/x", "x"), "/x", "x")
	landing, captures, hasCaptures := strings.Cut(plain, "x")
	m := Move{From: NoPoint, To: NoPoint}
	var err error
	if from, to, slides := strings.Cut(landing, "-"); slides {
		if m.From, err = ParsePoint(from); err == nil {
			m.To, err = ParsePoint(to)
		}
	} else if landing != "" || !hasCaptures {
		m.To, err = ParsePoint(landing)
	}
	if err == nil && hasCaptures {
		m.Takes, err = parsePoints(strings.Split(captures, "x"))
	}
	if err != nil {
		return Move{}, fmt.Errorf("%.30q is not a move such as d6, d6-d5 or b6xf2: %w", text, err)
	}
	return m, nil
}

func parsePoints(names []string) (Set, error) {
	var points Set
	for _, name := range names {
		p, err := ParsePoint(name)
		if err != nil {
			return 0, err
		}
		if points.Has(p) {
			return 0, fmt.Errorf("%v is named twice", p)
		}
		points |= p.Set()
	}
	return points, nil
}
