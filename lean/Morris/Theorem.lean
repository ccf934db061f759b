import Morris.Questions

/-! The checker, and the theorem that it is sound. -/

namespace Morris

/-- `List.all` with a task for each member, so that all cores work. -/
def allAtOnce {α} (list : List α) (test : α → Bool) : Bool :=
  (list.map fun a => Task.spawn fun _ => test a).all Task.get

theorem allAtOnce_iff {α} {list : List α} {test} : allAtOnce list test ↔ ∀ a ∈ list, test a := by
  simp [allAtOnce, Task.spawn]

/-- Whether some bytes prove a draw: the empty board is held, White has a move from it into the
list, and every listed position is held. -/
def check (rules : Rules) (bytes : ByteArray) : Bool :=
  let book := Book.read bytes
  let first : Key := ⟨0, rules.men, .empty, rules.men⟩
  holdAll rules book first #[.empty] && answerAll rules book first #[.empty] &&
    allAtOnce book.groups.toList fun g => holdAll rules book g.key g.members

theorem check_sound (rules : Rules) (bytes : ByteArray) (accepted : check rules bytes = true) : Draw rules := by
  simp only [check, Bool.and_eq_true, allAtOnce_iff] at accepted
  have ⟨⟨held, answered⟩, groups⟩ := accepted
  have held := holdAll_sound held (Array.mem_singleton.2 rfl)
  have answered := answerAll_sound answered (Array.mem_singleton.2 rfl)
  have first : sides .empty rules.men .empty rules.men = (start rules).sides := by
    simp [start, Position.sides, sides, funext Bits.has_empty]
  rw [first] at held answered
  refine draw_of_closed (fun _ => Covered.held ?_) held answered
  rintro _ ⟨g, inBook, men, member, rfl⟩
  exact holdAll_sound (groups g inBook.val) member

-- The build fails if the proof comes to rest on anything but the three that Lean's own logic has.
/-- info: 'Morris.check_sound' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms check_sound

end Morris
