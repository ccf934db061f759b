package console

import (
	"errors"
	"fmt"
	"os"
	"time"

	"morris/engine"
	"morris/engine/record"
	"morris/internal/storage/sectorfile"
	"morris/internal/system/safefile"
)

// pgn writes the game as it stands.
func (s *session) pgn() string {
	g := record.Game{Game: *s.Game, Tags: []record.Tag{
		{Name: "Date", Value: time.Now().Format("2006.01.02")},
		{Name: "White", Value: s.name(engine.White)},
		{Name: "Black", Value: s.name(engine.Black)},
	}}
	if s.agreed.Over { // any other end shows in the moves
		g.Result = record.ResultOf(s.agreed)
	}
	return g.PGN()
}

// saveAs starts to keep the record in a file. It overwrites none but its own.
func (s *session) saveAs(path string) error {
	switch {
	case path == "" && s.savedPath == "":
		return errors.New(`name a file, as in "save game.pgn"`)
	case path == "" || path == s.savedPath:
		return s.save()
	}
	for _, name := range []string{path, path + safefile.DraftSuffix} { // every save would overwrite the second
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s exists already: choose another name for the record", name)
		}
	}
	if err := sectorfile.Spare(s.Opponent.DB.Path(), path); err != nil {
		return err
	}
	return s.write(path)
}

// save brings the file up to date, if there is one.
func (s *session) save() error {
	if s.savedPath == "" {
		return nil
	}
	s.saved = false
	return s.write(s.savedPath)
}

// write leaves the earlier record as it was if it fails.
func (s *session) write(path string) error {
	err := safefile.Make(path, path == s.savedPath, func(d *safefile.Draft) error {
		_, err := d.WriteString(s.pgn())
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	s.savedPath, s.saved = path, true
	return nil
}
