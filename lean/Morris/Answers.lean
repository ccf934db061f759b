import Morris.Book
import Morris.Symmetry

/-! A *question* is the position after a move of the held side. Those of one group differ only in
the held side's men, so the other side has the same few replies to all, and tries each on all that remain. -/

namespace Morris

/-- The positions into which the answering side may move. -/
abbrev Safe (rules : Rules) (book : Book) : Sides → Prop := Covered rules book.Lists

/-- Where a reply may lead: to the end of the game, or by a symmetry into a group. -/
inductive Goal
  | over
  | listed (symmetry : Symmetry) (group : Group)

/-- The goals for the positions of a key. A group has the least image of the answering side's men. -/
def goals (book : Book) (k : Key) : List Goal :=
  let least := symmetries.foldl (fun least y => min least (y.image k.others).word) k.others.word
  match book.find { k with others := ⟨least⟩ } with
  | none => []
  | some g => (symmetries.filter fun y => (y.image k.others).word == least).map (.listed · g)

def Goal.reached (k : Key) (men : Bits) : Goal → Bool
  | over => lost men k.hand k.others
  | listed y g => g.contains (y.image men)

theorem safe_of_reached {rules book k goal men} (offered : goal ∈ .over :: goals book k)
    (reached : goal.reached k men) : Safe rules book (sides men k.hand k.others k.otherHand) := by
  rcases List.mem_cons.1 offered with rfl | offered
  · exact .lost (lost_iff.1 reached)
  simp only [goals] at offered
  split at offered
  · contradiction
  rename_i g found
  obtain ⟨y, least, rfl⟩ := List.mem_map.1 offered
  have ⟨inBook, key⟩ := Book.find_some found
  have ⟨mirrors, image⟩ := y.has_image
  refine .of_product mirrors (.listed ⟨g, inBook, _, Group.mem_of_contains reached, ?_⟩)
  rw [key, ← beq_iff_eq.1 (List.mem_filter.1 least).2]
  simp only [sides, Sides.map, Side.map, ← image]

/-- A step of the answering side's, which earns `due` captures, and the key of the positions after it. -/
structure Reply where
  step : Step
  due : Nat
  key : Key
  goal : Goal

/-- How soon to try a reply, which affects only the time. A large group is the likeliest to answer. -/
def Reply.promise (r : Reply) (k : Key) : Nat :=
  match r.goal with
  | .over => if r.key.size + r.key.hand < 3 then 2 ^ 32 else 1
  | .listed _ g => if r.key.size = k.size - r.due then 2 + g.capacity.toNat else 0

/-- The replies to the questions of a key. A mill takes fewer men than it earns if the rest are safe. -/
def replies (rules : Rules) (book : Book) (k : Key) : List Reply :=
  let all := ((steps k.others.size k.otherHand).filter (·.fits k.others .empty)).flatMap fun s =>
    let men := s.apply k.others
    let due := s.due rules men
    (List.range (due + 1)).flatMap fun taken =>
      let key : Key := ⟨k.size - taken, k.hand, men, k.otherHand - 1⟩
      (if taken = due then .over :: goals book key else goals book key).map (⟨s, due, key, ·⟩)
  all.mergeSort fun a b => a.promise k ≥ b.promise k

@[inline] def Reply.answers (r : Reply) (rules : Rules) (k : Key) (men : Bits) : Bool :=
  r.step.fits k.others men &&
    if r.due = 0 then r.goal.reached r.key men else (captures rules r.due men).any (r.goal.reached r.key)

theorem answered_of_answers {rules book k men r} (offered : r ∈ replies rules book k) (h : r.answers rules k men) :
    Answered rules (Safe rules book) (sides k.others k.otherHand men k.hand) := by
  simp only [replies, List.mem_mergeSort, List.mem_flatMap, List.mem_filter, List.mem_map] at offered
  obtain ⟨s, ⟨step, _⟩, taken, _, goal, offered, rfl⟩ := offered
  have ⟨fits, h⟩ := Bool.and_eq_true_iff.1 h
  have ⟨left, captured, reached⟩ : ∃ left ∈ captures rules (s.due rules (s.apply k.others)) men,
      goal.reached ⟨k.size - taken, k.hand, s.apply k.others, k.otherHand - 1⟩ left := by
    dsimp only at h
    split at h
    · exact ⟨men, by simp [*, captures], h⟩
    · exact List.any_eq_true.1 h
  refine ⟨_, turn_iff.2 ⟨s, step, fits, left, captured, rfl⟩, safe_of_reached (book := book) ?_ reached⟩
  split at offered <;> simp_all

def unanswered (rules : Rules) (k : Key) (questions : Array Bits) (r : Reply) : Array Bits :=
  questions.filter fun men => !r.answers rules k men

def answerAll (rules : Rules) (book : Book) (k : Key) (questions : Array Bits) : Bool :=
  questions.isEmpty || ((replies rules book k).foldl (unanswered rules k) questions).isEmpty

theorem answerAll_sound {rules book k questions men} (h : answerAll rules book k questions) (asked : men ∈ questions) :
    Answered rules (Safe rules book) (sides k.others k.otherHand men k.hand) := by
  false_or_by_contra
  rename_i unmet
  have stays : men ∈ (replies rules book k).foldl (unanswered rules k) questions :=
    List.foldlRecOn (motive := (men ∈ ·)) _ _ asked fun _ h r offered =>
      Array.mem_filter.2 ⟨h, by simpa using mt (answered_of_answers offered) unmet⟩
  simp only [answerAll, Bool.or_eq_true, Array.isEmpty_iff] at h
  rcases h with h | h <;> simp [h] at asked stays

end Morris
