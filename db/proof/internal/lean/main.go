// Command lean does for "make theorem" what needs no proof: it reads the flags, and it unpacks
// a certificate into the hash tables that the checker in the folder lean reads.
//
// The theorem holds for any bytes, so a fault here can make that checker refuse, but never accept wrongly.
// docs/internals/theorem.md has the format.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/spf13/pflag"

	"morris/engine"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; {
	case len(args) > 0 && args[0] == "game":
		var parameters string
		if parameters, err = game(args[1:]); err == nil {
			fmt.Println(parameters)
		}
	case len(args) == 3 && args[0] == "tables":
		err = unpack(args[1], args[2])
	default:
		err = errors.New("usage: lean game [FLAGS], or lean tables CERTIFICATE TABLES")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// game returns the statement's three parameters for some flags of "morris solve", as the checker takes them.
// It knows only what the statement covers, so it refuses any other rule, whenever that was added to Morris.
func game(args []string) (string, error) {
	const covered = "of the rules it takes only --men, --safe-mills and --double-capture, or --rules with a name for those; " +
		"it also takes --db, --threads and --memory. For other games, try \"make proof\""
	flags := pflag.NewFlagSet("theorem", pflag.ContinueOnError)
	flags.Usage = func() {}
	name := flags.String("rules", "standard", "")
	men := flags.Uint8("men", uint8(engine.Rules{}.Men()), "")
	safeMills, doubleCapture := flags.Bool("safe-mills", false, ""), flags.Bool("double-capture", false, "")
	for _, forMorris := range []string{"db", "threads", "memory"} {
		flags.String(forMorris, "", "")
	}
	var unknown *pflag.NotExistError
	switch err := flags.Parse(args); {
	case errors.As(err, &unknown):
		return "", fmt.Errorf("the theorem does not cover --%s: %s", unknown.GetSpecifiedName(), covered)
	case err != nil:
		return "", fmt.Errorf("the theorem cannot take these flags (%w): %s", err, covered)
	case flags.NArg() > 0:
		return "", fmt.Errorf("unexpected argument %q: the theorem is about the empty board", flags.Arg(0))
	}
	rules, err := engine.ParseRules(*name)
	if err != nil {
		return "", err
	}
	if rules != (engine.Rules{SafeMills: rules.SafeMills, DoubleCapture: rules.DoubleCapture}) {
		return "", fmt.Errorf("the theorem does not cover the %s rules: %s", *name, covered)
	}
	if flags.Changed("safe-mills") {
		rules.SafeMills = *safeMills
	}
	if flags.Changed("double-capture") {
		rules.DoubleCapture = *doubleCapture
	}
	return fmt.Sprint(*men, rules.SafeMills, rules.DoubleCapture), nil
}
