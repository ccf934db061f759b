package sectorfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"morris/engine"
	"morris/internal/storage/checked"
	"morris/internal/storage/handle"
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

// List returns the sectors that have a file in a folder, in the order of [engine.Sector.Compare].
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
	slices.SortFunc(sectors, engine.Sector.Compare)
	return sectors, nil
}

// Label returns the contents of a folder's label.
func Label(rules engine.Rules) []byte { return sealLabel(int(VersionFor(rules)), rules.String()) }

func sealLabel(version int, rules string) []byte {
	body := fmt.Appendf(nil, labelBody, version, rules)
	return fmt.Appendf(body, "crc32c %08x\n", checked.Sum(body))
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
	return parseLabel(checked.Source{Format: format, Name: path}, text)
}

func parseLabel(in checked.Source, text []byte) (engine.Rules, error) {
	// A copy by way of Windows may have gained these.
	text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	var (
		version int
		name    string
	)
	if _, err := fmt.Sscanf(string(text), labelBody, &version, &name); err != nil || !bytes.Equal(text, sealLabel(version, name)) {
		return engine.Rules{}, in.Corrupt("the label fails its checksum")
	}
	if err := in.CheckVersion(version); err != nil {
		return engine.Rules{}, err
	}
	rules, err := engine.ParseRules(name)
	if err != nil {
		return engine.Rules{}, in.Newer(err)
	}
	return rules, nil
}

// InferRules returns the rules of most of the readable sector files in a folder, for when its label is lost.
func InferRules(dir string) (rules engine.Rules, found bool) {
	sectors, _ := List(dir) // a folder that cannot be listed has no readable file
	votes := map[engine.Rules]int{}
	for _, s := range sectors {
		if f, err := handle.OpenAs(Path(dir, s), NewFile); err == nil && f.Close() == nil {
			if votes[f.Rules()]++; votes[f.Rules()] > votes[rules] {
				rules = f.Rules()
			}
		}
	}
	return rules, len(votes) > 0
}
