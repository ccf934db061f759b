package ring

import "testing"

func TestStatesReadBack(t *testing.T) {
	for s := range State(States) {
		if Of(s.Mover(), s.Opponent()) != s || s.Shape().State(s.Rank()) != s || s.Rank() >= s.Shape().Width() {
			t.Fatalf("state %d does not read back", s)
		}
	}
}

// The kernels symmetry a row with a shuffle that cannot cross a group of 16.
func TestTurnsStayWithinGroups(t *testing.T) {
	for s := range State(States) {
		for a := range Symmetry(Symmetries) {
			if image := s.Image(a); image.Rank()/16 != s.Rank()/16 {
				t.Fatalf("symmetry %d takes rank %d to %d", a, s.Rank(), image.Rank())
			}
			if b := Symmetry(s % Symmetries); s.Image(a).Image(b) != s.Image(a.Then(b)) {
				t.Fatalf("symmetries %d and %d do not make %d", a, b, a.Then(b))
			}
		}
	}
}
