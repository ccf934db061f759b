package main

import (
	"fmt"

	"morris/engine"
	"morris/engine/record"
)

// This file has what the commands say about the hands with which a game starts.

const handicapWarning = "the hands fit no even game, so this is taken for a handicap game. If it is none, check the hands and the side to move"

// unaskedHandicap reports whether a game starts from uneven hands although the flags name an even game. The usual cause is a typing error.
func unaskedHandicap(asked record.Options, start engine.Position) bool {
	return asked.Rules.Handicap(start) && !asked.Rules.Handicap(asked.Start)
}

// goalFlag returns the flag, with a blank before it, that names the game from a position. The whole game needs none.
func goalFlag(rules engine.Rules, start engine.Position) string {
	switch white, black := start.Hand[engine.White], start.Hand[engine.Black]; {
	case start == rules.Start():
		return ""
	case start != engine.Position{Hand: start.Hand}:
		return " --position " + shellQuote(start.String())
	case white == black:
		return fmt.Sprintf(" --men %d", white)
	default:
		return fmt.Sprintf(" --hands %d,%d", white, black)
	}
}
