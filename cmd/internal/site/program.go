package site

import "io/fs"

// Program is Morris in WebAssembly, for [Options]. It is nil unless the binary was built with
// the tag "site", as the Makefile does once it has compiled it. So no build embeds a stale one.
var Program fs.FS
