package record

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"morris/engine"
)

// ParseMove reads one move, or one step of a move, in any spelling that records
// use for lettered points. It does not ask whether the move is legal.
func ParseMove(text string) (engine.Move, error) {
	if strings.EqualFold(text, "p") || strings.EqualFold(text, "pass") {
		return engine.Move{}, errors.New("a pass belongs to other rules: here a side that cannot move has lost")
	}
	return engine.ParseMove(strings.TrimSpace(respell(text)))
}

var (
	typography = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "→", "-", "×", "x", "…", "...", "½", "1/2")

	// ringPoint is the obsolete "(ring,place)", and after a hyphen its capture.
	ringPoint = regexp.MustCompile(`-?\([1-3],[1-8]\)`)
	ringNames = strings.Fields("d5 e5 e4 e3 d3 c3 c4 c5  d6 f6 f4 f2 d2 b2 b4 b6  d7 g7 g4 g1 d1 a1 a4 a7")

	arrow       = regexp.MustCompile(`\s*->\s*`)
	spacedSlide = regexp.MustCompile(`(?i)\b([a-g][1-7]) +- +([a-g][1-7])`)
	placePhrase = regexp.MustCompile(`(?i)\bplace\s+to\s+`)
	takePhrase  = regexp.MustCompile(`(?i),?\s*\btake\s+([a-z]\d)`)
)

// respell turns the phrases of GoldToken, the obsolete engine spelling and the
// characters that word processors put in into plain moves.
func respell(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c > 'z' || strings.ContainsRune("(>lLkK", c) }) && !strings.Contains(text, " - ") {
		return text
	}
	text = ringPoint.ReplaceAllStringFunc(typography.Replace(text), func(point string) string {
		capture, numbers, _ := strings.Cut(point, "(")
		return strings.Repeat("x", len(capture)) + ringNames[8*(numbers[0]-'1')+numbers[2]-'1']
	})
	text = spacedSlide.ReplaceAllString(arrow.ReplaceAllString(text, "-"), "$1-$2")
	return takePhrase.ReplaceAllString(placePhrase.ReplaceAllString(text, ""), "x$1")
}

// isNumeric reports whether a word has the shape of a PlayOK move, such as "10-1x23".
func isNumeric(word string) bool {
	return strings.Trim(word, "0123456789-xX") == "" && strings.ContainsAny(word, "0123456789")
}

var digits = regexp.MustCompile(`\d+`)

// parseNumeric reads a move in which points are numbered in reading order.
func parseNumeric(word string) (engine.Move, error) {
	m, err := engine.ParseMove(digits.ReplaceAllStringFunc(word, func(number string) string {
		if n, err := strconv.Atoi(number); err == nil && n >= 1 && n <= engine.Points {
			return engine.ReadingOrder()[n-1].String()
		}
		return number
	}))
	if err != nil {
		return m, fmt.Errorf("%.30q is not a PlayOK move such as 5, 5-8 or 4x21: points are numbered from 1 to 24", word)
	}
	return m, nil
}
