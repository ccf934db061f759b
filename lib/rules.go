package main

// #include "morris.h"
import "C"

import (
	"fmt"
	"strconv"
	"strings"

	"morris/db/diagram"
	"morris/engine"
)

// withRules is [call] for work under the rules of a name.
func withRules(name *C.char, report *C.morris_error, work func(engine.Rules) error) C.int {
	return call(report, func() error {
		if name == nil {
			return errNull
		}
		rules, err := parseName(C.GoString(name))
		if err != nil {
			return invalid(err)
		}
		return work(rules)
	})
}

// putName writes the name of some rules, or "#" and their code if the name does not fit. Cut short, it could mean other rules.
func putName(room []C.char, rules engine.Rules) {
	name := rules.String()
	if len(name) >= len(room) {
		name = fmt.Sprint("#", rules.Code())
	}
	putText(room, name)
}

func parseName(name string) (engine.Rules, error) {
	if code, err := strconv.ParseUint(strings.TrimPrefix(name, "#"), 10, 32); err == nil && name[0] == '#' {
		return engine.RulesFromCode(uint32(code))
	}
	return engine.ParseRules(name)
}

// withPosition is [withRules] for work on a position that the rules allow.
func withPosition(name *C.char, position *C.morris_position, report *C.morris_error, work func(engine.Rules, engine.Position) error) C.int {
	return withRules(name, report, func(rules engine.Rules) error {
		p, err := getPosition(rules, position)
		if err != nil {
			return err
		}
		return work(rules, p)
	})
}

//export morris_go_describe_rules
func morris_go_describe_rules(name *C.char, info *C.morris_rules_info, report *C.morris_error) C.int {
	return withRules(name, report, func(rules engine.Rules) error {
		if info == nil {
			return errNull
		}
		lines := rules.Board.Lines()
		*info = C.morris_rules_info{start: cPosition(rules.Start()), line_count: C.uint8_t(len(lines))}
		putName(info.name[:], rules)
		for i, line := range lines {
			info.lines[i] = [3]C.uint8_t{numbers[line[0]], numbers[line[1]], numbers[line[2]]}
		}
		return nil
	})
}

//export morris_go_parse
func morris_go_parse(name, text *C.char, position *C.morris_position, report *C.morris_error) C.int {
	return withRules(name, report, func(rules engine.Rules) error {
		if position == nil {
			return errNull
		}
		p, err := parsePosition(rules, text)
		*position = cPosition(p)
		return err
	})
}

//export morris_go_format
func morris_go_format(name *C.char, position *C.morris_position, notation C.int, text *C.char, room C.size_t, report *C.morris_error) C.int {
	return withPosition(name, position, report, func(rules engine.Rules, p engine.Position) error {
		var written string
		switch notation {
		case C.MORRIS_PLAIN:
			written = p.String()
		case C.MORRIS_FEN:
			written = rules.FEN(p)
		case C.MORRIS_DIAGRAM:
			written = rules.Board.Diagram(p)
		case C.MORRIS_SVG:
			written = diagram.Diagram{Rules: rules, Position: p}.SVG()
		case C.MORRIS_RULES_NAME:
			written = rules.String()
		default:
			return invalidf("there is no notation %d: use one that morris.h names, such as MORRIS_PLAIN", notation)
		}
		to, err := array(text, room)
		if err != nil {
			return err
		}
		if len(written) >= len(to) {
			return invalidf("the text needs %d bytes, and there is room for %d", len(written)+1, len(to))
		}
		putText(to, written)
		return nil
	})
}

//export morris_go_legal_moves
func morris_go_legal_moves(name *C.char, position *C.morris_position, moves *C.morris_move, room C.size_t, count *C.size_t, report *C.morris_error) C.int {
	return withPosition(name, position, report, func(rules engine.Rules, p engine.Position) error {
		return putMoves(moves, room, count, unvalued(rules, p))
	})
}

//export morris_go_play
func morris_go_play(name *C.char, position *C.morris_position, moves *C.char, after *C.morris_position, outcome *C.morris_outcome, report *C.morris_error) C.int {
	return withPosition(name, position, report, func(rules engine.Rules, p engine.Position) error {
		if moves == nil || after == nil || outcome == nil {
			return errNull
		}
		game, _ := engine.NewGame(rules, p) // both are checked
		for word := range strings.FieldsSeq(C.GoString(moves)) {
			m, err := engine.ParseMove(word)
			if err == nil {
				err = game.Play(m)
			}
			if err != nil {
				return marked(err, engine.ErrIllegalMove)
			}
		}
		*after, *outcome = cPosition(game.Position()), cOutcome(game.Outcome())
		return nil
	})
}

func cOutcome(o engine.Outcome) C.morris_outcome {
	to := C.morris_outcome{winner: C.MORRIS_NOBODY}
	if o.Over {
		to.over = 1
	}
	if o.Over && !o.Drawn {
		to.winner = C.int8_t(o.Winner)
	}
	putText(to.reason[:], o.Reason)
	return to
}
