//go:build js

package wasm

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"syscall/js"

	"morris/db"
	"morris/engine"
)

// A Task takes what a script has given, and returns a value for JSON.
type Task func(ctx context.Context, given js.Value) (any, error)

// Serve does the tasks that the glue asks for by name, each on a goroutine of its own. It never returns.
func Serve(tasks map[string]Task) {
	js.Global().Call("started", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go answer(args[0], tasks[args[0].Get("task").String()])
		return nil
	}))
	select {} // the glue takes any end for a crash
}

// answer answers a Call, as glue.js declares it.
func answer(call js.Value, task Task) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	abort := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
	call.Set("abort", abort)
	defer abort.Release()
	defer call.Delete("abort")

	result, err := task(ctx, call.Get("given"))
	if err != nil {
		call.Call("fail", codeOf(err), err.Error())
		return
	}
	text, _ := json.Marshal(result) // which holds only strings and numbers
	call.Call("answer", string(text))
}

// codes name the errors that wrap these. index.d.ts lists them.
var codes = map[error]string{
	engine.ErrIllegalMove: "illegal-move", fs.ErrInvalid: "invalid", db.ErrClosed: "closed", db.ErrNotSolved: "not-solved", db.ErrCorrupt: "corrupt",
}

func codeOf(err error) string {
	for known, code := range codes {
		if errors.Is(err, known) {
			return code
		}
	}
	return "read-failed"
}

// Bytes copies a Uint8Array.
func Bytes(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
