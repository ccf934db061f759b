import Morris.Answers

/-! The questions that a group's positions pose, and the check that all are answered. -/

namespace Morris

/-- Many positions pose the same question. A bag drops most repeats, by a hash table of recent items. -/
structure Bag where
  (items recent : Array Bits)
  valid : ∀ a ∈ recent, a = .full ∨ a ∈ items

namespace Bag

def empty (capacity : Nat) : Bag := ⟨#[], .replicate capacity .full, fun _ h => .inl (Array.mem_replicate.1 h).2⟩

@[inline] def insertAt (b : Bag) (i : Nat) (a : Bits) : Bag :=
  if (b.recent.getD i .full).word = a.word ∧ a.word ≠ Bits.full.word then b
  else ⟨b.items.push a, b.recent.setIfInBounds i a, fun c h => by
    have := b.valid c
    have := Array.mem_or_eq_of_mem_setIfInBounds h
    grind⟩

theorem mem_insertAt {b : Bag} {i a c} (h : c = a ∨ c ∈ b.items) : c ∈ (b.insertAt i a).items := by
  simp only [insertAt]
  split
  · rename_i seen
    refine h.elim (fun same => same ▸ ?_) id
    have ⟨found, proper⟩ := seen
    have found : b.recent.getD _ .full = a := congrArg Bits.mk found
    rw [Array.getD] at found
    split at found
    · exact (b.valid a (found ▸ Array.getElem_mem _)).resolve_left (mt (congrArg Bits.word) proper)
    · exact absurd (congrArg Bits.word found.symm) proper
  · simpa [or_comm] using h

@[inline] def insert (b : Bag) (a : Bits) : Bag :=
  b.insertAt (scale (0x9E3779B1 * a.word) b.recent.size.toUInt32).toNat a

theorem mem_insert {b : Bag} {a c} (h : c = a ∨ c ∈ b.items) : c ∈ (b.insert a).items := by
  rw [insert]; exact mem_insertAt h

end Bag

/-- What one member of a list brings about, and none undoes, holds at the end of a fold. -/
theorem foldl_attains {α β} {f : β → α → β} (P : β → Prop) {list : List α} {a b} (member : a ∈ list)
    (brings : ∀ b, P (f b a)) (keeps : ∀ b a, P b → P (f b a)) : P (list.foldl f b) := by
  obtain ⟨_, _, rfl⟩ := List.append_of_mem member
  rw [List.foldl_append, List.foldl_cons]
  exact List.foldlRecOn _ _ (brings _) fun _ h _ _ => keeps _ _ h

/-- Adds what a step makes of each of some sets of men, where it earns `due` captures. -/
def ask (rules : Rules) (due : Nat) (s : Step) (movers : Array Bits) (bag : Bag) : Bag :=
  movers.foldl (fun bag men => if s.due rules (s.apply men) = due then bag.insert (s.apply men) else bag) bag

theorem ask_keeps {rules due s movers} {bag : Bag} {a} (h : a ∈ bag.items) : a ∈ (ask rules due s movers bag).items := by
  rw [ask, ← Array.foldl_toList]
  exact List.foldlRecOn (motive := fun b : Bag => a ∈ b.items) _ _ h fun _ h _ _ => by split <;> simp [Bag.mem_insert, h]

theorem ask_brings {rules s movers bag men} (h : men ∈ movers) :
    s.apply men ∈ (ask rules (s.due rules (s.apply men)) s movers bag).items := by
  rw [ask, ← Array.foldl_toList]
  exact foldl_attains (fun b : Bag => s.apply men ∈ b.items) h.val (by simp [Bag.mem_insert])
    fun _ _ h => by split <;> simp [Bag.mem_insert, h]

/-- Each step that the other side's men do not rule out, with the sets of men that can make it. -/
def openSteps (k : Key) (held : Array Bits) : List (Step × Array Bits) :=
  ((steps k.size k.hand).filter fun s => (s.source.union s.target).disjoint k.others).map fun s =>
    (s, held.filter (s.fits · k.others))

/-- The held side's men after each of its steps that earn `due` captures. -/
def questions (rules : Rules) (due : Nat) (moves : List (Step × Array Bits)) (capacity : Nat) : Array Bits :=
  (moves.foldl (fun bag move => ask rules due move.1 move.2 bag) (.empty capacity)).items

theorem mem_questions {rules moves capacity s movers men} (listed : (s, movers) ∈ moves) (h : men ∈ movers) :
    s.apply men ∈ questions rules (s.due rules (s.apply men)) moves capacity :=
  foldl_attains (fun b : Bag => s.apply men ∈ b.items) listed (fun _ => ask_brings h) fun _ _ => ask_keeps

/-- Whether the positions of a key in which the mover has these men are all held. -/
def holdAll (rules : Rules) (book : Book) (k : Key) (held : Array Bits) : Bool :=
  held.all (fun men => men.size = k.size && men.disjoint k.others) &&
    let moves := openSteps k held
    (List.range 3).all fun due =>
      let asked := questions rules due moves (4 * held.size / 4 ^ due)
      (captures rules due k.others).all fun left =>
        answerAll rules book ⟨k.size + min k.hand 1, k.hand - 1, left, k.otherHand⟩ asked

theorem holdAll_sound {rules book k held men} (h : holdAll rules book k held) (member : men ∈ held) :
    Held rules (Safe rules book) (sides men k.hand k.others k.otherHand) := by
  simp only [holdAll, Bool.and_eq_true, Array.all_eq_true_iff_forall_mem, List.all_eq_true,
    decide_eq_true_eq, List.mem_range] at h
  have ⟨size, apart⟩ := h.1 men member
  intro t move
  obtain ⟨s, step, fits, left, taken, rfl⟩ := turn_iff.1 move
  have isOpen : (s, held.filter (s.fits · k.others)) ∈ openSteps k held := by
    refine List.mem_map.2 ⟨s, List.mem_filter.2 ⟨size ▸ step, ?_⟩, rfl⟩
    have ⟨source, target⟩ := Step.fits_iff.1 fits
    simp only [Bits.disjoint_iff, Bits.has_union, Bool.or_eq_true] at apart ⊢
    exact fun p h => h.elim (fun h => apart p (source p h)) fun h => by simpa using (target p h).2
  have moved : men ∈ held.filter (s.fits · k.others) := Array.mem_filter.2 ⟨member, fits⟩
  have answered := answerAll_sound (h.2 (s.due rules (s.apply men)) Step.due_le left taken) (mem_questions isOpen moved)
  exact answered

end Morris
