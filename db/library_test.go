package db_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The guide's program is built in a module of its own, by the guide's commands, and must print what the guide says.
func TestTheLibraryGuideWorksAsTyped(t *testing.T) {
	checkout, dir := ok(filepath.Abs("..")), t.TempDir()
	guide := string(ok(os.ReadFile(filepath.Join(checkout, "docs", "guide", "library.md"))))
	block := func(language string) string {
		_, rest, _ := strings.Cut(guide, "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(block("go")), 0o666); err != nil {
		t.Fatal(err)
	}
	var printed []byte
	for line := range strings.Lines(block("sh")) {
		words := strings.Fields(line)
		for i := range words {
			words[i] = strings.Replace(words[i], "../morris", checkout, 1)
		}
		var complaints strings.Builder
		command := exec.CommandContext(t.Context(), words[0], words[1:]...)
		// Building this test has fetched the modules already, so it needs no network.
		command.Dir, command.Stderr, command.Env = dir, &complaints, append(os.Environ(), "GOPROXY=off", "GOSUMDB=off")
		var err error
		if printed, err = command.Output(); err != nil {
			t.Fatalf("%s%v\n%s", line, err, &complaints)
		}
	}
	if want := block("text"); want == "" || string(printed) != want {
		t.Errorf("the program prints\n%s\nand the guide has\n%s", printed, want)
	}
}
