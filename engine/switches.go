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
		matters: func(r Rules, _ int) bool { return r.Protects() },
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
		settings: []Setting{{0, false, true, ""}, {1, true, false, "Three men slide like any others."}},
	}, {
		Name: "no-protection", Topic: "protection", SanmillOption: "MayRemoveFromMillsAlways",
		Help:  "A mill may take any man. Not with --safe-mills.",
		field: boolean(func(r *Rules) *bool { return &r.NoProtection }), firstBit: 12,
		settings: onOff("", "A mill may take any man, also one that stands in a mill."),
	}, {
		Name: "fly-at", Argument: "N", Topic: "fly", SanmillOption: "FlyPieceCount",
		Help:  "A side flies with N men or fewer, from 3 to 5, counting any in hand. Not with --no-flying.",
		field: number(func(r *Rules) *uint8 { return &r.FlyAt }), firstBit: 13,
		usual:    func(Rules) int { return MinMen },
		matters:  func(r Rules, _ int) bool { return r.mostFliers() > 0 },
		settings: numbers(MinMen, 5, "A side with at most %d men, counting any in hand, may fly to any empty point."),
	}, {
		Name: "blocked", Argument: "WHAT", Topic: "end", SanmillOption: "StalemateAction",
		Help: `A side that has no move "loses", "passes" or "draws", unless the board is full. ` +
			"A pass is legal only then, and counts as a ply, also towards a draw limit.",
		field: number(func(r *Rules) *Fate { return &r.Blocked }), firstBit: 24,
		usual: func(Rules) int { return int(Loses) },
		settings: []Setting{
			{int(Loses), "loses", 0, "A side that has no move loses."},
			{int(Passes), "passes", 1, "A side that has no move passes."},
			{int(Draws), "draws", 4, "If a side has no move, the game is a draw."},
		},
	}, {
		Name: "full-board", Argument: "WHAT", Topic: "end", SanmillOption: "BoardFullAction",
		Help:  `If twelve men a side fill the board, the side to move "loses" or "draws". Only morabaraba draws by default.`,
		field: number(func(r *Rules) *Fate { return &r.FullBoard }), firstBit: 26,
		usual:   func(r Rules) int { return int(Rules{Board: r.Board}.IfFull()) },
		matters: func(_ Rules, men int) bool { return 2*men >= Points },
		settings: []Setting{
			{int(Loses), "loses", 0, "If twelve men a side fill the board, the side to move loses."},
			{int(Draws), "draws", 4, "If twelve men a side fill the board, the game is a draw."},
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
	{"wmd-2009", Rules{DoubleCapture: true}, "The captures of the world federation since 2009, and of PlayOK: standard with --double-capture."},
	{"wmd", Rules{SafeMills: true, DoubleCapture: true}, "The federation's captures until 2009: standard with --safe-mills and --double-capture. For today's, see wmd-2009."},
	{"tournament", Rules{SafeMills: true, DoubleCapture: true, DrawLimit: 100}, "The federation's rules until 2009: wmd with --draw-limit 100. For today's captures, see wmd-2009."},
	{"morabaraba", Rules{Board: DiagonalBoard}, "Twelve men a side. The four diagonals are paths and mills too. A full board is a draw. All else is standard."},
	{"twelve", Rules{Board: DiagonalBoard, FullBoard: Loses}, "Twelve Men's Morris as apps play it: morabaraba, but the side to move loses on a full board."},
	{"lasker", Rules{Lasker: true}, "Ten men a side. A side with men in hand may place one or slide one. " +
		"It flies with three men, on the board and in hand together. All else is standard."},
}
