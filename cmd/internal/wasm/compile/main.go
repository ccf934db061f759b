// Command compile writes a program in WebAssembly into a folder, with the two
// scripts that run it. The Makefile calls it, from the repository's root.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// wrapper makes a module of Go's script, which then reads and writes a given object in place of the host's globals.
const wrapper = `export function newGo(globalThis, setTimeout) {
%s
const { fs, Go } = globalThis;
return new Go();
}
`

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: compile PACKAGE FOLDER")
	}
	if err := compile(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func compile(program, dir string) error {
	wasm, err := build(program)
	if err != nil {
		return err
	}
	// The script has to come from the release of Go that compiles the program.
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	script, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	glue, err := os.ReadFile("js/glue.js")
	if err != nil {
		return err
	}
	// A plain host compresses nothing, so the browser is given gzip to undo.
	// The name does not say so, or some hosts would have it undone on the way.
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, err = w.Write(wasm)
	return errors.Join(err, w.Close(), os.MkdirAll(dir, 0o777),
		os.WriteFile(filepath.Join(dir, "morris.bin"), compressed.Bytes(), 0o666),
		os.WriteFile(filepath.Join(dir, "wasm_exec.js"), fmt.Appendf(nil, wrapper, script), 0o666),
		os.WriteFile(filepath.Join(dir, "glue.js"), glue, 0o666))
}

func build(program string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "morris-worker")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "morris.wasm")
	command := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, program)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	if err := command.Run(); err != nil {
		return nil, fmt.Errorf("go build: %w", err)
	}
	return os.ReadFile(path)
}
