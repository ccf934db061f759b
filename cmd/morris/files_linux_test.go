package main

import (
	"errors"
	"maps"
	"os"
	"strings"
	"testing"

	"morris/db"
	"morris/engine"
	"morris/internal/dbtest"
)

func TestNoCommandHarmsWhatItReads(t *testing.T) {
	emptyWorker(t)
	dir := dbtest.Solved(t, engine.Rules{NoFlying: true}, 3)
	pack, standard := mustRead(t, dbtest.Packed(t, dir, db.Exact)), mustRead(t, "../../db/testdata/exact.pack")
	t.Chdir(t.TempDir())
	err := errors.Join(os.Symlink(dir, "folder"), os.Link(dir+"/3-3-0-0.sector", "hard"), os.Symlink(dir+"/3-3-0-0.sector", "soft.part"),
		os.WriteFile("std_3_3_0_0.sec2.part", standard, 0o666), os.WriteFile("game.part", []byte("d6 d2"), 0o666))
	for _, name := range []string{"v.pack", "a.part", "b.work.part", "c.lock", "morris-site.json.part"} {
		err = errors.Join(err, os.WriteFile(name, pack, 0o666))
	}
	if err := errors.Join(err, os.Symlink("v.pack", "link")); err != nil {
		t.Fatal(err)
	}
	folder := dbtest.Contents(t, dir)
	for _, line := range []string{
		"prove --men 3 --force --db v.pack --out v.pack",
		"prove --men 3 --force --db link --out ./v.pack",
		"prove --men 3 --db a.part --out a",
		"prove --men 3 --db b.work.part --out b",
		"prove --men 3 --db c.lock --out c",
		"prove --men 3 --force --db folder --out folder/morris-rules.txt",
		"pack --force --db folder --out " + dir + "/3-3-0-0.sector",
		"pack --force --db folder --out hard",
		"pack --db folder --out soft",
		"pack --db folder --out folder/9-9-0-0.sector",
		"solve --men 3 --db folder --cpu-profile folder/3-3-0-0.sector",
		"site --db morris-site.json.part --out .",
		"export --format malom --sector 3-3 --db std_3_3_0_0.sec2.part --out .",
		"play --db folder --save folder/4-4-0-0.sector",
		"play --db folder --men 3 --resume game.part --save game",
	} {
		before := filesHere(t)
		got := morris(t, "quit\n", strings.Fields(line)...)
		if got.status == 0 || !strings.Contains(got.stderr, "choose another") || !maps.Equal(before, filesHere(t)) || !maps.Equal(folder, dbtest.Contents(t, dir)) {
			t.Errorf("%s: %+v", line, got)
		}
	}
	mustRun(t, "pack", "--db", "folder", "--out", "folder/beside.pack")
}

func TestARefusedCommandDeletesNothing(t *testing.T) {
	dir := dbtest.Solved(t, engine.Rules{}, 3)
	t.Chdir(t.TempDir())
	for _, name := range []string{"old", "old.part", "old.work.part", "new.part", "new.work.part"} {
		if err := os.WriteFile(name, []byte("hours of work"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	before := filesHere(t)
	for _, line := range []string{
		"prove --men 3 --out old",
		"prove --men 9 --out new",
		"prove --men 3 --out new --memory 20MiB",
		"pack --out old",
		"play --save old",
		"solve --men 3 --rules wmd --cpu-profile new.part",
	} {
		if got := morris(t, "", append(strings.Fields(line), "--db", dir)...); got.status == 0 || !maps.Equal(before, filesHere(t)) {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

// filesHere returns the contents of each file in the working folder.
func filesHere(t *testing.T) map[string]string {
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name()) // a folder has none
		files[entry.Name()] = string(data)
	}
	return files
}
