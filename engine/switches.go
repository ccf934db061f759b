package engine

import "strconv"

// switches describes each field of [Rules]. The names of rule sets, the flags and their help, the description of a game,
// the headers of files and Sanmill's options all follow from this table. Its order is that of the words in a name.
var switches = []Switch{
	{
		Name: "diagonals", Topic: "mill", SanmillOption: "HasDiagonalLines",
		field: number(func(r *Rules) *Board { return &r.Board }), firstBit: 0,
		settings: onOff("", "The diagonals are lines too."),
	}, {
		Name: "lasker", Topic: "slide", SanmillOption: "MayMoveInPlacingPhase",
		field: boolean(func(r *Rules) *bool { return &r.Lasker }), firstBit: 11,
		settings: onOff("Once a side has placed all its men, it slides one along a line to the next point, if that is empty.",
			"Instead of placing a man, a side may slide one along a line to the next point, if that is empty."),
	}, {
		Name: "safe-mills", Topic: "protection",
		Help:  "A man in a mill is never taken.",
		field: boolean(func(r *Rules) *bool { return &r.SafeMills }), firstBit: 8,
		settings: onOff("A man in a mill is safe, unless all of that side's men are in mills.",
			"A man in a mill is never taken. If all are in mills, a mill takes nothing."),
	}, {
		Name: "double-capture", Topic: "mill", SanmillOption: "MayRemoveMultiple",
		Help:  "Two mills closed at once take two men, or one if only one can be taken. Not with diagonals.",
		field: boolean(func(r *Rules) *bool { return &r.DoubleCapture }), firstBit: 9,
		settings: onOff("Two mills at once take only one man.", "Two mills at once take two men."),
	}, {
		Name: "no-flying", Topic: "fly", SanmillOption: "MayFly",
		Help:  "Three men slide like any others.",
		field: boolean(func(r *Rules) *bool { return &r.NoFlying }), firstBit: 10,
		settings: []Setting{
			{0, false, true, "A side with at most 3 men, counting any in hand, may fly to any empty point."},
			{1, true, false, "Three men slide like any others."},
		},
	}, {
		Name: "draw-limit", Argument: "PLIES", inName: "limit", Topic: "end",
		Help: "The game is drawn once so many plies, up to " + strconv.Itoa(MaxDrawLimit) + ", pass without a capture, placements included. " +
			"A ply that ends the game counts even if it is the last allowed. Distances then count to the next capture or the end.",
		field: number(func(r *Rules) *int { return &r.DrawLimit }), firstBit: 16,
		settings: append([]Setting{{0, 0, nil, ""}, {1, 1, nil, "The game is drawn after 1 ply without a capture."}},
			numbers(2, MaxDrawLimit, "The game is drawn after %d plies without a capture.")...),
	},
}

// A Preset is a rule set that has a name of its own.
type Preset struct {
	Name  string
	Rules Rules
	// Help says in a few sentences whose rules they are.
	Help string
}

var presets = []Preset{
	{"standard", Rules{}, "The game that Gasser solved. Nine men a side. A mill takes one man, and two mills at once take one. " +
		"A man in a mill is safe unless all are in mills. Three men fly. Two men, or no move, loses."},
	{"wmd", Rules{SafeMills: true, DoubleCapture: true}, "The captures of the world federation, as published around 2007: standard with --safe-mills and --double-capture."},
	{"tournament", Rules{SafeMills: true, DoubleCapture: true, DrawLimit: 100}, "The federation's rules in full: wmd with --draw-limit 100."},
	{"morabaraba", Rules{Board: DiagonalBoard}, "Twelve men a side. The four diagonals are paths and mills too. A full board is a draw. All else is standard."},
	{"lasker", Rules{Lasker: true}, "Ten men a side. A side with men in hand may place one or slide one. " +
		"It flies with three men, on the board and in hand together. All else is standard."},
}
