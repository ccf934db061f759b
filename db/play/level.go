package play

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// A Level is a strength of play. The zero value is perfect.
type Level uint8

// The levels, from the strongest down.
const (
	Perfect Level = iota
	Expert
	Club
	Casual
	Beginner
)

// styles says how each level plays.
var styles = [...]struct {
	name   string
	lapses float64 // the share of moves that a search chooses instead of the database
	depth  int     // of that search, in plies
}{
	Perfect:  {"perfect", 0, 4},
	Expert:   {"expert", 0.2, 4},
	Club:     {"club", 1, 4},
	Casual:   {"casual", 1, 2},
	Beginner: {"beginner", 1, 0},
}

// Levels returns every level, the weakest first.
func Levels() []Level { return []Level{Beginner, Casual, Club, Expert, Perfect} }

// String returns the level's name, such as "club".
func (l Level) String() string {
	if l > Beginner {
		return "Level(" + strconv.Itoa(int(l)) + ")"
	}
	return styles[l].name
}

// ParseLevel reads a level's name, or its place in [Levels] from 1.
func ParseLevel(text string) (Level, error) {
	for i, l := range Levels() {
		if strings.EqualFold(text, l.String()) || text == strconv.Itoa(i+1) {
			return l, nil
		}
	}
	return Perfect, fmt.Errorf("%w: unknown level %.30q: choose beginner, casual, club, expert or perfect, or 1 to 5", fs.ErrInvalid, text)
}
