package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/storage/sectorfile"
)

// Files that hold no values stand in for those of the whole game, which are more than 256.
func TestTheWholeGameNeedsFewDescriptors(t *testing.T) {
	dir, rules := t.TempDir(), engine.Rules{}
	err := os.WriteFile(filepath.Join(dir, sectorfile.LabelName), sectorfile.Label(rules), 0o666)
	for _, s := range rules.Reachable(rules.Start().Sector()) {
		file, createErr := os.Create(sectorfile.Path(dir, s))
		err = errors.Join(err, createErr, sectorfile.NewWriter(file, rules, s).Finish(nil, nil), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"stats"}, {"verify", "--checksums"}} {
		cmd, output := process(t, append(args, "--db", dir)...)
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 256 && exec "$@"`, "sh"}, cmd.Args...)
		if err := cmd.Run(); err != nil || !strings.Contains(output.String(), "318 sectors") {
			t.Errorf("%v: %v\n%.300s", args, err, output)
		}
	}
}
