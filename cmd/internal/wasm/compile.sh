#!/bin/sh
# Writes a program in WebAssembly into a folder, with the two scripts that run it. Call it from the repository's root.
set -eu
usage='usage: compile.sh PACKAGE FOLDER'
program=${1:?$usage} folder=${2:?$usage}

GOOS=js GOARCH=wasm CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags='-s -w' -o "$folder/morris" "$program"

# A plain host compresses nothing, so the browser is given gzip to undo.
# The name does not say so, or some hosts would have it undone on the way.
gzip -fnS .bin "$folder/morris"

# Go's script has to come from the release that compiles the program. As a module,
# it reads and writes a given object in place of the host's globals.
{
	echo 'export function newGo(globalThis, setTimeout) {'
	cat "$(go env GOROOT)/lib/wasm/wasm_exec.js"
	echo 'const { fs, Go } = globalThis;'
	echo 'return new Go();'
	echo '}'
} >"$folder/wasm_exec.js"
cp js/glue.js "$folder/"
