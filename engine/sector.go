package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// A Sector is the set of positions with the same numbers of men. Colours do not
// matter to it. Play never returns to a sector that a placement or a capture has left.
type Sector struct {
	Mover, Opponent         int // men on the board
	MoverHand, OpponentHand int // men in hand
}

// Sector returns the sector of a position in which no capture is owed.
func (p Position) Sector() Sector {
	mover, opponent := p.Turn&1, p.Turn.Other()
	return Sector{p.Men[mover].Len(), p.Men[opponent].Len(), int(p.Hand[mover]), int(p.Hand[opponent])}
}

// Position returns the sector's position with these men on the board. Black is to
// move if the mover holds more men than the opponent, as in an even game, and else White.
func (s Sector) Position(mover, opponent Set) Position {
	if s.MoverHand <= s.OpponentHand {
		return Position{Men: [2]Set{mover, opponent}, Hand: [2]uint8{uint8(s.MoverHand), uint8(s.OpponentHand)}}
	}
	return Position{Men: [2]Set{opponent, mover}, Hand: [2]uint8{uint8(s.OpponentHand), uint8(s.MoverHand)}, Turn: Black}
}

// Placing reports whether the mover has men in hand. [Rules.Places] and [Rules.Shifts] say what it may do.
func (s Sector) Placing() bool { return s.MoverHand > 0 }

// Over reports whether the counts alone end the game: the mover has too few men, or the board is full.
func (s Sector) Over() bool { return s.Mover+s.MoverHand < MinMen || s.Mover+s.Opponent == Points }

// LostIn reports whether the mover has lost in a sector that is over. Otherwise the game is drawn there.
func (r Rules) LostIn(s Sector) bool { return s.Mover+s.MoverHand < MinMen || r.IfFull() == Loses }

// After returns the sector to which a move leads that takes so many men: a placement
// if the mover has men in hand, and else a shift. [Rules.Edges] lists the moves that given rules allow.
func (s Sector) After(taken int) Sector {
	placed := min(s.MoverHand, 1)
	return Sector{s.Opponent - taken, s.Mover + placed, s.OpponentHand, s.MoverHand - placed}
}

// MostTaken returns the most men that one move from the sector can take.
func (r Rules) MostTaken(s Sector) int {
	return max(0, r.mostTakenByPlacing(s), r.mostTakenByShifting(s))
}

// mostTakenByPlacing and mostTakenByShifting return -1 if the mover has no such move.
// It takes three men to make a mill, and two more for a second through the same point.
func (r Rules) mostTakenByPlacing(s Sector) int {
	if !r.Places(s) {
		return -1
	}
	return min(s.Mover/2, r.MostCaptures(), s.Opponent)
}

func (r Rules) mostTakenByShifting(s Sector) int {
	switch {
	case !r.Shifts(s):
		return -1
	case r.FliesIn(s):
		return min((s.Mover-1)/2, r.MostCaptures(), s.Opponent)
	}
	return min((s.Mover-1)/2, 1, s.Opponent) // a slide cannot close two mills, as it leaves one of the two lines
}

// CheckSector reports why the rules allow no position of a sector.
func (Rules) CheckSector(s Sector) error {
	switch {
	case min(s.Mover, s.Opponent, s.MoverHand, s.OpponentHand) < 0,
		max(s.Mover, s.Opponent, s.MoverHand, s.OpponentHand, s.Mover+s.MoverHand, s.Opponent+s.OpponentHand) > MaxMen:
		return fmt.Errorf("there is no sector %v: a side has at most %d men on the board and in hand", s, MaxMen)
	case s.Opponent+s.OpponentHand < MinMen:
		return fmt.Errorf("there is no sector %v: the opponent has fewer than three men", s)
	}
	return nil
}

// String writes the four counts in the order of the fields, as in "5-4-2-2".
func (s Sector) String() string {
	return fmt.Sprintf("%d-%d-%d-%d", s.Mover, s.Opponent, s.MoverHand, s.OpponentHand)
}

// ParseSector reads what [Sector.String] writes. Commas or blanks may stand for
// the hyphens, and empty hands may be left out.
func ParseSector(text string) (Sector, error) {
	fields := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune("-, ", c) })
	var counts [4]int
	ok := (len(fields) == 2 || len(fields) == 4) && !strings.HasPrefix(text, "-")
	for i := 0; ok && i < len(fields); i++ {
		n, err := strconv.Atoi(fields[i])
		counts[i], ok = n, err == nil && n <= MaxMen
	}
	if !ok {
		return Sector{}, fmt.Errorf("%.40q is not a sector: give the men on the board and then in hand, the mover's first, as in 5-4-2-2", text)
	}
	return Sector{counts[0], counts[1], counts[2], counts[3]}, nil
}
