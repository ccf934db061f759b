package record

import (
	"errors"
	"regexp"

	"morris/engine"
)

// This file deals with positions that stand among the moves of a record, or in place of them.

// finished matches a FEN or an MFEN whose phase says that the game is over.
var finished = regexp.MustCompile(`(?i)/\S{8}[\s_]+[wb-][\s_]+o[\s_]`)

// gameAt returns a game that starts from a position.
func (o Options) gameAt(position string) (*Game, error) {
	start, err := o.Rules.ParsePositionIn(o.Order, position)
	if err != nil {
		return nil, err
	}
	g, err := newGame(o.Rules, start)
	if err == nil && o.Rules.Status(start) == engine.InPlay && finished.MatchString(position) {
		g.Warnings = []string{"the FEN says that the game is over, as after a resignation or an agreed draw; the values are those of playing on"}
	}
	return g, err
}

// startAt makes a position the start of the game.
func (b *builder) startAt(position string) error {
	g, err := b.gameAt(position)
	if err == nil {
		b.game.Game, b.game.Warnings, b.placed = g.Game, append(b.game.Warnings, g.Warnings...), true
	}
	return err
}

// addPosition starts the game from a position, or goes on to it.
func (b *builder) addPosition(text string) {
	var err error
	if !b.placed && b.steps == 0 {
		err = b.startAt(text)
	} else if step, ok := b.stepTo(text); !ok {
		err = errors.New("the position does not follow from the moves before it")
	} else if step != nil {
		b.addMove(step.String(), *step, nil)
	}
	if err != nil {
		b.placed = true
		b.fail(err)
	}
}

// stepTo reports whether a position is the current one or a step on, as in a
// history that Malom copies, and returns any step. Programs differ on the counter, so it is not compared.
func (b *builder) stepTo(text string) (step *engine.Move, ok bool) {
	now := b.game.Position()
	next, err := b.Rules.ParsePositionIn(b.Order, text)
	is := func(p engine.Position) bool { p.Counter = next.Counter; return p == next }
	if err != nil || is(now) {
		return nil, err == nil
	}
	for _, whole := range b.Rules.Moves(now) {
		for _, m := range []engine.Move{whole, b.Rules.Steps(now, whole)[0]} {
			if after, err := b.Rules.Play(now, m); err == nil && is(after) {
				return &m, true
			}
		}
	}
	return nil, false
}

// addCommand starts the game of an engine's "position" command. No position means "startpos".
func (b *builder) addCommand(position string) {
	if b.command, b.inMoves = true, true; position != "" {
		b.addPosition(position)
	}
}

// retells reports whether a game holds that of the "position" command before it,
// and more. Sanmill's bug reports give the whole game after such a command, and its logs repeat it at each move.
func (b *builder) retells(command *Game) bool {
	if b.game.Occurrences(command.Position()) == 0 {
		return false
	}
	if b.command {
		return b.game.Plies() > command.Plies() && b.game.Occurrences(command.PositionAt(0)) > 0
	}
	return b.isBareList()
}

func (b *builder) isBareList() bool { return !b.placed && !b.command && len(b.game.Tags) == 0 }

var errUnrelated = errors.New(`the moves do not lead to the "position" line before them: if they start from it, give it in a FEN tag, and if they are another game, end that line with "*"`)
