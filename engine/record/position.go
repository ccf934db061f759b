package record

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"morris/engine"
)

// This file deals with positions on one line, which stand among the moves of a record or in place of them.

var (
	positionCommand = pattern(`\bposition\s+(startpos\b|fen\s)`)
	positionLabel   = pattern(`^(\pL[\pL\d ]+:\s*|(from|fen|position)\s+)`)
	positionStart   = pattern(`^["'“]?(mfen/|[o@*x]{8}/|-?[01](, ?-?[01]){23}|[wb]:w[a-g1-7,]*:b|[wb.…e/]{8,}[\s,;|"]+(w|b|white|black)\b|[.…e]*[wb][wb.…e/]{20}|[012]{20}|[ome]{20})`)
	listsStart      = pattern(`^["'“]?(` + sideName + `|w|b)[\s:=,'’]`)
	movesWord       = pattern(`(^|\s)moves(\s|$)`)
	nnmmRow         = pattern(`^([ome]{24}(\d)\d{3})-(` + point + `)(` + point + `)?(` + point + `)?$`)
	// finished matches a FEN or an MFEN whose phase says that the game is over.
	finished = pattern(`/\S{8}[\s_]+[wb-][\s_]+o[\s_]`)
)

// cutMoves divides "POSITION moves MOVES".
func cutMoves(text string) (position, moves string) {
	if at := movesWord.FindStringIndex(front(text)); at != nil {
		return text[:at[0]], text[at[1]:]
	}
	return text, ""
}

// readPosition reads a position, which may have a label before it and "moves ..." after it.
func (l *lexer) readPosition(line string) bool {
	for _, text := range slices.Compact([]string{line, line[len(positionLabel.FindString(front(line))):]}) {
		certain := positionStart.MatchString(front(text))
		if !certain && !listsStart.MatchString(front(text)) {
			continue
		}
		position, moves := cutMoves(text)
		// Moves with the sides' names before them begin as lists of points do.
		if _, err := l.settings.rules.ParsePosition(position); certain || err == nil {
			return l.emit(token{kind: positionToken, text: position}) && l.scanText(moves)
		}
	}
	return false
}

// readCommand reads "position fen FEN moves ...", as it is sent to an engine or as a log has it after a prefix.
func (l *lexer) readCommand(line string) bool {
	at := positionCommand.FindStringSubmatchIndex(front(line))
	// In a tag, a comment or a variation these are just words.
	prefix := line[:at[0]]
	if other := new(lexer); other.scanWords(prefix) && hasKind(other.tokens, moveToken) || strings.ContainsAny(prefix, "{;") ||
		tagStart.MatchString(prefix) && strings.Contains(prefix, `"`) || strings.Count(prefix, "(") > strings.Count(prefix, ")") {
		return false
	}
	position, moves := cutMoves(line[at[1]:])
	if strings.EqualFold(line[at[2]:at[3]], "startpos") {
		position, moves = "", position+" "+moves
	}
	return l.emit(token{kind: commandToken, text: position}) && l.scanText(moves)
}

// readNNMM reads a row of the NNMM data set: a position, and the points of one move run together.
func (l *lexer) readNNMM(line string) bool {
	parts := nnmmRow.FindStringSubmatch(line)
	joint := map[bool]string{true: "-", false: "x"}[parts[2] == "0"] // by the mover's hand
	move := strings.TrimRight(parts[3]+joint+parts[4]+"x"+parts[5], "-x")
	return l.emit(token{kind: breakToken}, token{kind: positionToken, text: parts[1]}, classify(move), token{kind: resultToken})
}

// gameAt returns a game that starts from a position.
func (o Options) gameAt(position string) (*Game, error) {
	start, err := o.Rules.ParsePositionIn(o.Order, position)
	if err = cmp.Or(o.Rules.Validate(), err); err != nil {
		return nil, err
	}
	g := newGame(o.Rules, start)
	if o.Rules.Status(start) == engine.InPlay && finished.MatchString(position) {
		g.Warnings = []string{"the FEN says that the game is over, as after a resignation or an agreed draw; the values are those of playing on"}
	}
	return g, err
}

// startAt makes a position the start of the game.
func (b *builder) startAt(position string) {
	g, err := b.gameAt(position)
	if b.placed = true; err != nil {
		b.fail(err)
		return
	}
	b.game.Game, b.game.Warnings = g.Game, append(b.game.Warnings, g.Warnings...)
}

// addPosition starts the game from a position, or goes on to it.
func (b *builder) addPosition(text string) {
	if !b.placed && b.steps == 0 {
		b.startAt(text)
	} else if step, ok := b.stepTo(text); !ok {
		b.fail(errors.New("the position does not follow from the moves before it"))
	} else if step != nil {
		b.addMove(step.String(), *step, nil)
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

// retells reports whether a game holds that of the "position" command before it,
// and more. Sanmill's bug reports give the whole game after such a command, and its logs repeat it at each move.
func (b *builder) retells(command *Game) bool {
	goesOn := b.command && b.game.Plies() > command.Plies() && b.game.Occurrences(command.PositionAt(0)) > 0
	return b.game.Occurrences(command.Position()) > 0 && (goesOn || b.isBareList())
}

func (b *builder) isBareList() bool { return !b.placed && !b.command && len(b.game.Tags) == 0 }

var errUnrelated = errors.New(`the moves do not lead to the "position" line before them: if they start from it, give it in a FEN tag, and if they are another game, end that line with "*"`)
