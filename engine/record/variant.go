package record

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"morris/engine"
	"morris/internal/sanmill"
	"morris/internal/system/textio"
)

// variantTags name the rules for Sanmill, and again in Morris's words where its game differs.
func variantTags(rules engine.Rules) []Tag {
	switch game, known := sanmill.GameOf(rules); {
	case !known:
		return []Tag{{"Variant", rules.String()}}
	case game.Differs == "":
		return []Tag{{"Variant", game.Names[0]}}
	default:
		return []Tag{{"Variant", game.Names[0]}, {"Rules", rules.String()}}
	}
}

func namesRules(name string, rules engine.Rules) bool {
	named, err := engine.ParseRules(name)
	return err == nil && named == rules
}

// checkVariant refuses a name of other rules.
func checkVariant(rules engine.Rules, name string) error {
	if _, ok := sanmill.GameNamed(name, rules); ok || namesRules(name, rules) || textio.BareName(name) == "custom" || textio.BareName(name) == "" {
		return nil
	}
	return fmt.Errorf(`the record is of %w: %.60q, but the database's are %v. Use a database for %s, or change the name to "Custom"`,
		sanmill.ErrOtherRules, name, rules, cmp.Or(sanmill.RulesFlag(name), "its rules"))
}

// settings follows what a text says of the rules outside its tags. A setting holds for all games until it is set again.
type settings struct {
	rules   engine.Rules
	men     int
	options []sanmill.Option
	faults  map[string]error // by name, of those that now give other rules
	fault   error            // the first of them
}

func newSettings(opts Options) *settings {
	men := opts.Rules.Men()
	if start := opts.start(); start.Empty() == engine.AllPoints {
		men = int(max(start.Hand[engine.White], start.Hand[engine.Black]))
	}
	return &settings{rules: opts.Rules, men: men, faults: map[string]error{}, options: sanmill.Options(opts.Rules, men)}
}

func (s *settings) set(name string, err error) {
	if errors.Is(s.fault, s.faults[name]) {
		s.fault = nil
	}
	s.faults[name] = err
	for _, name := range slices.Sorted(maps.Keys(s.faults)) {
		s.fault = cmp.Or(s.fault, s.faults[name])
	}
}

// readOptions notes Sanmill's options in a line, and reports whether it has any.
func (s *settings) readOptions(line string) (found bool) {
	for option, value := range sanmill.Settings(line, s.options) {
		s.set(option.Name, option.Check(value))
		found = true
	}
	return found
}

var (
	variantKey  = pattern(`^(variante?|rules?|ruleset|regeln)$`)
	ruleKey     = pattern(`^(fly|flying|men|pieces|stones|diagonals?|handicap|turn|side|(side)?tomove|(white|black)?(in)?hands?)$`)
	positionKey = pattern(`^(start|initial)?(position|board|fen|mfen|setup|state|moves)?$`)
)

// checkTag refuses a tag, or a key in JSON, that gives other rules, or a start that would be overlooked.
func (s *settings) checkTag(name, value string) error {
	switch key := textio.BareName(name); {
	case variantKey.MatchString(key):
		return checkVariant(s.rules, value)
	case strings.HasPrefix(key, "game") && namedGame.MatchString(value):
		return checkVariant(s.rules, namedGame.FindString(value))
	case ruleKey.MatchString(key), key != "fen" && positionKey.MatchString(key) && couldBePoint(value):
		return fmt.Errorf("%.30q may give a rule or a position: name the rules as Variant and the start as FEN, or leave it out", name)
	}
	for option, value := range sanmill.Settings(name+"="+value, s.options) {
		return option.Check(value)
	}
	return nil
}

var (
	namedRules = pattern(`^\W*(?:variant|rules|rule ?set)"?\s*[:=](.+)|\b(standard|wmd(?:-2009)?|tournament|lasker) rules`)
	namedGame  = pattern(`lasker.(morris|mühle)|morabaraba|dooz|russian.mill|\w+.m[ae]n\S*.morris`)
	menCount   = pattern(`(\d+|six|ten|eleven|twelve) (men|pieces|stones|steinen?)|\b(men|pieces|stones|steine)\W+\d\d?\b`)
	// ruleTrace is tried on what [wordsOf] returns.
	ruleTrace = pattern(` (rules|rule \d|\S*(r\d+ ?s|s\d+ ?t)\d\S*|variante?|regeln|fly|flying|hopping|jumping|springen|diagonals?|protection|handicap|` + menCount.String() + `) `)
)

// readName notes a title such as "Variant: wmd" or "Lasker Morris, round 2", and returns what else it says.
// "Nine Men's Morris" is no more than the name of all games with nine men.
func (s *settings) readName(line string) (rest string) {
	if parts := namedRules.FindStringSubmatch(line); parts != nil {
		s.set("Variant", checkVariant(s.rules, strings.Trim(parts[1]+parts[2], ` ",`)))
		return strings.Replace(line, parts[0], "", 1)
	}
	name := namedGame.FindString(line)
	if _, isNine := sanmill.GameNamed(name, engine.Rules{}); name != "" && (!isNine || s.rules.Men() != 9) {
		s.set("Variant", checkVariant(s.rules, name))
	}
	return strings.Replace(line, name, "", 1)
}

// readTitle also refuses the games from here on if the title may give a rule in other words.
func (s *settings) readTitle(line string) {
	if ruleTrace.MatchString(strings.ReplaceAll(wordsOf(s.readName(line)), fmt.Sprintf(" %d men ", s.men), " ")) {
		s.set("title", fmt.Errorf(`%.40q may give %w: name them as in "Variant: standard+no-flying", or put a "#" before the line`, strings.TrimSpace(line), sanmill.ErrOtherRules))
	}
}
