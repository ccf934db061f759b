package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"morris/solver"
)

// printPlan writes a Makefile with a rule for each step. Its targets are sectors
// and not files, so any folder name will do, and a step that is done ends at once.
func printPlan(out io.Writer, dir string, options solver.Options) error {
	steps, err := solver.Plan(options.Rules, options.Targets)
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		program = "morris"
	}
	if strings.ContainsAny(dir+program, "\r\n") {
		return errors.New("a Makefile cannot hold a path with a line break in it: choose another --db, or move the program")
	}
	var all, rules strings.Builder
	for _, step := range steps {
		first := step.Sectors[0]
		fmt.Fprintf(&rules, "\n%v:", first)
		for _, need := range step.Needs {
			fmt.Fprintf(&rules, " %v", need)
		}
		fmt.Fprintf(&rules, "\n\t$(SOLVE) --sector %v\n", first)
		for _, s := range step.Sectors {
			fmt.Fprintf(&all, " \\\n\t%v", s)
			if s != first {
				fmt.Fprintf(&rules, "%v: %v\n", s, first)
			}
		}
	}
	_, err = fmt.Fprintf(out, `# Each target is a sector: the men on the board and in hand, the mover's first.
HASH := \#
MORRIS = %s
THREADS = 1
SOLVE = $(MORRIS) solve --db %s --rules %v --threads $(THREADS)
SECTORS =%s

.PHONY: all $(SECTORS)
all: $(SECTORS)
%s`, makeQuote(program), makeQuote(dir), options.Rules, all.String(), rules.String())
	return err
}

// makeQuote makes text one word of a recipe, by way of a variable. A "#" would begin a comment
// there, and "\#" would change the meaning of any backslashes before it, so a variable stands for it.
func makeQuote(text string) string {
	return strings.NewReplacer("$", "$$", "#", "$(HASH)").Replace(posixQuote(text))
}
