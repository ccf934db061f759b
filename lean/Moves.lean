import Morris.Steps

/-! A program that lists the statement's moves, so that a test can compare them with the engine's.

The statement is a relation and cannot be run. The two theorems here show that what is printed is exactly what it says. -/

open Morris

variable (rules : Rules) (men : Bits) (hand : Nat) (others : Bits) (otherHand : Nat)

/-- The new mover's men and hand, and the other side's, after each move. -/
def moves : List (Bits × Nat × Bits × Nat) :=
  ((steps men.size hand).filter (·.fits men others)).flatMap fun s =>
    (captures rules (s.due rules (s.apply men)) others).map (·, otherHand, s.apply men, hand - 1)

theorem moves_exact (player next) :
    Move rules ⟨player, ⟨men.has, hand⟩, ⟨others.has, otherHand⟩⟩ next ↔
      ∃ m ∈ moves rules men hand others otherHand,
        next = ⟨player.opponent, ⟨m.1.has, m.2.1⟩, ⟨m.2.2.1.has, m.2.2.2⟩⟩ := by
  refine (move_iff.trans (and_congr_right fun _ => turn_iff)).trans ?_
  simp only [moves, List.mem_flatMap, List.mem_filter, List.mem_map]
  obtain ⟨_, _, _⟩ := next
  constructor
  · rintro ⟨turn, s, step, fits, left, taken, same⟩
    cases turn; cases same
    exact ⟨_, ⟨s, ⟨step, fits⟩, left, taken, rfl⟩, rfl⟩
  · rintro ⟨_, ⟨s, ⟨step, fits⟩, left, taken, rfl⟩, same⟩
    cases same
    exact ⟨rfl, s, step, fits, left, taken, rfl⟩

theorem lost_exact (player) : Lost rules ⟨player, ⟨men.has, hand⟩, ⟨others.has, otherHand⟩⟩ ↔ lost men hand others := by
  rw [lost_iff (rules := rules) (otherHand := otherHand)]
  exact ⟨fun none t move => none ⟨⟨_, t.1, t.2⟩, move_iff.2 ⟨rfl, move⟩⟩, fun none ⟨_, move⟩ => none _ (move_iff.1 move).2⟩

/-- Prints each point's name and bit. Then it reads lines of six numbers: the two switches as 0 or 1, the mover's
men and hand, and the other side's. For each it prints 1 if the mover has lost or else 0, and four numbers for each move. -/
def main : IO Unit := do
  IO.println (" ".intercalate (points.map fun p => s!"{repr p} {(Bits.single p).word}"))
  for line in ← (← IO.getStdin).lines do
    let some [safeMills, doubleCapture, men, hand, others, otherHand] := (line.splitOn " ").mapM String.toNat?
      | throw (.userError s!"expected six numbers: {line}")
    let (men, others) : Bits × Bits := (⟨men.toUInt32⟩, ⟨others.toUInt32⟩)
    let after := moves ⟨9, safeMills = 1, doubleCapture = 1⟩ men hand others otherHand
    IO.println <| after.foldl (fun text (a, b, c, d) => text ++ s!" {a.word} {b} {c.word} {d}") s!"{(lost men hand others).toNat}"
