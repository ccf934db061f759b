package record

import (
	"strings"

	"morris/engine"
	"morris/internal/sanmill"
	"morris/internal/system/textio"
)

// ParseMove reads one move, or one step of a move, in any spelling that records
// use for lettered points, or "pass". It does not ask whether the move is legal.
func ParseMove(text string) (engine.Move, error) {
	if strings.EqualFold(text, "p") {
		return engine.Pass(), nil
	}
	text, err := respell(strings.TrimSpace(text), false)
	if err != nil {
		return engine.Move{}, err
	}
	if len(text) >= len("a7d7") && bareSlide.MatchString(text) {
		text = text[:2] + "-" + text[2:]
	}
	return engine.ParseMove(text)
}

var (
	bareSlide   = pattern(`^` + point + point)
	arrow       = pattern(`\s*->\s*`)
	spacedSlide = pattern(`\b(` + point + `) +- +(` + point + `)|\b(\d+) +- +(\d+)`) // but in "17 - a7", 17 counts the rows
	placePhrase = pattern(`\bplace\s+to\s+`)
	takePhrase  = pattern(`,?\s*\btake\s+([a-z]\d)`)
)

// respell turns the phrases of GoldToken, points such as (2,1), and the characters of
// word processors and East Asian keyboards into plain moves. Patterns are slow, so each is tried only where it could match.
func respell(text string, fromZero bool) (plain string, err error) {
	text = textio.ASCIISigns(text)
	if strings.Contains(text, ",") && strings.Contains(text, ")") {
		text, err = sanmill.NamePoints(text, fromZero)
	}
	if strings.Contains(text, "->") || strings.Contains(text, " - ") {
		text = spacedSlide.ReplaceAllString(arrow.ReplaceAllString(text, "-"), "$1$3-$2$4")
	}
	if lower := strings.ToLower(text); strings.Contains(lower, "place") || strings.Contains(lower, "take") {
		text = takePhrase.ReplaceAllString(placePhrase.ReplaceAllString(text, ""), "x$1")
	}
	return text, err
}
