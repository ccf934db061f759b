//go:build js

package main

import (
	"errors"
	"io"
	"strconv"
	"syscall/js"

	"golang.org/x/sync/singleflight"

	"morris/internal/storage/cache"
)

// chunkCacheBytes bounds the chunks in memory. The browser's storage has the others.
const chunkCacheBytes = 32 << 20

// A pack reads the Pack of page/site/pack.js, which deals in chunks.
type pack struct {
	script          js.Value
	size, chunkSize int64
	chunks          *cache.Cache[[]byte]
	flights         singleflight.Group
}

func newPack(script js.Value) *pack {
	return &pack{script: script, size: int64(script.Get("bytes").Float()), chunkSize: int64(script.Get("chunkBytes").Int()), chunks: cache.New[[]byte](chunkCacheBytes)}
}

// ReadAt implements [io.ReaderAt]. It asks for all the chunks that it lacks before it waits for any.
func (p *pack) ReadAt(data []byte, offset int64) (int, error) {
	if offset+int64(len(data)) > p.size {
		return 0, io.EOF
	}
	take := func(number int64, chunk []byte) {
		at := number*p.chunkSize - offset
		copy(data[max(at, 0):], chunk[max(-at, 0):])
	}
	awaited := map[int64]<-chan singleflight.Result{}
	for number := offset / p.chunkSize; number*p.chunkSize < offset+int64(len(data)); number++ {
		if chunk := p.chunks.Get(uint64(number)); chunk != nil {
			take(number, *chunk)
		} else {
			awaited[number] = p.flights.DoChan(strconv.FormatInt(number, 10), func() (any, error) { return p.fetch(number) })
		}
	}
	for number, flight := range awaited {
		result := <-flight
		if result.Err != nil {
			return 0, result.Err
		}
		take(number, result.Val.([]byte))
	}
	return len(data), nil
}

func (p *pack) fetch(number int64) (chunk []byte, err error) {
	settled := make(chan js.Value, 1)
	settle := js.FuncOf(func(_ js.Value, args []js.Value) any { settled <- args[0]; return nil })
	defer settle.Release()
	p.script.Call("chunk", number).Call("then", settle, settle)
	result := <-settled
	if message := result.Get("message"); !message.IsUndefined() {
		return nil, errors.New(message.String())
	}
	chunk = bytesOf(result)
	p.chunks.Put(uint64(number), chunk, len(chunk))
	return chunk, nil
}
