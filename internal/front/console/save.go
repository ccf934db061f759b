package console

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"morris/engine"
	"morris/engine/record"
)

// record returns the game as it stands.
func (s *session) record() *record.Game {
	played, _ := engine.NewGame(s.rules, s.Opening.PositionAt(0))
	g := &record.Game{Game: *played, Tags: []record.Tag{
		{Name: "Date", Value: time.Now().Format("2006.01.02")},
		{Name: "White", Value: s.name(engine.White)},
		{Name: "Black", Value: s.name(engine.Black)},
	}}
	for _, m := range s.game.Moves() {
		if err := g.Play(m); err != nil {
			panic(err) // the same rules have accepted the same moves
		}
	}
	switch outcome := s.outcome(); {
	case outcome.Drawn:
		g.Result = record.Drawn
	case outcome.Over:
		g.Result = [...]string{engine.White: record.WhiteWon, engine.Black: record.BlackWon}[outcome.Winner]
	}
	return g
}

// saveAs starts to keep the record in a file. It overwrites none but its own.
func (s *session) saveAs(path string) error {
	switch {
	case path == "" && s.savedPath == "":
		return errors.New(`name a file, as in "save game.pgn"`)
	case path == "" || path == s.savedPath:
		return s.save()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already: choose another name for the record", path)
	}
	if err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	s.savedPath = path
	return errors.Join(file.Close(), s.save())
}

// save brings the file up to date, if there is one.
func (s *session) save() error {
	if s.savedPath == "" {
		return nil
	}
	err := os.WriteFile(s.savedPath, []byte(s.record().PGN()), 0o666)
	if s.saved = err == nil; !s.saved {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	return nil
}
