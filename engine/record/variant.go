package record

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"morris/engine"
)

// sanmillVariants are Sanmill's names for the rules that it shares with the
// engine, the one to write first. They say nothing of a draw limit, which is a setting of its own there.
var sanmillVariants = map[engine.Rules][]string{
	{}:                            {"Nine Men's Morris", "standard_9mm"},
	{Board: engine.DiagonalBoard}: {"Morabaraba"},
}

// variantName returns the Variant tag for the rules.
func variantName(rules engine.Rules) string {
	if names, ok := sanmillVariants[rules]; ok {
		return names[0]
	}
	return rules.String()
}

// checkVariant refuses a Variant tag that names other rules.
func checkVariant(rules engine.Rules, name string) error {
	key, unlimited := bareName(name), rules
	unlimited.DrawLimit = 0
	if named, err := engine.ParseRules(name); err == nil && named == rules || key == "custom" || key == "" ||
		slices.ContainsFunc(sanmillVariants[unlimited], func(known string) bool { return bareName(known) == key }) {
		return nil
	}
	return fmt.Errorf(`the record is of %w: %.60q, but the database's are %v. Use a database for its rules, or change the Variant tag to "Custom"`, ErrOtherRules, name, rules)
}

// bareName keeps only letters and digits, in lower case.
func bareName(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, name)
}
