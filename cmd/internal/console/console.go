// Package console plays a game with someone at a terminal.
package console

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"morris/db/play"
	"morris/engine"
	"morris/internal/system/textio"
)

// A Setup says who plays what.
type Setup struct {
	Opponent play.Player
	Human    [2]bool      // by colour; at least one
	Game     *engine.Game // as it stands
	SavePath string       // a new file to keep the record in, or ""
}

// Play runs the dialogue until "quit" or the end of the input. However it ends,
// a game that is not in a file by then is printed, so that none is lost.
func Play(ctx context.Context, setup Setup, in io.Reader, out io.Writer) error {
	s := &session{Setup: setup, rules: setup.Game.Rules(), out: bufio.NewWriter(out), changed: true}
	if setup.SavePath != "" {
		if err := s.saveAs(setup.SavePath); err != nil {
			return err
		}
	}
	s.say("%s against %s, under the %v rules. \"help\" lists the commands.", s.name(engine.White), s.name(engine.Black), s.rules)
	err := s.converse(ctx, bufio.NewScanner(textio.NewReader(in)))
	if s.saved {
		s.say("\nThe game is in %s.", s.savedPath)
	} else if s.Game.Plies() > 0 {
		s.say("\n%s", strings.TrimSpace(s.pgn()))
	}
	return errors.Join(err, s.out.Flush())
}

type session struct {
	Setup
	rules  engine.Rules
	agreed engine.Outcome // an end by resignation or agreement
	out    *bufio.Writer

	changed   bool // since the board was last shown
	savedPath string
	saved     bool // the file holds the game as it stands
}

func (s *session) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

func (s *session) name(side engine.Color) string {
	if s.Human[side] {
		return "Human"
	}
	return fmt.Sprintf("Morris (%v)", s.Opponent.Level)
}

func (s *session) outcome() engine.Outcome { return cmp.Or(s.agreed, s.Game.Outcome()) }

func (s *session) converse(ctx context.Context, lines *bufio.Scanner) error {
	for ctx.Err() == nil {
		if err := s.respond(ctx); err != nil {
			return err
		}
		fmt.Fprint(s.out, "> ")
		if err := s.out.Flush(); err != nil {
			return err
		}
		if more := lines.Scan(); errors.Is(lines.Err(), bufio.ErrTooLong) {
			return fmt.Errorf(`a line is longer than %d bytes: type one move or command on each`, bufio.MaxScanTokenSize)
		} else if !more {
			return lines.Err()
		}
		switch err := s.obey(ctx, strings.TrimSpace(lines.Text())); {
		case errors.Is(err, errQuit):
			return nil
		case errors.As(err, new(refusal)):
			s.say("%v.", err)
		case err != nil:
			return err
		}
	}
	return ctx.Err()
}

// respond makes the opponent's move if it is due, then saves and shows what has changed.
func (s *session) respond(ctx context.Context) error {
	if side := s.Game.Position().Turn; !s.Human[side] && !s.outcome().Over {
		m, err := s.Opponent.Choose(ctx, s.Game)
		if err != nil {
			return err
		}
		_ = s.Game.Play(m.Move) // the rules have listed it
		s.say("%v plays %v.", side, m.Move)
		s.changed = true
	}
	if !s.changed {
		return nil
	}
	s.changed = false
	s.show()
	if err := s.save(); err != nil {
		s.say("%v.", err)
	}
	return nil
}

func (s *session) show() {
	p := s.Game.Position()
	s.say("\n%s\n%v", s.rules.Board.Diagram(p), p)
	switch outcome := s.outcome(); {
	case outcome.Drawn:
		s.say("The game is drawn: %s. You can undo, save or quit.", outcome.Reason)
	case outcome.Over:
		s.say("%v has won: %s. You can undo, save or quit.", outcome.Winner, outcome.Reason)
	case p.Owed > 0:
		s.say("%v has closed a mill, and takes one of %v.", p.Turn, s.rules.Takeable(p.Men[p.Turn.Other()]))
	case s.rules.Moves(p)[0] == engine.Pass():
		s.say("%v cannot move, and must type \"pass\".", p.Turn)
	case p.Hand != [2]uint8{}:
		s.say("%v to %s. In hand: White %d, Black %d.", p.Turn, s.task(p.Sector()), p.Hand[engine.White], p.Hand[engine.Black])
	default:
		s.say("%v to %s.", p.Turn, s.task(p.Sector()))
	}
	if s.rules.DrawLimit > 0 && !s.outcome().Over {
		s.say("Plies without a capture: %d of %d.", p.Counter, s.rules.DrawLimit)
	}
}

// task says what the mover of a sector may do.
func (s *session) task(sector engine.Sector) string {
	var verbs []string
	if s.rules.Places(sector) {
		verbs = append(verbs, "place")
	}
	if s.rules.FliesIn(sector) {
		verbs = append(verbs, "move, and may fly to any empty point")
	} else if s.rules.Shifts(sector) {
		verbs = append(verbs, "move")
	}
	return strings.Join(verbs, " or ")
}
