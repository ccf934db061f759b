package main

import (
	"errors"

	"github.com/spf13/pflag"

	"morris/engine"
)

// startFlags are the flags that say with how many men a game starts.
type startFlags struct {
	flags *pflag.FlagSet
	men   int
	hands []int
}

// addStartFlags declares --men and --hands. The help of each begins with what the command does with that game.
func addStartFlags(flags *pflag.FlagSet, does string) *startFlags {
	f := &startFlags{flags: flags}
	flags.IntVar(&f.men, "men", 0, does+" with `N` men a side")
	flags.IntSliceVar(&f.hands, "hands", nil, does+" with `W,B` men for White and for Black, such as 9,7")
	return f
}

func (f *startFlags) given() bool { return f.flags.Changed("men") || f.flags.Changed("hands") }

// position returns the empty board that the flags name, or else the usual one.
func (f *startFlags) position(usual engine.Position) (engine.Position, error) {
	switch err := atMostOne(f.flags, "men", "hands"); {
	case err != nil || !f.given():
		return usual, err
	case f.flags.Changed("men"):
		return engine.Start(f.men), inRange("men", f.men, engine.MinMen, engine.MaxMen)
	case len(f.hands) != 2:
		return usual, usagef("--hands takes two numbers, White's men and Black's, as in --hands 9,7")
	}
	white, black := f.hands[engine.White], f.hands[engine.Black]
	return engine.Position{Hand: [2]uint8{uint8(white), uint8(black)}},
		errors.Join(inRange("hands for White", white, engine.MinMen, engine.MaxMen), inRange("hands for Black", black, engine.MinMen, engine.MaxMen))
}
