package record

import (
	"fmt"

	"morris/engine"
)

// The limits bound the time and memory that one line or game can take. They let
// the longest game through with all that an analysis adds to each move.
const (
	maxLineBytes = 1 << 20
	maxLineWords = 1 << 18
	maxGameBytes = 16 << 20
	maxGameWords = 1 << 20
	maxPlies     = 100_000
	maxTags      = 1000
	maxWarnings  = 10
	maxDepth     = 100       // of variations within variations
	maxNoteBytes = 1_000_000 // of a variation, or of a move's comments: PGN may write each on one line
)

func tooLong(what string, limit int, unit string) error {
	return fmt.Errorf("%s is %w, with over %d %s", what, ErrTooLong, limit, unit)
}

var errLongLine = fmt.Errorf("%w or %d words: it needs line breaks, or is no text of games", tooLong("the line", maxLineBytes, "bytes"), maxLineWords)

// checkLimits reports the first limit that the game has passed.
func (b *builder) checkLimits() error {
	switch {
	case b.bytes > maxGameBytes:
		return tooLong("the game", maxGameBytes, "bytes")
	case b.words > maxGameWords:
		return tooLong("the game", maxGameWords, "words")
	case b.game.Plies() > maxPlies || b.steps > maxPlies+engine.Points: // after a fault only steps are counted
		return tooLong("the game", maxPlies, "plies")
	case len(b.game.Tags) > maxTags:
		return tooLong("the header", maxTags, "tags")
	case b.depth > maxDepth:
		return tooLong("the nest of variations", maxDepth, "open brackets")
	case b.comment.Len() > maxNoteBytes || b.variation.Len() > maxNoteBytes:
		return tooLong("a comment or a variation", maxNoteBytes, "bytes")
	}
	return nil
}
