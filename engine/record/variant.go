package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"morris/engine"
	"morris/internal/sanmill"
)

// A variant is a game that Sanmill names and whose records replay under some of
// the engine's rules. The names say nothing of a draw limit, which is a setting of its own there.
type variant struct {
	rules   engine.Rules
	names   []string
	differs string // how it is not quite that game
}

// variants has first the one to write for each of the rules.
var variants = []variant{
	{engine.Rules{}, []string{"Nine Men's Morris", "standard_9mm"}, ""},
	{engine.Rules{Lasker: true}, []string{"Lasker Morris"}, ""},
	{engine.Rules{Board: engine.DiagonalBoard}, []string{"Twelve Men's Morris", "12 Men's Morris"}, "White loses on a full board"},
	{engine.Rules{Board: engine.DiagonalBoard}, []string{"Morabaraba"}, "a mill may not be closed again at once"},
}

// variantTags name the rules for Sanmill, and again in Morris's words where its game differs.
func variantTags(rules engine.Rules) []Tag {
	switch i := slices.IndexFunc(variants, func(v variant) bool { return v.rules == rules }); {
	case i < 0:
		return []Tag{{"Variant", rules.String()}}
	case variants[i].differs == "":
		return []Tag{{"Variant", variants[i].names[0]}}
	default:
		return []Tag{{"Variant", variants[i].names[0]}, {"Rules", rules.String()}}
	}
}

func findVariant(rules engine.Rules, name string) (v variant, ok bool) {
	key := bareName(name)
	rules.DrawLimit = 0
	for _, v := range variants {
		if v.rules == rules && slices.ContainsFunc(v.names, func(known string) bool { return bareName(known) == key }) {
			return v, true
		}
	}
	return v, false
}

func namesRules(name string, rules engine.Rules) bool {
	named, err := engine.ParseRules(name)
	return err == nil && named == rules
}

// checkVariant refuses a name of other rules.
func checkVariant(rules engine.Rules, name string) error {
	if _, ok := findVariant(rules, name); ok || namesRules(name, rules) || bareName(name) == "custom" || bareName(name) == "" {
		return nil
	}
	return fmt.Errorf(`the record is of %w: %.60q, but the database's are %v. Use a database for its rules, or change the name to "Custom"`, ErrOtherRules, name, rules)
}

// warnOfVariant tells the user if the record is of a game whose values may differ.
func (b *builder) warnOfVariant() {
	if v, _ := findVariant(b.Rules, b.game.Tag("Variant")); v.differs != "" && !namesRules(b.game.Tag("Rules"), b.Rules) {
		b.warn("in Sanmill's %s %s, unlike under the %v rules here, so the values may differ", v.names[0], v.differs, b.Rules)
	}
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

// settings follows what a text says of the rules outside its tags. A setting holds for all games until it is set again.
type settings struct {
	rules   engine.Rules
	options []sanmill.Option
	faults  []settingFault // of those that now give other rules
}

type settingFault struct {
	name string
	err  error
}

func newSettings(opts Options) *settings {
	men := opts.Rules.Men()
	if start := opts.start(); start.Empty() == engine.AllPoints {
		men = int(max(start.Hand[engine.White], start.Hand[engine.Black]))
	}
	return &settings{rules: opts.Rules, options: sanmill.Options(opts.Rules, men)}
}

func (s *settings) fault() error {
	if len(s.faults) == 0 {
		return nil
	}
	return s.faults[0].err
}

func (s *settings) set(name string, err error) {
	s.faults = slices.DeleteFunc(s.faults, func(f settingFault) bool { return f.name == name })
	if err != nil {
		s.faults = append(s.faults, settingFault{name, err})
	}
}

// readOptions notes Sanmill's options in a line, and reports whether it has any.
func (s *settings) readOptions(line string) (found bool) {
	for option, value := range sanmill.Settings(line, s.options) {
		s.set(option.Name, checkOption(option, value))
		found = true
	}
	return found
}

// checkTag refuses a tag that gives other rules.
func (s *settings) checkTag(name, value string) error {
	if strings.EqualFold(name, "Variant") || strings.EqualFold(name, "Rules") {
		return checkVariant(s.rules, value)
	}
	for option, value := range sanmill.Settings(name+"="+value, s.options) {
		return checkOption(option, value)
	}
	return nil
}

func checkOption(option sanmill.Option, value string) error {
	if option.Allows(value) {
		return nil
	}
	return fmt.Errorf("the record is of %w: it sets %s to %.30q, but here it is %v. Use a database for its rules, or leave out the setting",
		ErrOtherRules, option.Name, value, option.Value)
}

var namedGame = regexp.MustCompile(`(?i)^\W*(?:variant|rules|rule ?set)"?\s*[:=](.+)|(lasker morris|morabaraba|(?:twelve|12).men\S* morris)`)

// readTitle notes a title such as "Variant: wmd" or "Lasker Morris, round 2".
func (s *settings) readTitle(line string) {
	if parts := namedGame.FindStringSubmatch(line[:min(len(line), 300)]); parts != nil {
		s.set("Variant", checkVariant(s.rules, strings.Trim(cmp.Or(parts[1], parts[2]), ` ",`)))
	}
}
