package malom

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"morris/engine"
	"morris/internal/system/textio"
)

// A secval is the file of sector values, without which no slot can be read. It has the number
// that means a win, and for each sector an offset that a reader adds to the slots' results.
type secval struct {
	win     int
	offsets map[engine.Sector]int
	graded  bool // some offset is not 0, as in Malom's own
}

// maxSecvalBytes is many times the size of Malom's largest.
const maxSecvalBytes = 1 << 20

// plainSecval returns the text in which every offset is 0. Malom's own offsets serve to grade draws, which Morris does not do.
func (g game) plainSecval() []byte {
	sectors := g.sectors()
	text := fmt.Appendf(nil, "virt_loss_val: %d\nvirt_win_val: %d\n%d\n", -g.win, g.win, len(sectors))
	for _, s := range sectors {
		text = fmt.Appendf(text, "%d %d %d %d  0\n", s.Mover, s.Opponent, s.MoverHand, s.OpponentHand)
	}
	return text
}

// readSecval refuses what Sanmill refuses, and any offset that would confuse a draw with a win or a loss.
func (g game) readSecval(in io.Reader) (secval, error) {
	text, err := io.ReadAll(io.LimitReader(textio.NewReader(in), maxSecvalBytes+1))
	words := strings.Fields(strings.ToLower(string(text)))
	switch {
	case err != nil:
		return secval{}, err
	case len(text) > maxSecvalBytes:
		return secval{}, errors.New("it is larger than 1 MiB")
	case len(words) < 5 || words[0] != "virt_loss_val:" || words[2] != "virt_win_val:":
		return secval{}, errors.New("it does not begin with virt_loss_val, virt_win_val and the number of sectors")
	}
	var numbers []int
	for _, word := range append([]string{words[1]}, words[3:]...) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return secval{}, fmt.Errorf("%.20q is no number", word)
		}
		numbers = append(numbers, n)
	}
	loss, count, lines := numbers[0], numbers[2], numbers[3:]
	v := secval{win: numbers[1], offsets: map[engine.Sector]int{}}
	if most := (1<<(g.lowBits-1) - 5) / 2; loss != -v.win || v.win < 1 || v.win > most {
		return secval{}, fmt.Errorf("%d and %d cannot stand for a loss and a win", loss, v.win)
	}
	for ; len(lines) >= 5; lines = lines[5:] {
		s, offset := engine.Sector{Mover: lines[0], Opponent: lines[1], MoverHand: lines[2], OpponentHand: lines[3]}, lines[4]
		if _, repeated := v.offsets[s]; repeated || offset <= loss || offset >= v.win {
			return secval{}, fmt.Errorf("sector %v is repeated, or its value is out of range", s)
		}
		v.offsets[s], v.graded = offset, v.graded || offset != 0
	}
	if len(lines) > 0 || len(v.offsets) != count {
		return secval{}, fmt.Errorf("it does not list the %d sectors that it announces", count)
	}
	return v, nil
}
