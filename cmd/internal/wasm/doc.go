// Package wasm is Go's end of js/glue.js. It serves the two programs in WebAssembly: that of
// the JavaScript package, in ./library, and that of a static site. They are apart because one
// needs a client for HTTP and the other a server, and each of those is a large part of a download.
package wasm
