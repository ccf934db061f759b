package uci

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"morris/cmd/internal/wire"
	"morris/db/play"
	"morris/engine"
	"morris/internal/sanmill"
	"morris/internal/system/lists"
)

// settings are what "setoption" changes.
type settings struct {
	level                play.Level
	rankDraws, shuffling bool
	strict, repetition   bool
	limit, endgameLimit  int
	// refused holds each rule option that the caller has set against the database's rules.
	refused map[string]*failure
}

const (
	sanmillLimit = 100
	maxLimit     = 10_000
)

func defaults(rules engine.Rules) settings {
	s := settings{rankDraws: true, repetition: true, refused: make(map[string]*failure)}
	if rules.DrawLimit == 0 {
		s.limit, s.endgameLimit = sanmillLimit, sanmillLimit
	}
	return s
}

// limitAt returns the no-progress limit at p. Sanmill's endgame limit holds
// where a side has three men, if it is the shorter.
func (s settings) limitAt(p engine.Position) int {
	if min(p.Total(engine.White), p.Total(engine.Black)) == engine.MinMen {
		return s.shortestLimit()
	}
	return s.limit
}

func (s settings) shortestLimit() int { return min(s.limit, cmp.Or(s.endgameLimit, s.limit)) }

func (s settings) refusal() *failure {
	if len(s.refused) == 0 {
		return nil
	}
	return s.refused[slices.Min(slices.Collect(maps.Keys(s.refused)))]
}

type option struct {
	name        string
	declaration string // what follows "type"
	set         func(value string) error
}

func (s *session) options() []option {
	rules, initial := s.DB.Rules(), defaults(s.DB.Rules())
	levels := "combo default perfect var " + strings.Join(wire.Texts(play.Levels()), " var ")
	options := []option{
		setting("Level", levels, &s.settings.level, play.ParseLevel),
		setting("RankDraws", check(initial.rankDraws), &s.settings.rankDraws, sanmill.ParseSwitch),
		setting("Shuffling", check(initial.shuffling), &s.settings.shuffling, sanmill.ParseSwitch),
		setting("StrictFailurePolicy", check(initial.strict), &s.settings.strict, sanmill.ParseSwitch),
		setting("NMoveRule", spin(initial.limit, 0, maxLimit), &s.settings.limit, parsePlies),
		setting("EndgameNMoveRule", spin(initial.endgameLimit, 0, maxLimit), &s.settings.endgameLimit, parsePlies),
		setting("ThreefoldRepetitionRule", check(initial.repetition), &s.settings.repetition, sanmill.ParseSwitch),
	}
	return append(options, lists.Map(sanmill.Options(rules, max(s.Start.Total(engine.White), s.Start.Total(engine.Black))), s.rule)...)
}

// check and spin are the protocol's words for a switch and a number.
func check(initial bool) string { return fmt.Sprint("check default ", initial) }

func spin(initial, least, most int) string {
	return fmt.Sprintf("spin default %d min %d max %d", initial, least, most)
}

// setting declares an option that sets a variable, or leaves it alone if the value is bad.
func setting[T any](name, declaration string, variable *T, parse func(string) (T, error)) option {
	return option{name, declaration, func(value string) error {
		parsed, err := parse(value)
		if err == nil {
			*variable = parsed
		}
		return err
	}}
}

func parsePlies(value string) (int, error) {
	n, err := strconv.Atoi(value)
	if err != nil || n < 0 || n > maxLimit {
		return 0, fmt.Errorf("the value is %.30q: give up to %d plies, or 0 for no limit", value, maxLimit)
	}
	return n, nil
}

// rule declares an option that can have only the value that the database was solved for.
func (s *session) rule(o sanmill.Option) option {
	declaration := check(o.Value == true)
	if n, ok := o.Value.(int); ok {
		declaration = spin(n, n, n)
	}
	return option{o.Name, declaration, func(value string) error {
		delete(s.settings.refused, o.Name)
		if o.Allows(value) {
			return nil
		}
		err := fmt.Errorf("%.30q is refused, as the %v rules that are served have %v: set that, or start with another database", value, s.DB.Rules(), o.Value)
		s.settings.refused[o.Name] = optionFailure(o.Name, err)
		return err
	}}
}

func optionFailure(name string, err error) *failure {
	return &failure{Code: "invalid_option", Message: fmt.Sprintf("option %s: %v", name, err)}
}

// setOption ignores an unknown name, since Sanmill's match runner sends many unasked.
func (s *session) setOption(args []string) {
	if len(args) < 2 || !strings.EqualFold(args[0], "name") {
		s.report(&failure{Code: "invalid_option", Message: `give "setoption name NAME value VALUE"`})
		return
	}
	name, value := args[1:], ""
	if i := slices.IndexFunc(name, func(word string) bool { return strings.EqualFold(word, "value") }); i >= 0 {
		name, value = name[:i], strings.Join(name[i+1:], " ")
	}
	for _, o := range s.options() {
		if sanmill.Names(strings.Join(name, " "), o.name) {
			if err := o.set(value); err != nil {
				s.report(optionFailure(o.name, err))
			}
		}
	}
}
