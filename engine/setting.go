package engine

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// A Switch is one of the ways in which rule sets differ.
type Switch struct {
	// Name is that of its flag, and Argument that of the flag's argument. A switch that is only on or off has none.
	Name, Argument string
	// Help explains the flag. A switch without it has no flag, and comes only with a [Preset].
	Help string
	// Topic is the part of the game that it changes: "mill", "protection", "slide", "fly" or "end".
	Topic string
	// SanmillOption is the option by which the program Sanmill sets it, if there is one.
	SanmillOption string

	field
	settings []Setting
	firstBit int    // of the field in [Rules.Code]
	inName   string // its word in the name of a rule set, if that is not Name
	// usual gives the setting that a zero in the field stands for, where it stands for another.
	usual func(Rules) int
	// matters is for a switch that some games leave nothing to decide.
	matters func(r Rules, men int) bool
}

// A Setting is one of the choices that a switch offers.
type Setting struct {
	stored int // in the field
	// Value is a bool, a number or a word. Printed, it is the flag's argument.
	Value any
	// SanmillValue is the bool or the number that Sanmill's option then has.
	SanmillValue any
	// Sentence states the rule. It is empty where the rule goes without saying.
	Sentence string
}

// A field reads and writes one of those of [Rules], as a number.
type field struct {
	load  func(Rules) int
	store func(*Rules, int)
}

func number[T ~int | ~uint8](of func(*Rules) *T) field {
	return field{func(r Rules) int { return int(*of(&r)) }, func(r *Rules, n int) { *of(r) = T(n) }}
}

func boolean(of func(*Rules) *bool) field {
	return field{func(r Rules) int { return slices.Index([]bool{false, true}, *of(&r)) }, func(r *Rules, n int) { *of(r) = n != 0 }}
}

func onOff(off, on string) []Setting { return []Setting{{0, false, false, off}, {1, true, true, on}} }

func numbers(least, most int, sentence string) (settings []Setting) {
	for n := least; n <= most; n++ {
		settings = append(settings, Setting{n, n, n, fmt.Sprintf(sentence, n)})
	}
	return settings
}

// Switches returns every switch.
func Switches() []Switch { return slices.Clone(switches) }

// Settings returns the choices that the switch offers.
func (s Switch) Settings() []Setting { return slices.Clone(s.settings) }

// In returns the switch's setting in some rules.
func (s Switch) In(r Rules) Setting {
	for _, setting := range s.settings {
		if setting.stored == cmp.Or(s.load(r), s.usualIn(r)) {
			return setting
		}
	}
	return Setting{}
}

func (s Switch) usualIn(r Rules) int {
	if s.usual == nil {
		return 0
	}
	return s.usual(r)
}

// Matters reports whether the switch's setting makes a difference to the game with so many men a side.
func (s Switch) Matters(r Rules, men int) bool { return s.matters == nil || s.matters(r, men) }

// Set gives the switch the setting whose value is printed as a word. Whether the rules then make a game is for [Rules.Validate] to say.
func (s Switch) Set(r *Rules, word string) error {
	for _, setting := range s.settings {
		if strings.EqualFold(word, fmt.Sprint(setting.Value)) {
			if s.store(r, setting.stored); setting.stored == s.usualIn(*r) {
				s.store(r, 0)
			}
			return nil
		}
	}
	return s.refusal(fmt.Sprintf("%.30q", word))
}

func (s Switch) check(r Rules) error {
	switch stored, value := s.load(r), s.In(r).Value; {
	case value == nil:
		return s.refusal(stored)
	case stored != 0 && stored == s.usualIn(r):
		return fmt.Errorf("%s is %v, as usual: leave the field zero, so that rules which make the same game are equal", s.Name, value)
	}
	return nil
}

func (s Switch) refusal(given any) error {
	var words []string
	for _, setting := range s.settings {
		words = append(words, fmt.Sprint(setting.Value))
	}
	if last := len(words) - 1; last > 3 {
		words = []string{"from " + words[0] + " to " + words[last]}
	}
	return fmt.Errorf("%s cannot be %v: it must be %s", s.Name, given, strings.Join(words, " or "))
}

// Code packs the switches into the number that the headers of files hold. It is 0 for the standard game.
func (r Rules) Code() (code uint32) {
	for _, s := range switches {
		code |= uint32(s.load(r)) << s.firstBit
	}
	return code
}

// RulesFromCode is the inverse of [Rules.Code].
func RulesFromCode(code uint32) (r Rules, err error) {
	for _, s := range switches {
		width := bits.Len(uint(s.settings[len(s.settings)-1].stored))
		s.store(&r, int(code>>s.firstBit&(1<<width-1)))
	}
	if r.Code() != code {
		return r, fmt.Errorf("the code %#x has a switch that this release does not know", code)
	}
	return r, r.Validate()
}
