package sanmill

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// Sanmill's desktop program and NineChess, from which it grew, save a header and then a step on each line. Both
// write a point as (ring,place), from the inside and clockwise from the top middle, but today's NineChess counts from 0.
var (
	// HeaderLine matches "r3s100t10" or "r1 s100 t00": the rules, and the limits of moves and of time.
	HeaderLine = regexp.MustCompile(`(?i)^(?:(?:r(\d+)|[st]\d+)\s*)+$`)
	ringPoint  = regexp.MustCompile(`(-?)\(\s*(\d+)\s*,\s*(\d+)\s*\)`)
	ringNames  = strings.Fields("d5 e5 e4 e3 d3 c3 c4 c5  d6 f6 f4 f2 d2 b2 b4 b6  d7 g7 g4 g1 d1 a1 a4 a7")
)

const noFlying = "standard+no-flying"

// These name the games by their numbers in a header.
var (
	nineChessGames    = map[string]string{"0": noFlying, "1": "twelve men, with barred points", "2": "a mill of the same men takes only once", "3": nineMen}
	oldNineChessGames = map[string]string{"1": noFlying, "4": nineMen}
	desktopGames      = map[string]string{"1": nineMen, "2": twelveMen, "3": "Dooz", "4": "Morabaraba", "5": "Russian Mill", "6": "Lasker Morris", "7": noFlying}
)

// ParseHeader says which program wrote a [HeaderLine], and names its game. Only the old NineChess has a clock after each step.
func ParseHeader(line string, clock bool) (program, game string, fromZero bool) {
	switch rule := HeaderLine.FindStringSubmatch(line)[1]; {
	case !strings.ContainsAny(line, " \t"):
		return "NineChess", cmp.Or(nineChessGames[cmp.Or(rule, "2")], "r"+rule), true
	case clock:
		return "the old NineChess", cmp.Or(oldNineChessGames[rule], "r"+rule), false
	default:
		return "Sanmill's desktop program", cmp.Or(desktopGames[rule], "r"+rule), false
	}
}

// NamePoints puts names for the points such as (2,1) in a text, and an x for the hyphen of a capture.
func NamePoints(text string, fromZero bool) (named string, err error) {
	first := map[bool]byte{true: '0', false: '1'}[fromZero]
	named = ringPoint.ReplaceAllStringFunc(text, func(point string) string {
		parts := ringPoint.FindStringSubmatch(point)
		ring, place := parts[2][0]-first, parts[3][0]-first
		if len(parts[2]+parts[3]) > 2 || ring >= 3 || place >= 8 {
			err = fmt.Errorf(`%.30q is no point: rings count from 1 to 3 and places from 1 to 8, or both from 0 below a header of NineChess, such as "r3" for Nine Men's Morris`, point)
			return ""
		}
		return strings.Repeat("x", len(parts[1])) + ringNames[8*ring+place]
	})
	return named, err
}
