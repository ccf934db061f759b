//go:build js

package wasm

import (
	"errors"
	"io"
	"syscall/js"

	"morris/db"
)

// A pack reads a Source of js/glue.js, which deals in chunks.
type pack struct {
	script          js.Value
	size, chunkSize int64
}

// Open opens the pack that a script gives as a Source.
func Open(source js.Value, options db.Options) (*db.DB, error) {
	p := &pack{script: source, size: int64(source.Get("bytes").Float()), chunkSize: int64(source.Get("chunkBytes").Int())}
	options.ChunkBytes = p.chunkSize
	return db.OpenReader(p, p.size, &options)
}

// ReadAt implements [io.ReaderAt] for whole chunks. It asks for all of them before it waits for any.
func (p *pack) ReadAt(data []byte, offset int64) (n int, err error) {
	var chunks []any
	for at := offset; at < min(offset+int64(len(data)), p.size); at += p.chunkSize {
		chunks = append(chunks, p.script.Call("chunk", at/p.chunkSize))
	}
	settled := make(chan js.Value, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any { settled <- args[0]; return nil })
	defer settle.Release()
	js.Global().Get("Promise").Call("all", chunks).Call("then", settle, settle)
	result := <-settled
	if message := result.Get("message"); !message.IsUndefined() {
		return 0, errors.New(message.String())
	}
	for i := range chunks {
		n += js.CopyBytesToGo(data[n:], result.Index(i))
	}
	if n < len(data) {
		return n, io.EOF
	}
	return n, nil
}
