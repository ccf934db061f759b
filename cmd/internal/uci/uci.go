// Package uci speaks Sanmill's dialect of the Universal Chess Interface, in which
// a capture is a step of its own. docs/reference/uci.md lists the commands.
package uci

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"morris/db"
	"morris/engine"
	"morris/engine/record"
	"morris/internal/system/textio"
)

// maxLineBytes has room for a game of a hundred thousand plies.
const maxLineBytes = 1 << 20

// An Engine answers from a database.
type Engine struct {
	DB      *db.DB
	Start   engine.Position // what "startpos" means
	Version string
	Seed    uint64 // for shuffling and for the weaker levels
}

// Serve obeys commands until "quit" or the end of the input. A bad command gets
// a reply, and so does a failed probe, after which the next may succeed. It is an
// error only if the input or the output fails, or the database is beyond use.
func (e Engine) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	s := &session{Engine: e, out: bufio.NewWriter(out), source: *rand.NewPCG(e.Seed, 0), settings: defaults(e.DB.Rules())}
	s.newGame()
	lines := bufio.NewScanner(textio.NewReader(in))
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		words := strings.Fields(lines.Text())
		if len(words) == 0 {
			continue
		}
		if s.command = strings.ToLower(words[0]); s.command == "quit" {
			return nil
		}
		if err := errors.Join(s.obey(ctx, words[1:]), s.out.Flush()); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a command is longer than %d bytes", maxLineBytes)
	}
	return lines.Err()
}

type session struct {
	Engine
	out      *bufio.Writer
	source   rand.PCG
	settings settings

	command  string // that is being obeyed
	game     *engine.Game
	badInput *failure // of the last "position", which leaves no game
	withheld string   // the move that "go infinite" gives at "stop"
}

// say writes one line, whatever a message or the caller's own words hold.
func (s *session) say(format string, args ...any) {
	fmt.Fprintln(s.out, textio.Printable(fmt.Sprintf(format, args...)))
}

func (s *session) obey(ctx context.Context, args []string) error {
	switch s.command {
	case "uci":
		s.say("id name Morris %s", s.Version)
		s.say("id author the Morris project")
		for _, o := range s.options() {
			s.say("option name %s type %s", o.name, o.declaration)
		}
		s.say("uciok")
	case "isready":
		s.say("readyok")
	case "setoption":
		s.setOption(args)
	case "ucinewgame":
		s.newGame()
	case "position":
		if s.game, s.badInput = s.replay(args); s.badInput != nil {
			s.report(s.badInput)
		}
	case "go":
		s.release()
		return s.search(ctx, args)
	case "stop":
		s.release()
	default:
		s.say("info string unknown command: %.100s", strings.Join(append([]string{s.command}, args...), " "))
	}
	return nil
}

func (s *session) newGame() { s.game, s.badInput = s.replay([]string{"startpos"}) }

// replay reads the arguments of "position". It keeps no legal prefix, as an
// answer for that would be an answer for the wrong position.
func (s *session) replay(args []string) (*engine.Game, *failure) {
	var moves []string
	if i := slices.IndexFunc(args, func(word string) bool { return strings.EqualFold(word, "moves") }); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	game, err := s.begin(args)
	if err != nil {
		return nil, &failure{Code: "invalid_position", Message: err.Error()}
	}
	for i, token := range moves {
		m, err := record.ParseMove(token)
		if err == nil && m != engine.Pass() {
			_ = game.Play(engine.Pass()) // which is legal only where it is forced: Sanmill's lists leave it out
		}
		if err == nil {
			err = game.Play(m)
		}
		if err == nil {
			game, err = s.playOn(game)
		}
		if err != nil {
			return nil, &failure{Code: "illegal_move", Message: fmt.Sprintf("move %d of the list: %v", i+1, err), Index: &i, Token: fmt.Sprintf("%.100s", token)}
		}
	}
	return game, nil
}

// playOn starts the database's own draw limit afresh if the caller has set one of
// its own. To a match runner, a draw that it has not called itself is a fault.
func (s *session) playOn(g *engine.Game) (*engine.Game, error) {
	p := g.Position()
	if g.Rules().Status(p) != engine.LimitReached || s.settings.limit == 0 {
		return g, nil
	}
	p.Counter = 0
	return engine.NewGame(g.Rules(), p)
}

func (s *session) begin(args []string) (*engine.Game, error) {
	start, err := s.Start, error(nil)
	if len(args) > 1 && strings.EqualFold(args[0], "fen") {
		start, err = s.DB.Rules().ParsePosition(strings.Join(args[1:], " "))
	} else if len(args) != 1 || !strings.EqualFold(args[0], "startpos") {
		err = errors.New(`give "position startpos" or "position fen FEN", then any "moves"`)
	}
	if err != nil {
		return nil, err
	}
	return engine.NewGame(s.DB.Rules(), start)
}

// A failure is a reason not to answer "go". Its fields are those of Sanmill's strict errors.
type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Index   *int   `json:"action_index,omitempty"`
	Token   string `json:"token,omitempty"`
}

func (s *session) report(f *failure) {
	text, err := json.Marshal(struct {
		Version int    `json:"protocol_version"`
		Status  string `json:"status"`
		Command string `json:"command"`
		*failure
	}{1, "error", s.command, f})
	if err == nil && s.settings.strict {
		s.say("info string sanmill_error %s", text)
	} else {
		s.say("info string error: %s", f.Message)
	}
}
