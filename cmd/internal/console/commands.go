package console

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"morris/db/play"
	"morris/engine"
	"morris/engine/record"
)

// Help lists what can be typed at the prompt.
const Help = `  d6, d6-d5     place or move a man
  b6xf2         close a mill and capture; or b6, and then f2
  pass          where you have no move, if the rules allow it
  hint          show the best move
  moves         show every legal move with its value
  undo          take back your last move
  level LEVEL   change the opponent: beginner, casual, club, expert or perfect
  board         show the board, and the position in plain form, FEN and MFEN
  save FILE     keep the record in a new file, as PGN
  draw, resign  offer a draw, or give up
  quit          leave
`

var errQuit = errors.New("quit")

// A refusal is a fault in what was typed, after which the game goes on.
type refusal struct{ error }

func (s *session) obey(ctx context.Context, line string) error {
	word, argument, _ := strings.Cut(line, " ")
	argument = strings.TrimSpace(argument)
	switch strings.ToLower(word) {
	case "":
	case "quit", "exit", "q":
		return errQuit
	case "help", "?":
		fmt.Fprint(s.out, Help)
	case "board":
		p := s.Game.Position()
		s.show()
		s.say("%v\n%s\n%s", p, s.rules.FEN(p), s.rules.MFEN(p))
	case "undo":
		return s.undo()
	case "level":
		return s.setLevel(argument)
	case "save":
		if err := s.saveAs(strings.Trim(argument, `"'`)); err != nil {
			return refusal{err}
		}
		s.say("Saved in %s, and kept up to date from now on.", s.savedPath)
	default:
		return s.obeyInPlay(ctx, line)
	}
	return nil
}

func (s *session) obeyInPlay(ctx context.Context, line string) error {
	if s.outcome().Over {
		return refusal{errors.New("the game is over: undo, save or quit")}
	}
	switch strings.ToLower(line) {
	case "hint":
		return s.advise(ctx, 1)
	case "moves":
		return s.advise(ctx, math.MaxInt)
	case "draw":
		return s.offerDraw(ctx)
	case "resign":
		s.agreed, s.changed = engine.Outcome{Over: true, Winner: s.Game.Position().Turn.Other(), Reason: "resignation"}, true
		return nil
	}
	return s.move(line)
}

var twoPoints = regexp.MustCompile(`(?i)^([a-g]\d)([a-g]\d)`)

func (s *session) move(line string) error {
	// People type "d6 d5" for a slide, and "b6 x f2" for a capture.
	m, err := record.ParseMove(twoPoints.ReplaceAllString(strings.Join(strings.Fields(line), ""), "$1-$2"))
	if err != nil {
		return refusal{fmt.Errorf(`%.30q is neither a move, such as d6, d6-d5 or b6xf2, nor a command that "help" lists`, line)}
	}
	if s.Game.Position().Owed > 0 && m.From == engine.NoPoint && m.To != engine.NoPoint && m.Takes == 0 {
		m.To, m.Takes = engine.NoPoint, m.To.Set()
	}
	if err := s.Game.Play(m); err != nil {
		return refusal{err}
	}
	s.changed = true
	return nil
}

// advise shows up to so many of the best moves.
func (s *session) advise(ctx context.Context, most int) error {
	moves, err := play.Player{DB: s.Opponent.DB}.Moves(ctx, s.Game)
	for _, m := range moves[:min(most, len(moves))] {
		s.say("  %-11v %v", m.Move, m.Value)
	}
	return err
}

// offerDraw is always accepted where one user plays both sides.
func (s *session) offerDraw(ctx context.Context) error {
	other := s.Game.Position().Turn.Other()
	accepted, err := s.Opponent.AcceptsDraw(ctx, s.Game, other)
	if err != nil {
		return err
	}
	if !accepted && !s.Human[other] {
		s.say("%v plays on.", other)
	} else {
		s.agreed, s.changed = engine.Outcome{Over: true, Drawn: true, Reason: "agreement"}, true
	}
	return nil
}

// undo goes back to the position before the user's last move.
func (s *session) undo() error {
	if s.agreed.Over {
		s.agreed, s.changed = engine.Outcome{}, true
		return nil
	}
	for ply := s.Game.Plies() - 1; ply >= 0; ply-- {
		if s.Human[s.Game.PositionAt(ply).Turn] {
			for s.Game.Plies() > ply {
				s.Game.Undo()
			}
			s.changed = true
			return nil
		}
	}
	return refusal{errors.New("you have no move to take back")}
}

func (s *session) setLevel(name string) error {
	level, err := play.ParseLevel(name)
	if err != nil {
		return refusal{err}
	}
	s.Opponent.Level = level
	s.say("The level is now %v.", level)
	return nil
}
