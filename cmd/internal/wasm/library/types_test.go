package main

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"morris/db/play"
)

// The program itself runs only in WebAssembly, so js/test has its other tests.
func TestTheTypesListEveryLevel(t *testing.T) {
	var names []string
	for _, level := range play.Levels() {
		names = append(names, strconv.Quote(level.String()))
	}
	types, err := os.ReadFile("../../../../js/index.d.ts")
	if want := "type Level = " + strings.Join(names, " | ") + ";"; !strings.Contains(string(types), want) {
		t.Errorf("index.d.ts lacks %s (%v)", want, err)
	}
}
