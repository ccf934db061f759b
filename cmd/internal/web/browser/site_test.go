// Package browser tests the web board in browsers. It is a module of its own, so
// that a program that imports Morris need not download the browsers' driver.
package browser

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	static "morris/cmd/internal/site"
	"morris/cmd/internal/web"
	"morris/db"
	"morris/db/pack"
	"morris/engine"
	"morris/internal/dbtest"
	"morris/solver"
)

// lossIn26 is Gasser's longest ending of three men against three.
const lossIn26 = ".WW....B.B....B........W b 0 0"

// patience only keeps a failure from hanging: no test depends on the machine's speed.
const patience = 2 * time.Minute

// shared is the folder for what several tests use, and making lets one of them at a time add to it.
var (
	shared string
	making sync.Mutex
)

func TestMain(m *testing.M) {
	var err error
	if shared, err = os.MkdirTemp("", "morris-browser"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(shared)
	m.Run()
}

// once returns a path in the shared folder, which the first call has to create.
func once(t testing.TB, name string, create func(path string) error) string {
	t.Helper()
	making.Lock()
	defer making.Unlock()
	path := filepath.Join(shared, name)
	if _, err := os.Stat(path); err != nil {
		if err := create(path); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func packed(t testing.TB, rules engine.Rules, men int, kind db.Kind) string {
	t.Helper()
	name := fmt.Sprint(rules, "-", men)
	dir := once(t, name, func(dir string) error {
		return solver.Solve(t.Context(), dir, solver.Options{Rules: rules, Targets: []engine.Sector{{MoverHand: men, OpponentHand: men}}})
	})
	return once(t, name+"."+kind.String(), func(path string) error {
		_, err := pack.Write(t.Context(), dir, path, kind, pack.Options{})
		return err
	})
}

// A site is the board at an address, until its test ends.
type site struct{ url string }

// serve does what "morris serve" does.
func serve(t *testing.T, rules engine.Rules, men int, kind db.Kind) site {
	t.Helper()
	d := dbtest.OpenPath(t, packed(t, rules, men, kind))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- web.Server{DB: d, Timeout: patience}.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	return site{"http://" + listener.Addr().String()}
}

// host does what "morris site" does, and puts the folder on a plain host.
func host(t *testing.T, rules engine.Rules, men int, kind db.Kind) site {
	t.Helper()
	return hostWith(t, plainHost(writeSite(t, t.TempDir(), packed(t, rules, men, kind), 0)))
}

const repository = "../../../.."

// compiled returns the folder that holds a program in WebAssembly, and its glue.
func compiled(t testing.TB, program string) string {
	t.Helper()
	return once(t, filepath.Base(program), func(dir string) error {
		compile := exec.Command("sh", "cmd/internal/wasm/compile.sh", program, dir)
		compile.Dir, compile.Stderr = repository, os.Stderr
		return compile.Run()
	})
}

func writeSite(t testing.TB, dir, pack string, splitBytes int64) string {
	t.Helper()
	return writeSiteWith(t, dir, pack, static.Options{SplitBytes: splitBytes})
}

func writeSiteWith(t testing.TB, dir, pack string, o static.Options) string {
	t.Helper()
	o.Program = os.DirFS(compiled(t, "./cmd/internal/site/worker"))
	if _, err := static.Write(t.Context(), pack, dir, o); err != nil {
		t.Fatal(err)
	}
	return dir
}

// plainHost sends files and ranges over HTTP/1.1. It compresses nothing, and knows no type of Morris's own files.
func plainHost(dir string) http.Handler {
	files := http.FileServer(http.Dir(dir))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".bin") || strings.HasSuffix(r.URL.Path, ".json") {
			w.Header().Set("Content-Type", "application/octet-stream")
		}
		files.ServeHTTP(w, r)
	})
}

// hostWith puts a site below the host's root. Each has a port of its own, and so starts with nothing stored.
func hostWith(t testing.TB, files http.Handler) site {
	const folder = "/games/mill"
	server := httptest.NewServer(http.StripPrefix(folder, files))
	t.Cleanup(server.Close)
	t.Cleanup(server.CloseClientConnections) // which ends the requests that a test has left hanging
	return site{server.URL + folder}
}
