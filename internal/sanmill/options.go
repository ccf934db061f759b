// Package sanmill knows how the program Sanmill chooses its rules: by options, which its match runner
// sends to an engine and its bug reports list, by the names of its games, and by the header of a saved one.
package sanmill

import (
	"fmt"
	"strconv"
	"strings"

	"morris/engine"
)

// An Option is a setting that changes the game.
type Option struct {
	Name string
	// Value is the bool or the int that gives our rules.
	Value any
	// Moot says that the rules leave it nothing to decide, so that any value gives the same game.
	Moot bool
}

// Options returns every such setting, as it is in the game with so many men a side.
// Sanmill has no setting for a handicap, so for such a game give the larger side's men.
func Options(rules engine.Rules, men int) []Option {
	neverFull := 2*men < engine.Points
	options := []Option{
		{"PiecesCount", men, false},
		{"PiecesAtLeastCount", engine.MinMen, false},
		{"MillFormationActionInPlacingPhase", 0, false},
		{"StopPlacingWhenTwoEmptySquares", false, neverFull},
		// Older versions have these in place of StalemateAction and BoardFullAction.
		{"IsLoseButNotChangeSideWhenNoWay", rules.IfBlocked() != engine.Passes, false},
		{"IsWhiteLoseButNotDrawWhenBoardFull", rules.IfFull() == engine.Loses, neverFull},
	}
	for _, s := range engine.Switches() {
		if s.SanmillOption != "" {
			options = append(options, Option{s.SanmillOption, s.In(rules).SanmillValue, !s.Matters(rules, men)})
		}
	}
	for _, name := range strings.Fields(`IsDefenderMoveFirst HasBannedLocations
		MayOnlyRemoveUnplacedPieceInPlacingPhase RestrictRepeatedMillsFormation OneTimeUseMill
		CustodianCaptureEnabled InterventionCaptureEnabled LeapCaptureEnabled`) {
		options = append(options, Option{name, false, false})
	}
	return options
}

// Names reports whether a text names an option. As in Sanmill, capitals and blanks do not count.
func Names(text, option string) bool {
	text = strings.ReplaceAll(text, " ", "")
	return strings.EqualFold(text, option) || option == "PiecesCount" && strings.EqualFold(text, "PieceCount")
}

// Allows reports whether a value, as Sanmill writes it, gives our rules.
func (o Option) Allows(value string) bool {
	n, notNumber := strconv.Atoi(value)
	on, notSwitch := ParseSwitch(value)
	return o.Moot || notNumber == nil && o.Value == n || notSwitch == nil && o.Value == on
}

// ParseSwitch reads any of Sanmill's words for true and false.
func ParseSwitch(value string) (bool, error) {
	switch strings.ToLower(value) {
	case "true", "1", "yes", "on":
		return true, nil
	case "false", "0", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("the value is %.30q: give true or false", value)
}
