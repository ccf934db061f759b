package ring

import "testing"

func TestStatesReadBack(t *testing.T) {
	for s := range State(States) {
		if Of(s.Mover(), s.Opponent()) != s || s.Shape().State(s.Rank()) != s || s.Rank() >= s.Shape().Width() {
			t.Fatalf("state %d does not read back", s)
		}
	}
}

// The kernels turn a row with a shuffle that cannot cross a group of 16.
func TestTurnsStayWithinGroups(t *testing.T) {
	for s := range State(States) {
		for a := range Turn(Turns) {
			if image := s.Turned(a); image.Rank()/16 != s.Rank()/16 {
				t.Fatalf("turn %d takes rank %d to %d", a, s.Rank(), image.Rank())
			}
			if b := Turn(s % Turns); s.Turned(a).Turned(b) != s.Turned(a.Then(b)) {
				t.Fatalf("turns %d and %d do not make %d", a, b, a.Then(b))
			}
		}
	}
}
