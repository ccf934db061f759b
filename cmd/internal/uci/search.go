package uci

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"

	"morris/cmd/internal/answer"
	"morris/db"
	"morris/db/play"
	"morris/engine"
)

// search answers "go". The answer takes a moment whatever the limits, so it ignores them.
func (s *session) search(ctx context.Context, args []string) error {
	if f := cmp.Or(s.settings.refusal(), s.badInput); f != nil {
		s.decline(f)
		return nil
	}
	top := 0
	if i := slices.Index(args, "topn"); i >= 0 && i+1 < len(args) {
		top, _ = strconv.Atoi(args[i+1]) // what is no number asks for no list
	}
	token, err := s.think(ctx, top)
	if err != nil {
		s.decline(&failure{Code: "database_error", Message: err.Error()})
		if errors.Is(err, db.ErrCorrupt) || errors.Is(err, db.ErrClosed) || ctx.Err() != nil {
			return err
		}
		return nil // a server that is busy now may answer the next "go"
	}
	if s.withheld = token; !slices.Contains(args, "infinite") {
		s.release()
	}
	return nil
}

// decline answers "go" with no move.
func (s *session) decline(f *failure) {
	if s.report(f); !s.settings.strict {
		s.say("bestmove none") // or the caller would wait for ever
	}
}

func (s *session) release() {
	if s.withheld != "" {
		s.say("bestmove %s", s.withheld)
		s.withheld = ""
	}
}

// think prints what it finds, and returns the word for "bestmove".
func (s *session) think(ctx context.Context, top int) (string, error) {
	p := s.game.Position()
	s.game.NoProgressLimit, s.game.IgnoreRepetition, s.game.CountShiftsOnly = s.settings.limitAt(p), !s.settings.repetition, true
	for _, doubt := range answer.Doubts(s.DB.Rules(), s.Start, s.game.PositionAt(0)) {
		s.say("info string %s", doubt)
	}
	if outcome := s.game.Outcome(); outcome.Over {
		s.say("info string the game is over: %s", outcome.Reason)
		if status := s.DB.Rules().Status(p); status == engine.InPlay || status == engine.LimitReached {
			return "draw", nil
		}
		return "none", nil
	}
	// The list draws on a copy of the random source, so that it breaks ties as the choice will.
	if err := s.listBest(ctx, s.player(new(s.source)), top); err != nil {
		return "", err
	}
	choice, err := s.player(&s.source).Choose(ctx, s.game)
	if err != nil {
		return "", err
	}
	step := s.firstStep(choice.Move)
	if choice.Value.Result == db.Unknown {
		s.say("info string the database does not hold this position, so a short search chose the move")
		return step.String(), nil
	}
	score, err := s.score(choice)
	if err != nil {
		return "", err
	}
	if score.doubt != "" {
		s.say("info string %s", score.doubt)
	}
	s.say("info depth 1 score %v pv %v", score, step)
	return step.String(), nil
}

func (s *session) player(source rand.Source) play.Player {
	player := play.Player{DB: s.DB, Level: s.settings.level, Unranked: !s.settings.rankDraws}
	if s.settings.shuffling || player.Level != play.Perfect {
		player.Rand = rand.New(source)
	}
	return player
}

func (s *session) firstStep(m engine.Move) engine.Move {
	return s.DB.Rules().Steps(s.game.Position(), m)[0]
}

// listBest answers "topn". Moves that differ only in a later step are one here.
func (s *session) listBest(ctx context.Context, player play.Player, top int) error {
	if top <= 0 {
		return nil
	}
	moves, err := player.Moves(ctx, s.game)
	var listed []engine.Move
	for _, m := range moves {
		if step := s.firstStep(m.Move); len(listed) < top && m.Value.Result != db.Unknown && !slices.Contains(listed, step) {
			listed = append(listed, step)
			score, err := s.score(m)
			if err != nil {
				return err
			}
			s.say("info topn rank %d move %v score cp %d", len(listed), step, score.centipawns)
		}
	}
	return err
}
