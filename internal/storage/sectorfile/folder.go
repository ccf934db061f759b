package sectorfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morris/engine"
)

const (
	// LabelName is the name of the file that makes a folder a database and says its rules.
	LabelName = "morris-rules.txt"

	suffix       = ".sector"
	labelBody    = "morris database\nformat %d\nrules %s\n"
	maxLabelSize = 1 << 10
)

// Path returns the name of a sector's file in a folder.
func Path(dir string, s engine.Sector) string { return filepath.Join(dir, s.String()+suffix) }

// SectorOf returns the sector whose file has this name.
func SectorOf(name string) (engine.Sector, bool) {
	s, err := engine.ParseSector(strings.TrimSuffix(name, suffix))
	return s, err == nil && name == Path("", s)
}

// List returns the sectors that have a file in a folder, in the order of [Compare].
func List(dir string) ([]engine.Sector, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var sectors []engine.Sector
	for _, entry := range entries {
		if s, ok := SectorOf(entry.Name()); ok {
			sectors = append(sectors, s)
		}
	}
	slices.SortFunc(sectors, Compare)
	return sectors, nil
}

// Compare orders sectors so that no turn leads to a later one, but for slides
// between the two sectors of an endgame.
func Compare(a, b engine.Sector) int {
	return cmp.Or(a.MoverHand+a.OpponentHand-b.MoverHand-b.OpponentHand, a.Mover+a.Opponent-b.Mover-b.Opponent, a.Mover-b.Mover)
}

// Dispensable reports whether a sector is one that a small database does without,
// since a short search recovers its values: Black's placements, and the
// stronger side's moves in an endgame.
func Dispensable(s engine.Sector) bool {
	return s.MoverHand > s.OpponentHand || !s.Placing() && s.Mover > s.Opponent
}

// Label returns the contents of a folder's label.
func Label(rules engine.Rules) []byte { return sealLabel(Version, rules.String()) }

func sealLabel(version int, rules string) []byte {
	body := fmt.Appendf(nil, labelBody, version, rules)
	return fmt.Appendf(body, "crc32c %08x\n", checksum(body))
}

// ReadLabel returns the rules of a folder. If it has no label the error wraps [os.ErrNotExist].
func ReadLabel(dir string) (engine.Rules, error) {
	path := filepath.Join(dir, LabelName)
	file, err := os.Open(path)
	if err != nil {
		return engine.Rules{}, err
	}
	text, err := io.ReadAll(io.LimitReader(file, maxLabelSize))
	if err := errors.Join(err, file.Close()); err != nil {
		return engine.Rules{}, err
	}
	rules, err := parseLabel(text)
	if err != nil {
		return engine.Rules{}, fmt.Errorf("%s: %w", path, err)
	}
	return rules, nil
}

func parseLabel(text []byte) (engine.Rules, error) {
	// A copy by way of Windows may have gained these.
	text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	var (
		version int
		name    string
	)
	if _, err := fmt.Sscanf(string(text), labelBody, &version, &name); err != nil || !bytes.Equal(text, sealLabel(version, name)) {
		return engine.Rules{}, corrupt("the label fails its checksum")
	}
	if version > Version {
		return engine.Rules{}, newerFormat(version)
	}
	rules, err := engine.ParseRules(name)
	if err != nil {
		return engine.Rules{}, corrupt("%v", err)
	}
	return rules, nil
}

// InferRules returns the rules of most of the readable sector files in a folder, for when its label is lost.
func InferRules(dir string) (rules engine.Rules, found bool) {
	sectors, _ := List(dir) // a folder that cannot be listed has no readable file
	votes := map[engine.Rules]int{}
	for _, s := range sectors {
		if f, err := openPath(Path(dir, s)); err == nil && f.Close() == nil {
			if votes[f.Rules()]++; votes[f.Rules()] > votes[rules] {
				rules = f.Rules()
			}
		}
	}
	return rules, len(votes) > 0
}
