package record

import (
	"regexp"
	"slices"
	"strings"
)

// mistyped matches a word that was probably meant as a move.
var mistyped = regexp.MustCompile(`(?i)^(x?[a-z]{1,2}\d+([-x/].*)?|p|pass)$`)

// dropTitle returns nothing for a line that is no part of the moves, such as a
// title or a date, and drops a label such as "Moves:" from the front of any other.
// A line with a lettered move in it always stays, so that none is lost in silence.
func (b *builder) dropTitle(line []token) []token {
	has := func(kinds ...kind) bool {
		return slices.ContainsFunc(line, func(t token) bool { return slices.Contains(kinds, t.kind) })
	}
	label := 0
	for i := 0; i < len(line) && (line[i].kind == wordToken || line[i].kind == numericToken && line[0].kind == wordToken); i++ {
		if strings.HasSuffix(line[i].text, ":") {
			label = i + 1
		}
	}
	rest := line[label:]
	if len(rest) == 0 {
		return nil
	}
	// The first word may follow the number of its row.
	word := rest[max(0, slices.IndexFunc(rest, func(t token) bool { return t.kind != numericToken }))]
	var keep bool
	switch {
	case has(moveToken, tagToken, faultToken), word.kind == wordToken && mistyped.MatchString(word.text):
		keep = true
	case rest[0].kind == numberToken:
		keep = len(rest) == 1 || rest[1].kind != numberToken // as in 25.12.2026
	case b.numeric && !b.lettered:
		keep = line[0].kind != wordToken || has(numberToken)
	default:
		// Outside a game a bare number is a date or the like, and inside one it counts the rows.
		keep = !has(wordToken) && (b.inMoves || !has(numericToken))
	}
	if !keep {
		return nil
	}
	return rest
}
