package sanmill

import (
	"slices"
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
