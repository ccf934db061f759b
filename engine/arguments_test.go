package engine_test

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"morris/engine"
	"morris/engine/record"
)

// exports has every exported function, and a value of every type that has methods.
var exports = map[string]any{
	"NewGame": engine.NewGame, "ParseMove": engine.ParseMove, "ParsePoint": engine.ParsePoint, "ParseRules": engine.ParseRules,
	"ParseOrder": engine.ParseOrder, "Order": engine.Order{},
	"ParseSector": engine.ParseSector, "ReadingOrder": engine.ReadingOrder, "Start": engine.Start,
	"Board": engine.Board(0), "Color": engine.Color(0), "Game": &engine.Game{}, "Move": engine.Move{}, "Point": engine.Point(0),
	"Position": engine.Position{}, "Rules": engine.Rules{}, "Sector": engine.Sector{}, "Set": engine.Set(0),
	"Status": engine.Status(0), "Symmetry": engine.Symmetry(0),
	"Generator": &engine.Generator{}, "PathEnds": engine.PathEnds, "Presets": engine.Presets, "RulesFromCode": engine.RulesFromCode,
	"Pass": engine.Pass, "Switch": engine.Switch{}, "Switches": engine.Switches,

	"record/ParseMove": record.ParseMove, "record/ParseMoves": record.ParseMoves, "record/Read": record.Read, "record/ReadOne": record.ReadOne,
	"record/ResultOf": record.ResultOf, "record/Parse": record.Parse, "record/ReadList": record.ReadList, "record/ReadRows": record.ReadRows, "record/Error": &record.Error{}, "record/Game": &record.Game{},
}

func TestTheListOfExportsIsWhole(t *testing.T) {
	for _, folder := range []string{"", "record/"} {
		paths, _ := filepath.Glob(folder + "*.go")
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, decl := range file.Decls {
				if f, ok := decl.(*ast.FuncDecl); ok && f.Name.IsExported() {
					if name := ownerOf(f); name.IsExported() && exports[folder+name.Name] == nil {
						t.Errorf("%s%s is not among the exports", folder, name)
					}
				}
			}
		}
	}
}

// ownerOf returns the name of a function, or that of a method's type.
func ownerOf(f *ast.FuncDecl) *ast.Ident {
	if f.Recv == nil {
		return f.Name
	}
	if pointer, ok := f.Recv.List[0].Type.(*ast.StarExpr); ok {
		return pointer.X.(*ast.Ident)
	}
	return f.Recv.List[0].Type.(*ast.Ident)
}

func TestNoExportPanics(t *testing.T) {
	for name, export := range exports {
		random, value := rand.New(rand.NewPCG(6, 6)), reflect.ValueOf(export)
		for range 400 {
			if value.Kind() == reflect.Func {
				call(t, random, name, value)
			}
			for i := range value.NumMethod() {
				method := value.Type().Method(i)
				call(t, random, name+"."+method.Name, method.Func)
			}
		}
	}
}

// call calls a function with odd arguments, and runs the iterator that it may return.
func call(t *testing.T, random *rand.Rand, name string, f reflect.Value) {
	args := make([]reflect.Value, f.Type().NumIn())
	for i := range args {
		args[i] = odd(random, f.Type().In(i))
	}
	var plain []any
	for _, arg := range args {
		plain = append(plain, arg.Interface())
	}
	defer func() {
		if cause := recover(); cause != nil {
			t.Fatalf("%s panics with %v, given %#v", name, cause, plain)
		}
	}()
	invoke := f.Call
	if f.Type().IsVariadic() {
		invoke = f.CallSlice
	}
	for _, result := range invoke(args) {
		if result.Kind() == reflect.Func && result.Type().CanSeq2() {
			result.Seq2()(func(_, _ reflect.Value) bool { return true })
		} else if result.Kind() == reflect.Func {
			result.Seq()(func(reflect.Value) bool { return true })
		}
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// odd returns a value in which each part is likely to be 0, at a bound, or beyond it.
func odd(random *rand.Rand, t reflect.Type) reflect.Value {
	const owing = "...WWW....B..W.....BB... w 5 6 x"
	v, text := reflect.New(t).Elem(), pick(random, "", "\xff\x00", "x", "-", "d6 d2 (f4) $1 {a}", owing, "MFEN", "*/*/*")
	switch target := v.Addr().Interface().(type) {
	case *context.Context:
		*target = pick(random, nil, context.Background())
	case *io.Reader:
		*target = pick[io.Reader](random, nil, strings.NewReader(text), iotest.ErrReader(io.ErrClosedPipe))
	case *engine.Position: // sound ones with one odd field get further than those that are all odd
		*target, _ = engine.Rules{}.ParsePosition(pick(random, owing, "WW.WBBBW.B.W...WWBB..W.B w 0 0"))
		field := v.Field(random.IntN(v.NumField()))
		field.Set(odd(random, field.Type()))
	case *engine.Game:
		if g, err := record.ParseMoves(text, record.Options{}); err == nil {
			*target = g.Game
		}
	case *string:
		*target = text
	default:
		fill(random, v)
	}
	return v
}

func fill(random *rand.Rand, v reflect.Value) {
	switch t := v.Type(); {
	case v.CanInt():
		v.SetInt(pick[int64](random, 0, 0, 1, 3, 4, -1, 25, 1000, math.MaxInt, math.MinInt))
	case v.CanUint():
		v.SetUint(pick(random, 0, 0, 1, 2, 3, 9, 24, 25, math.MaxUint64, random.Uint64(), random.Uint64()&0xFFFFFF))
	case t.Kind() == reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case t.Kind() == reflect.Pointer:
		v.Set(odd(random, t.Elem()).Addr())
	case t.Kind() == reflect.Slice && random.IntN(2) == 0:
		v.Set(reflect.Append(v, odd(random, t.Elem())))
	case t.Kind() == reflect.Map && random.IntN(2) == 0:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(odd(random, t.Key()), odd(random, t.Elem()))
	case t.Kind() == reflect.Array:
		for i := range v.Len() {
			v.Index(i).Set(odd(random, t.Elem()))
		}
	case t.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && random.IntN(3) > 0 {
				value.Set(odd(random, field.Type))
			}
		}
	}
}
