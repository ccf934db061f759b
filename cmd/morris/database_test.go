package main

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"morris/db/search"
	"morris/engine"
)

const fourMenPack = "../../db/testdata/exact.pack"

func servePack(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, fourMenPack) }

func TestAVariableNamesTheDefaultDatabase(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(servePack))
	defer server.Close()
	home, folder := t.TempDir(), filepath.Join(t.TempDir(), "three")
	t.Setenv("MORRIS_HOME", home)
	for _, step := range []struct {
		variable string
		status   int
		want     string
		args     []string
	}{
		{folder, exitFailure, "$MORRIS_DB: there is no database", []string{"stats"}},
		{folder, 0, folder, []string{"solve", "--men", "3"}},
		{folder, 0, "holds 7 sectors", []string{"stats"}},
		{folder, 0, "holds 18 sectors", []string{"stats", "--db", fourMenPack}},
		{folder, exitFailure, "another $MORRIS_DB", []string{"stats", "--rules", "wmd"}},
		{fourMenPack, 0, "holds 18 sectors", []string{"stats"}},
		{fourMenPack, exitUsage, "$MORRIS_DB names a pack", []string{"solve", "--men", "3"}},
		{fourMenPack, 0, "morris solve --db " + shellQuote(filepath.Join(home, "standard")), []string{"query", "--men", "9", "--moves", "d6"}},
		{server.URL, 0, "holds 18 sectors", []string{"stats"}},
		{"", exitFailure, home, []string{"stats"}},
	} {
		t.Setenv(databaseVariable, step.variable)
		if got := morris(t, "", step.args...); got.status != step.status || !strings.Contains(got.stdout+got.stderr, step.want) {
			t.Errorf("%v with %q: %+v, want status %d and %q", step.args, step.variable, got, step.status, step.want)
		}
	}
}

func TestNoCommandShowsASignedURL(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(fourMenPack))))
	defer server.Close()
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, name := range []string{"exact.pack", "none.pack"} {
		url := server.URL + "/" + name + "?signature=secret"
		t.Setenv(databaseVariable, url)
		lines := [][]string{
			{"query", "--men", "9", "--moves", "d6"}, {"stats"}, {"find", "--sector", "9-9"}, {"solve"}, {"solve", "--plan"}, {"fingerprint", "--men", "9"},
			{"pack", "--out", filepath.Join(t.TempDir(), "a.pack")}, {"verify", "--checksums"}, {"verify", "--against", url}, {"verify", "--against", url, "--sample", "1"},
			{"--db", url, "stats"}, {"--db=" + url, "stats"}, {"stats", "-db=" + url}, {"stats", "--cache", url}, {"compare", url, url, "--sector", "9-9"},
		}
		for _, c := range commands {
			lines = append(lines, []string{c.name, "--help"}, []string{c.name, "--rules", "wmd"}, []string{c.name, "http://h/?secret"})
		}
		for _, args := range lines {
			if got := morris(t, "", args...); strings.Contains(got.stdout+got.stderr, "secret") {
				t.Errorf("%v: %+v", args, got)
			}
		}
	}
}

func TestCtrlCEndsAWaitForAServer(t *testing.T) {
	for answered := range int64(2) { // the server stalls while the pack is opened, and then while it is read
		for _, args := range [][]string{{"stats"}, {"export", "--sample", "9"}, {"verify", "--checksums"}, {"query", "--men", "4", "--moves", "d6"}} {
			ctx, interrupt := context.WithCancel(t.Context())
			var requests atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) <= answered {
					servePack(w, r)
					return
				}
				interrupt()
				<-r.Context().Done()
			}))
			var complaint strings.Builder
			if status := run(ctx, append(args, "--db", server.URL), newStreams(strings.NewReader(""), io.Discard, &complaint)); status != exitInterrupted {
				t.Errorf("%v after %d answers: status %d, %s", args, answered, status, &complaint)
			}
			interrupt()
			server.Close()
		}
	}
}

func FuzzFindConditions(f *testing.F) {
	f.Add("white a7 d7 black b6 empty g7", "15-25", "4-3")
	f.Add("WB.?????????????????????", "100-", "2-3-1-0")
	f.Fuzz(func(t *testing.T, pattern, plies, sector string) {
		if sectors, err := parseSectors(engine.Rules{}, []string{sector}); err == nil {
			if again, err := engine.ParseSector(sectors[0].String()); err != nil || again != sectors[0] {
				t.Errorf("%q gives the sector %v, which reads back as %v (%v)", sector, sectors[0], again, err)
			}
		}
		var q search.Query
		if q.SetPattern(pattern) != nil || q.SetPlies(plies) != nil {
			return
		}
		if all := q.White | q.Black | q.Empty; all.Len() != q.White.Len()+q.Black.Len()+q.Empty.Len() || all&^engine.AllPoints != 0 ||
			q.Plies != nil && (q.Plies.Least < 0 || q.Plies.Most < q.Plies.Least) {
			t.Errorf("%q and %q give the query %+v", pattern, plies, q)
		}
	})
}
