package answer

import (
	"fmt"

	"morris/engine"
)

// Doubts warns of a start that is legal, but is more often a typing error, unless the game that was asked for is like it.
func Doubts(rules engine.Rules, asked, start engine.Position) (warnings []string) {
	if rules.Handicap(start) && !rules.Handicap(asked) {
		warnings = append(warnings, "the hands fit no even game, so this is taken for a handicap game. If it is none, check the hands and the side to move")
	}
	if rules.Surplus(start) && !rules.Surplus(asked) {
		warnings = append(warnings, fmt.Sprintf("a side has more than the %d men of these rules, so this is taken for a larger game. If it is none, check the men and the rules", rules.Men()))
	}
	return warnings
}

// Hands names the game from an empty board, in words and as a flag.
func Hands(start engine.Position) (words, flag string) {
	white, black := start.Hand[engine.White], start.Hand[engine.Black]
	if white == black {
		return fmt.Sprintf("with %d men a side", white), fmt.Sprint("--men ", white)
	}
	return fmt.Sprintf("with %d men for White and %d for Black", white, black), fmt.Sprintf("--hands %d,%d", white, black)
}
