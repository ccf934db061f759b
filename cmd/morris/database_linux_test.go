package main

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"morris/engine"
	"morris/internal/storage/sectorfile"
)

// Files that hold no values stand in for those of the whole game, which are more than 256.
func TestTheWholeGameNeedsFewDescriptors(t *testing.T) {
	dir, rules := t.TempDir(), engine.Rules{}
	sectors := rules.Reachable(rules.Start().Sector())
	err := os.WriteFile(filepath.Join(dir, sectorfile.LabelName), sectorfile.Label(rules), 0o666)
	for _, s := range sectors {
		file, createErr := os.Create(sectorfile.Path(dir, s))
		err = errors.Join(err, createErr, sectorfile.NewWriter(file, rules, s).Finish(nil, nil), file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	limited := func(args ...string) (*exec.Cmd, *bytes.Buffer) {
		cmd, output := process(t, append(args, "--db", dir)...)
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -n 256 && exec "$@"`, "sh"}, cmd.Args...)
		return cmd, output
	}
	for _, args := range [][]string{{"stats"}, {"verify", "--checksums"}} {
		cmd, output := limited(args...)
		if err := cmd.Run(); err != nil || !strings.Contains(output.String(), "318 sectors") {
			t.Errorf("%v: %v\n%.300s", args, err, output)
		}
	}

	server, _ := limited("serve", "--port", "0")
	address := startServer(t, server)
	for _, s := range sectors {
		response, err := http.Get(address + "standard/ending?pick=longest&sector=" + s.String())
		if err != nil {
			t.Fatal(err)
		}
		answer, err := io.ReadAll(response.Body)
		if err := errors.Join(err, response.Body.Close()); err != nil || !bytes.Contains(answer, []byte("has no win")) {
			t.Fatalf("for sector %v the server answers %s (%v)", s, answer, err)
		}
	}
}

// startServer returns the address at which a process serves until the test ends.
func startServer(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	cmd.Stdout = nil
	stdout, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	return regexp.MustCompile(`http://\S+`).FindString(line)
}
