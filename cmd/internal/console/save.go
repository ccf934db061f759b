package console

import (
	"errors"
	"fmt"
	"io/fs"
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
	if _, err := os.Lstat(path + safefile.DraftSuffix); err == nil { // which every save would overwrite
		return fmt.Errorf("%s exists already: choose another name for the record", path+safefile.DraftSuffix)
	}
	if err := sectorfile.Spare(s.Opponent.DB.Path(), path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already: choose another name for the record", path)
	}
	if err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	if err := errors.Join(file.Close(), s.write(path)); err != nil {
		return errors.Join(err, os.Remove(path)) // it is empty, and would be in the way of the next try
	}
	return nil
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
	err := safefile.Replace(path, func(d *safefile.Draft) error {
		_, err := d.WriteString(s.pgn())
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot save the game: %w", err)
	}
	s.savedPath, s.saved = path, true
	return nil
}
