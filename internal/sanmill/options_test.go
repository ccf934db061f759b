package sanmill

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"morris/engine"
)

func TestOptions(t *testing.T) {
	standard, diagonal := engine.Rules{}, engine.Rules{Board: engine.DiagonalBoard}
	for _, c := range []struct {
		rules       engine.Rules
		name, value string
		allowed     bool
	}{
		{standard, "piece count", "9", true},
		{standard, "PiecesCount", "12", false},
		{standard, "May Fly", "ON", true},
		{standard, "MayFly", "0", false},
		{standard, "MayFly", "", false},
		{standard, "StalemateAction", "0", true},
		{standard, "StalemateAction", "false", false},
		{standard, "LeapCaptureEnabled", "yes", false},
		{standard, "MayMoveInPlacingPhase", "true", false},
		{engine.Rules{Lasker: true}, "MayMoveInPlacingPhase", "true", true},
		{engine.Rules{Lasker: true}, "MayMoveInPlacingPhase", "false", false},
		{engine.Rules{Lasker: true}, "PiecesCount", "10", true},
		{standard, "FlyPieceCount", "4", false},
		{engine.Rules{NoFlying: true}, "FlyPieceCount", "4", true},
		{standard, "BoardFullAction", "0", true},
		{diagonal, "BoardFullAction", "0", false},
		{diagonal, "BoardFullAction", "4", true},
		{diagonal, "RestrictRepeatedMillsFormation", "true", false},
	} {
		options := Options(c.rules, c.rules.Men())
		i := slices.IndexFunc(options, func(o Option) bool { return Names(c.name, o.Name) })
		if i < 0 || options[i].Allows(c.value) != c.allowed {
			t.Errorf("%+v: found at %d, and judged otherwise", c, i)
		}
	}
}

var settingLines = map[string]string{
	"PiecesCount = 12":                                  "PiecesCount 12;",
	`{"mayFly": false, "flyPieceCount":"4"}`:            "MayFly false;FlyPieceCount 4;",
	"I/log: setoption name Fly Piece Count value 4":     "FlyPieceCount 4;",
	"piece_count: 10; SkillLevel = 3; OneTimeUseMill =": "PiecesCount 10;OneTimeUseMill ;",
	"The mayfly is a fly":                               "",
}

func TestFindsSettingsInALine(t *testing.T) {
	for line, want := range settingLines {
		got := ""
		for option, value := range Settings(line, Options(engine.Rules{}, 9)) {
			got += fmt.Sprintf("%s %s;", option.Name, value)
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", line, got, want)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for line := range settingLines {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, before string) {
		last := ""
		for option, value := range Settings(before+"; MayFly = off", Options(engine.Rules{}, 9)) {
			last = option.Name + " " + value
			if !strings.Contains(before+"; MayFly = off", value) {
				t.Errorf("%q is not in the line", value)
			}
		}
		if last != "MayFly off" {
			t.Errorf("%q hides the setting after it", before)
		}
	})
}
