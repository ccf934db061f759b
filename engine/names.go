package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Presets returns the rule sets that have names of their own.
func Presets() []Preset { return slices.Clone(presets) }

// wmdWords are the two switches that a name shortens to "wmd".
const wmdWords = "+safe-mills+double-capture"

// ParseRules reads what [Rules.String] writes: the name of a [Preset], then any switches, each after a "+". A switch is written
// as its flag is, as in "+no-flying" and "+fly-at-4", but the draw limit as in "+limit-50". "+wmd" stands for "+safe-mills+double-capture".
func ParseRules(name string) (r Rules, err error) {
	words := strings.Split(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "+wmd", wmdWords), "+")
	if i := slices.IndexFunc(presets, func(p Preset) bool { return p.Name == words[0] }); i >= 0 {
		r, words = presets[i].Rules, words[1:]
	}
	for _, word := range words {
		i := slices.IndexFunc(switches, func(s Switch) bool { return s.Help != "" && strings.HasPrefix(word+"-", s.word()+"-") })
		if i < 0 {
			return Rules{}, fmt.Errorf("unknown rules %.60q: choose one of %s", name, presetNames())
		}
		argument := strings.TrimPrefix(word[len(switches[i].word()):], "-")
		if err := switches[i].Set(&r, cmp.Or(argument, "true")); err != nil {
			return Rules{}, err
		}
	}
	return r, r.Validate()
}

func (s Switch) word() string { return cmp.Or(s.inName, s.Name) }

func presetNames() string {
	var names []string
	for _, p := range presets {
		names = append(names, p.Name)
	}
	return strings.Join(names, ", ")
}

// String names the rules in a form that is fit for a file name, such as "wmd" or "standard+no-flying+limit-50".
// Databases record these names, so no rule set's name ever changes.
func (r Rules) String() string {
	// The name starts with the preset for the kind of game.
	base := presets[0]
	for _, p := range presets {
		if p.Rules == (Rules{Board: r.Board, Lasker: r.Lasker}) || p.Rules == (Rules{Board: r.Board, FullBoard: r.FullBoard}) && r.FullBoard != 0 {
			base = p
		}
	}
	name := base.Name
	for _, s := range switches {
		if value := s.In(r).Value; value != s.In(base.Rules).Value {
			name += strings.TrimSuffix(fmt.Sprintf("+%s-%v", s.word(), value), "-true")
		}
	}
	name = strings.Replace(strings.Replace(name, wmdWords, "+wmd", 1), "standard+wmd", "wmd", 1)
	if name == "wmd+limit-100" {
		return "tournament"
	}
	return name
}

// Describe names the rules and states them, in a line for each sentence.
func (r Rules) Describe() string {
	name := r.String()
	for _, p := range presets {
		if p.Rules == r && p.Name != name {
			name += ", or " + p.Name
		}
	}
	text := fmt.Sprintf("%s:\n  Each side has %d men, unless the game says otherwise. A mill takes one of the other side's. A side with two men loses.\n", name, r.Men())
	for _, s := range switches {
		if sentence := s.In(r).Sentence; sentence != "" && s.Matters(r, MaxMen) {
			text += "  " + sentence + "\n"
		}
	}
	return text
}
