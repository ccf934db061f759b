//go:build site

package site

import (
	"embed"
	"io/fs"
)

//go:embed compiled
var compiled embed.FS

func init() { Program, _ = fs.Sub(compiled, "compiled") } // which fails only for an impossible name
