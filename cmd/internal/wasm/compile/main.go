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
	path := filepath.Join(dir, "morris.bin")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path+".wasm", program)
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"), os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}
	// The script has to come from the release of Go that compiles the program.
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	wasm, wasmErr := os.ReadFile(path + ".wasm")
	script, scriptErr := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	glue, glueErr := os.ReadFile("js/glue.js")
	if err := errors.Join(wasmErr, scriptErr, glueErr, os.Remove(path+".wasm")); err != nil {
		return err
	}
	// A plain host compresses nothing, so the browser is given gzip to undo.
	// The name does not say so, or some hosts would have it undone on the way.
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, err = w.Write(wasm)
	return errors.Join(err, w.Close(), os.WriteFile(path, compressed.Bytes(), 0o666),
		os.WriteFile(filepath.Join(dir, "wasm_exec.js"), fmt.Appendf(nil, wrapper, script), 0o666),
		os.WriteFile(filepath.Join(dir, "glue.js"), glue, 0o666))
}
