//go:build js

// Wasm is the engine as the page's worker loads it. It defines one function, from JSON to JSON.
package main

import (
	"syscall/js"

	"github.com/holly-syntax/holly/playground/engine"
)

func main() {
	var e engine.Engine
	js.Global().Set("holly", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return e.Call(args[0].String(), args[1].String())
	}))
	select {}
}
