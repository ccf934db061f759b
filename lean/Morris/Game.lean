import Statement

/-! Why a certificate proves a draw, in the terms of the statement alone. -/

namespace Morris

/-- A position without its colours: the side to move, and the side that waits. -/
abbrev Sides := Side × Side

/-- `Move` without the colours, on which it does not depend. -/
def Turn (rules : Rules) (s t : Sides) : Prop :=
  count s.1.men + s.1.hand ≥ 3 ∧ t.1.hand = s.2.hand ∧
    ∃ q, Lands s.2.men s.1 q t.2 ∧ Takes rules (earned rules t.2.men q) s.2.men t.1.men

def Position.sides (p : Position) : Sides := (p.mover, p.waiting)

theorem move_iff {rules p next} :
    Move rules p next ↔ next.turn = p.turn.opponent ∧ Turn rules p.sides next.sides := by
  constructor
  · rintro ⟨enough, lands, takes⟩
    exact ⟨rfl, enough, rfl, _, lands, takes⟩
  · obtain ⟨_, ⟨_, _⟩, _⟩ := next
    rintro ⟨turn, enough, hand, _, lands, takes⟩
    cases turn; cases hand
    exact .move enough lands takes

/-- The side to move can move into `safe`. -/
def Answered (rules : Rules) (safe : Sides → Prop) (s : Sides) : Prop := ∃ t, Turn rules s t ∧ safe t

/-- Whatever the side to move does, the other side can move into `safe`. -/
def Held (rules : Rules) (safe : Sides → Prop) (s : Sides) : Prop :=
  ∀ t, Turn rules s t → Answered rules safe t

/-- If all safe positions are held, the other side can go back to one for ever, and never loses. -/
theorem no_forced_win {rules safe player p} (closed : ∀ s, safe s → Held rules safe s)
    (win : CanForceWin rules player p) :
    (p.turn = player → ¬Held rules safe p.sides) ∧
      (p.turn = player.opponent → ¬Answered rules safe p.sides) := by
  have differs : player.opponent ≠ player := by cases player <;> nofun
  have twice : player.opponent.opponent = player := by cases player <;> rfl
  induction win with
  | @won p turn lost =>
    refine ⟨fun h => absurd (turn ▸ h) differs, fun _ ⟨t, move, _⟩ => ?_⟩
    exact lost ⟨⟨_, t.1, t.2⟩, move_iff.2 ⟨rfl, move⟩⟩
  | someMove turn move _ ih =>
    refine ⟨fun _ held => ?_, fun h => absurd (h ▸ turn) differs⟩
    have ⟨passes, move⟩ := move_iff.1 move
    exact ih.2 (turn ▸ passes) (held _ move)
  | @everyMove p turn _ ih =>
    refine ⟨fun h => absurd (turn ▸ h) differs, fun _ ⟨t, move, isSafe⟩ => ?_⟩
    exact (ih ⟨p.turn.opponent, t.1, t.2⟩ (move_iff.2 ⟨rfl, move⟩)).1 (by rw [turn]; exact twice) (closed t isSafe)

theorem draw_of_closed {rules safe} (closed : ∀ s, safe s → Held rules safe s)
    (held : Held rules safe (start rules).sides) (answered : Answered rules safe (start rules).sides) :
    Draw rules :=
  ⟨fun win => (no_forced_win closed win).1 rfl held, fun win => (no_forced_win closed win).2 rfl answered⟩

end Morris
