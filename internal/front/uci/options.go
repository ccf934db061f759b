package uci

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"morris/db/play"
	"morris/engine"
)

// settings are what "setoption" changes.
type settings struct {
	level                play.Level
	rankDraws, shuffling bool
	strict               bool
	limit, endgameLimit  int
	// refused holds each rule option that the caller has set against the database's rules.
	refused map[string]*failure
}

const (
	sanmillLimit = 100
	maxLimit     = 10_000
)

func defaults(rules engine.Rules) settings {
	s := settings{rankDraws: true, refused: make(map[string]*failure)}
	if rules.DrawLimit == 0 {
		s.limit, s.endgameLimit = sanmillLimit, sanmillLimit
	}
	return s
}

// limitAt returns the no-progress limit at p. Sanmill's endgame limit holds
// where a side has three men, if it is the shorter.
func (s settings) limitAt(p engine.Position) int {
	if min(p.Total(engine.White), p.Total(engine.Black)) == engine.MinMen && s.endgameLimit > 0 && s.endgameLimit < s.limit {
		return s.endgameLimit
	}
	return s.limit
}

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
	rules := s.DB.Rules()
	levels := "combo default perfect"
	for _, level := range play.Levels() {
		levels += " var " + level.String()
	}
	initial := defaults(rules)
	return []option{
		{"Level", levels, func(value string) error { return assign(&s.settings.level, play.ParseLevel, value) }},
		check("RankDraws", initial.rankDraws, &s.settings.rankDraws),
		check("Shuffling", initial.shuffling, &s.settings.shuffling),
		check("StrictFailurePolicy", initial.strict, &s.settings.strict),
		plies("NMoveRule", initial.limit, &s.settings.limit),
		plies("EndgameNMoveRule", initial.endgameLimit, &s.settings.endgameLimit),
		s.rule("PiecesCount", s.Start.Total(engine.White)),
		s.rule("HasDiagonalLines", rules.Board == engine.DiagonalBoard),
		s.rule("MayMoveInPlacingPhase", false),
		s.rule("MayFly", !rules.NoFlying),
		s.rule("MayRemoveMultiple", rules.DoubleCapture),
		s.rule("MayRemoveFromMillsAlways", false),
	}
}

// assign leaves the setting alone if the value is bad.
func assign[T any](setting *T, parse func(string) (T, error), value string) error {
	parsed, err := parse(value)
	if err == nil {
		*setting = parsed
	}
	return err
}

func check(name string, initial bool, setting *bool) option {
	return option{name, fmt.Sprint("check default ", initial), func(value string) error { return assign(setting, parseCheck, value) }}
}

func parseCheck(value string) (bool, error) {
	on, err := strconv.ParseBool(strings.ToLower(value))
	if err != nil {
		return false, fmt.Errorf("the value is %.30q: give true or false", value)
	}
	return on, nil
}

func plies(name string, initial int, setting *int) option {
	return option{name, fmt.Sprintf("spin default %d min 0 max %d", initial, maxLimit), func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < 0 || n > maxLimit {
			return fmt.Errorf("the value is %.30q: give up to %d plies, or 0 for no limit", value, maxLimit)
		}
		*setting = n
		return nil
	}}
}

// rule declares an option that can have only the value that the database was solved for.
func (s *session) rule(name string, served any) option {
	declaration, same := fmt.Sprintf("spin default %v min %[1]v max %[1]v", served), func(value string) bool { return value == fmt.Sprint(served) }
	if on, isCheck := served.(bool); isCheck {
		declaration = fmt.Sprint("check default ", on)
		same = func(value string) bool {
			given, err := parseCheck(value)
			return err == nil && given == on
		}
	}
	return option{name, declaration, func(value string) error {
		if delete(s.settings.refused, name); same(value) {
			return nil
		}
		err := fmt.Errorf("%.30q is refused, as the %v rules that are served have %v: set that, or start with another database", value, s.DB.Rules(), served)
		s.settings.refused[name] = optionFailure(name, err)
		return err
	}}
}

func optionFailure(name string, err error) *failure {
	return &failure{Code: "invalid_option", Message: fmt.Sprintf("option %s: %v", name, err)}
}

func (s *session) listOptions() {
	for _, o := range s.options() {
		s.say("option name %s type %s", o.name, o.declaration)
	}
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
		if strings.EqualFold(o.name, strings.Join(name, " ")) {
			if err := o.set(value); err != nil {
				s.report(optionFailure(o.name, err))
			}
		}
	}
}
