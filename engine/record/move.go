package record

import (
	"errors"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"morris/engine"
)

// ParseMove reads one move, or one step of a move, in any spelling that records
// use for lettered points. It does not ask whether the move is legal.
func ParseMove(text string) (engine.Move, error) {
	if strings.EqualFold(text, "p") || strings.EqualFold(text, "pass") {
		return engine.Move{}, errors.New("a pass belongs to other rules: here a side that cannot move has lost")
	}
	text = strings.TrimSpace(respell(text))
	if len(text) >= len("a7d7") && unicode.IsDigit(rune(text[1])) && unicode.IsDigit(rune(text[3])) {
		if m, err := engine.ParseMove(text[:2] + "-" + text[2:]); err == nil {
			return m, nil
		}
	}
	return engine.ParseMove(text)
}

var (
	typography = strings.NewReplacer("‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-", "→", "-", "×", "x", "…", "...", "½", "1/2",
		"、", ",", "。", ".", "；", ",", "【", "(", "】", ")", "［", "(", "］", ")", "｛", "(", "｝", ")")

	// ringPoint is the obsolete "(ring,place)", and after a hyphen its capture.
	ringPoint = regexp.MustCompile(`-?\([1-3],[1-8]\)`)
	ringNames = strings.Fields("d5 e5 e4 e3 d3 c3 c4 c5  d6 f6 f4 f2 d2 b2 b4 b6  d7 g7 g4 g1 d1 a1 a4 a7")

	arrow       = regexp.MustCompile(`\s*->\s*`)
	spacedSlide = regexp.MustCompile(`(?i)\b([a-g][1-7]|\d+) +- +([a-g][1-7]|\d+)`)
	placePhrase = regexp.MustCompile(`(?i)\bplace\s+to\s+`)
	takePhrase  = regexp.MustCompile(`(?i),?\s*\btake\s+([a-z]\d)`)
)

// respell turns the phrases of GoldToken, the obsolete engine spelling, and the characters of
// word processors and East Asian keyboards into plain moves. Patterns are slow, so each is tried only where it could match.
func respell(text string) string {
	if strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII }) {
		text = width.Fold.String(typography.Replace(text))
	}
	if strings.Contains(text, ",") && strings.Contains(text, ")") {
		text = ringPoint.ReplaceAllStringFunc(text, func(point string) string {
			capture, numbers, _ := strings.Cut(point, "(")
			return strings.Repeat("x", len(capture)) + ringNames[8*(numbers[0]-'1')+numbers[2]-'1']
		})
	}
	if strings.Contains(text, "->") {
		text = arrow.ReplaceAllString(text, "-")
	}
	if strings.Contains(text, " - ") {
		text = spacedSlide.ReplaceAllStringFunc(text, closeUp)
	}
	if lower := strings.ToLower(text); strings.Contains(lower, "place") || strings.Contains(lower, "take") {
		text = takePhrase.ReplaceAllString(placePhrase.ReplaceAllString(text, ""), "x$1")
	}
	return text
}

// closeUp takes the blanks out of "c4 - c5" or "1 - 0", but not out of "17 - a7", where 17 counts the rows.
func closeUp(slide string) string {
	parts := strings.Fields(slide)
	if isNumeric(parts[0]) != isNumeric(parts[2]) {
		return slide
	}
	return strings.Join(parts, "")
}
