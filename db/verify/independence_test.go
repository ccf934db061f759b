package verify

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// borrowed lists the functions and variables of db and engine that the verifier
// may use: those that read, and a sector's name. Types, fields and constants hold
// no logic, and are free. TestImportRules keeps the other packages out.
var borrowed = []string{
	"(*morris/db.DB).Check", "(*morris/db.DB).Derived", "(*morris/db.DB).Kind", "(*morris/db.DB).Probe",
	"(*morris/db.DB).Rules", "(*morris/db.DB).Sectors", "(*morris/db.DB).Stats", "(*morris/db.DB).Table",
	"(*morris/db.Table).Read", "(*morris/db.Table).Value", "morris/db.ErrNotSolved", "morris/db.ErrNoDistances",
	"(morris/engine.Sector).String",
}

func TestVerifierSharesNoLogicWithTheSolver(t *testing.T) {
	fset := token.NewFileSet()
	paths, err := filepath.Glob("*.go")
	must(t, err)
	var files []*ast.File
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(fset, path, nil, 0)
			must(t, err)
			files = append(files, file)
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, err = (&types.Config{Importer: compiledPackages(t, fset)}).Check("verify", fset, files, info)
	must(t, err)

	used := map[string]bool{}
	for at, object := range info.Uses {
		if object.Pkg() == nil || object.Pkg().Path() != "morris/db" && object.Pkg().Path() != "morris/engine" {
			continue
		}
		var name string
		if function, ok := object.(*types.Func); ok {
			name = function.FullName()
		} else if variable, ok := object.(*types.Var); ok && !variable.IsField() {
			name = object.Pkg().Path() + "." + object.Name()
		}
		if used[name] = true; name != "" && !slices.Contains(borrowed, name) {
			t.Errorf("%v: the verifier uses %s", fset.Position(at.Pos()), name)
		}
	}
	for _, name := range borrowed {
		if !used[name] {
			t.Errorf("%s is allowed but not used", name)
		}
	}
}

// compiledPackages imports from the build cache, which is much quicker than from source.
func compiledPackages(t *testing.T, fset *token.FileSet) types.Importer {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("this test needs the go command")
	}
	list, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", ".").Output()
	must(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(string(list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	return importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
}
