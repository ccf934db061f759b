package record

import (
	"fmt"
	"strings"
	"unicode"

	"morris/engine"
)

// sanmillVariants are Sanmill's names for the rules that it shares with the
// engine. They say nothing of a draw limit, which is a setting of its own there.
var sanmillVariants = []struct {
	name, id string
	rules    engine.Rules
}{
	{"Nine Men's Morris", "standard_9mm", engine.Rules{}},
	{"Morabaraba", "morabaraba", engine.Rules{Board: engine.DiagonalBoard}},
}

// variantName returns the Variant tag for the rules.
func variantName(rules engine.Rules) string {
	for _, v := range sanmillVariants {
		if v.rules == rules {
			return v.name
		}
	}
	return rules.String()
}

// checkVariant refuses a Variant tag that names other rules.
func checkVariant(rules engine.Rules, name string) error {
	key := bareName(name)
	if named, err := engine.ParseRules(name); err == nil && named == rules || key == "custom" || key == "" {
		return nil
	}
	unlimited := rules
	unlimited.DrawLimit = 0
	for _, v := range sanmillVariants {
		if v.rules == unlimited && (key == bareName(v.name) || key == bareName(v.id)) {
			return nil
		}
	}
	return fmt.Errorf(`the record's rules are %.60q, but the database's are %v: use a database for its rules, or change the Variant tag to "Custom"`, name, rules)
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
